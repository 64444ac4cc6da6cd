#include "edit/things/pl-pipe-links.h"

#include "level/model/pl-links.h"

static PlId find_link_in_force(const PlArea *area, const PlObject *exit_object, guint world)
{
    const PlEnemy *link = pl_area_find_link(area, exit_object->column, world);

    return link != NULL ? link->id : PL_NO_ID;
}

/* Returns: (transfer full): the PlId of each way out that @link serves */
static GArray *list_owners(const PlArea *area, const PlEnemy *link)
{
    GArray *owners = g_array_new(FALSE, FALSE, sizeof(PlId));

    for (guint i = 0; link->kind == PL_ENEMY_LINK && i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);
        if (pl_area_is_exit(area, object) &&
            find_link_in_force(area, object, link->link.world) == link->id)
            g_array_append_val(owners, object->id);
    }
    return owners;
}

static gboolean are_some_of(const GArray *owners, const GArray *ids)
{
    for (guint i = 0; i < owners->len; i++)
        if (pl_ids_find(ids, g_array_index(owners, PlId, i)) < 0)
            return FALSE;
    return owners->len > 0;
}

gboolean pl_pipe_links_serves_only(const PlArea *area, PlId id, const GArray *ids)
{
    g_autoptr(GArray) owners = list_owners(area, pl_area_find_enemy(area, id));

    return are_some_of(owners, ids);
}

static int get_leftmost(const PlArea *area, const GArray *owners)
{
    int column = G_MAXINT;

    for (guint i = 0; i < owners->len; i++)
        column = MIN(column, pl_area_find_object(area, g_array_index(owners, PlId, i))->column);
    return column;
}

/* Returns: (transfer full): the PlId of each link that a way out has lost, or got in its place */
static GArray *list_swapped_links(const PlArea *area, const PlArea *before)
{
    GArray *swapped = g_array_new(FALSE, FALSE, sizeof(PlId));

    for (guint i = 0; i < before->objects->len; i++) {
        const PlObject *old = pl_area_object(before, i);
        for (guint world = 0; pl_area_is_exit(before, old) && world < PL_LINK_WORLDS; world++) {
            PlId links[] = { find_link_in_force(before, old, world),
                             find_link_in_force(area, pl_area_find_object(area, old->id), world) };
            if (links[0] != PL_NO_ID && links[0] != links[1])
                g_array_append_vals(swapped, links, G_N_ELEMENTS(links));
        }
    }
    return swapped;
}

static void move_links(PlArea *area, const PlArea *before, const GArray *ids, const GArray *swapped)
{
    for (guint i = 0; i < before->enemies->len; i++) {
        const PlEnemy *old = pl_area_enemy(before, i);
        if (old->kind != PL_ENEMY_LINK || pl_ids_find(ids, old->id) >= 0)
            continue;

        g_autoptr(GArray) owners = list_owners(before, old);
        PlEnemy *link = pl_area_find_enemy(area, old->id);
        if (swapped == NULL && are_some_of(owners, ids))
            link->column =
                CLAMP(old->column + get_leftmost(area, owners) - get_leftmost(before, owners), 0,
                      PL_MAX_COLUMNS - 1);
        else if (swapped != NULL && owners->len > 0 && pl_ids_find(swapped, old->id) >= 0)
            link->column = get_leftmost(area, owners);
    }
}

static gboolean has_exit(const PlArea *area, const GArray *ids)
{
    for (guint i = 0; i < area->objects->len; i++)
        if (pl_area_is_exit(area, pl_area_object(area, i)) &&
            pl_ids_find(ids, pl_area_object(area, i)->id) >= 0)
            return TRUE;
    return FALSE;
}

void pl_pipe_links_follow(PlArea *area, const PlArea *before, const GArray *ids)
{
    if (!has_exit(before, ids))
        return;
    move_links(area, before, ids, NULL);

    g_autoptr(GArray) swapped = list_swapped_links(area, before);
    move_links(area, before, ids, swapped);
}
