#include "edit/things/pl-thing.h"

#include "level/model/pl-links.h"

G_STATIC_ASSERT(offsetof(PlObject, id) == 0 && offsetof(PlEnemy, id) == 0);

static PlThing *pl_thing_copy(const PlThing *thing)
{
    return g_memdup2(thing, sizeof *thing);
}

G_DEFINE_BOXED_TYPE(PlThing, pl_thing, pl_thing_copy, g_free)

PlThing pl_thing_for_object(PlObjectKind kind)
{
    const PlObjectInfo *info = pl_object_info(kind);
    PlObject object = pl_object_make(kind, 0, (info->min_row + info->max_row) / 2);

    /* A cloud block is solid, and has the same number in every game. */
    if (kind == PL_OBJECT_TILE)
        object.metatile = pl_catalogue_get(PL_CATALOGUE_SMB)->metatiles->cloud;
    return (PlThing){ PL_SORT_OBJECT, .object = object };
}

PlThing pl_thing_for_kind(PlSort sort, guint kind)
{
    if (sort == PL_SORT_OBJECT)
        return pl_thing_for_object(kind);
    return (PlThing){ PL_SORT_ENEMY, .enemy = pl_enemy_make(kind, 0, PL_ROWS / 2) };
}

PlThing pl_thing_find(const PlArea *area, PlId id)
{
    const PlObject *object = pl_area_find_object(area, id);
    if (object != NULL)
        return (PlThing){ PL_SORT_OBJECT, .object = *object };

    const PlEnemy *enemy = pl_area_find_enemy(area, id);
    return enemy != NULL ? (PlThing){ PL_SORT_ENEMY, .enemy = *enemy } : (PlThing){ PL_SORT_NONE };
}

PlThing pl_thing_find_nth(const PlArea *area, const GArray *ids, guint index)
{
    return pl_thing_find(area, g_array_index(ids, PlId, index));
}

guint pl_thing_count(const PlArea *area)
{
    return area->objects->len + area->enemies->len;
}

PlThing pl_thing_at(const PlArea *area, guint index)
{
    if (index < area->objects->len)
        return (PlThing){ PL_SORT_OBJECT, .object = *pl_area_object(area, index) };
    return (PlThing){ PL_SORT_ENEMY, .enemy = *pl_area_enemy(area, index - area->objects->len) };
}

int pl_ids_find(const GArray *ids, PlId id)
{
    for (guint i = 0; i < ids->len; i++)
        if (g_array_index(ids, PlId, i) == id)
            return i;
    return -1;
}

static void copy_own_links(const PlArea *from, const GArray *ids, PlArea *to, GArray *copies)
{
    for (guint i = 0, count = from->enemies->len; i < count; i++) {
        const PlEnemy *link = pl_area_enemy(from, i);
        const PlObject *owner = pl_area_find_link_owner(from, link);

        if (owner != NULL && pl_ids_find(ids, owner->id) >= 0 && pl_ids_find(ids, link->id) < 0)
            g_array_append_vals(copies, &(PlId){ pl_area_add_enemy(to, link) }, 1);
    }
}

GArray *pl_things_copy(const PlArea *from, const GArray *ids, PlArea *to)
{
    GArray *copies = g_array_new(FALSE, FALSE, sizeof(PlId));

    copy_own_links(from, ids, to, copies);
    /* If @to is @from, the copies come by as well, but are not among @ids. */
    for (guint i = 0; i < pl_thing_count(from); i++) {
        PlThing thing = pl_thing_at(from, i);
        if (pl_ids_find(ids, thing.id) >= 0)
            g_array_append_vals(copies, &(PlId){ pl_thing_add(&thing, to) }, 1);
    }
    return copies;
}

GHashTable *pl_id_set_new(const GArray *ids)
{
    GHashTable *set = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < ids->len; i++)
        g_hash_table_add(set, GUINT_TO_POINTER(g_array_index(ids, PlId, i)));
    return set;
}

void pl_thing_store(const PlThing *thing, PlArea *area)
{
    if (thing->sort == PL_SORT_OBJECT)
        *pl_area_find_object(area, thing->object.id) = thing->object;
    else if (thing->sort == PL_SORT_ENEMY)
        *pl_area_find_enemy(area, thing->enemy.id) = thing->enemy;
}

PlId pl_thing_add(const PlThing *thing, PlArea *area)
{
    g_return_val_if_fail(thing->sort != PL_SORT_NONE, PL_NO_ID);

    if (thing->sort == PL_SORT_OBJECT)
        return pl_area_add_object(area, &thing->object);
    return pl_area_add_enemy(area, &thing->enemy);
}

PlId pl_thing_place(const PlThing *thing, PlArea *area)
{
    for (guint i = pl_thing_is_tile(thing) ? area->objects->len : 0; i-- > 0;) {
        const PlObject *old = pl_area_object(area, i);

        if (old->kind == PL_OBJECT_TILE && old->column == thing->object.column &&
            old->row == thing->object.row)
            g_array_remove_index(area->objects, i);
    }
    return pl_thing_add(thing, area);
}

guint pl_thing_get_kind(const PlThing *thing)
{
    return thing->sort == PL_SORT_ENEMY ? thing->enemy.kind : thing->object.kind;
}

int pl_thing_get_column(const PlThing *thing)
{
    return thing->sort == PL_SORT_ENEMY ? thing->enemy.column : thing->object.column;
}

int pl_thing_get_row(const PlThing *thing)
{
    return thing->sort == PL_SORT_ENEMY ? thing->enemy.row : thing->object.row;
}

gboolean pl_thing_is_link(const PlThing *thing)
{
    return thing->sort == PL_SORT_ENEMY && thing->enemy.kind == PL_ENEMY_LINK;
}

gboolean pl_thing_is_tile(const PlThing *thing)
{
    return thing->sort == PL_SORT_OBJECT && thing->object.kind == PL_OBJECT_TILE;
}

PlAbilities pl_thing_get_needs(const PlThing *thing)
{
    if (thing->sort == PL_SORT_OBJECT)
        return pl_object_get_needs(&thing->object);
    return thing->sort == PL_SORT_ENEMY ? pl_enemy_get_needs(&thing->enemy) : 0;
}

gboolean pl_thing_is_in(const PlThing *thing, const PlCatalogue *catalogue)
{
    return thing->sort == PL_SORT_ENEMY ? pl_catalogue_has_enemy(catalogue, thing->enemy.kind)
                                        : pl_catalogue_can_hold(catalogue, &thing->object);
}

gboolean pl_thing_equal(const PlThing *a, const PlThing *b)
{
    if (a->sort != b->sort)
        return FALSE;
    if (a->sort == PL_SORT_OBJECT)
        return pl_object_equal(&a->object, &b->object);
    return a->sort == PL_SORT_NONE || pl_enemy_equal(&a->enemy, &b->enemy);
}

gboolean pl_thing_same_kind(const PlThing *a, const PlThing *b)
{
    return a->sort == b->sort &&
           (a->sort == PL_SORT_NONE || pl_thing_get_kind(a) == pl_thing_get_kind(b));
}

const char *pl_thing_get_label(const PlThing *thing, const PlCatalogue *catalogue, PlStyle style)
{
    g_return_val_if_fail(thing->sort != PL_SORT_NONE, "");

    if (thing->sort == PL_SORT_OBJECT)
        return pl_object_kind_label(thing->object.kind, style);
    return pl_catalogue_enemy_label(catalogue, thing->enemy.kind);
}

gboolean pl_thing_get_row_range(const PlThing *thing, int *min_row, int *max_row)
{
    if (thing->sort == PL_SORT_ENEMY) {
        *min_row = 0;
        *max_row = MAX(PL_ENEMY_MAX_ROW, thing->enemy.row);
        return thing->enemy.kind != PL_ENEMY_LINK &&
               pl_enemy_info(thing->enemy.kind)->fixed_row == 0;
    }
    const PlObjectInfo *info = pl_object_info(thing->object.kind);
    *min_row = info->min_row;
    *max_row = info->max_row;
    return *min_row < *max_row && thing->object.kind != PL_OBJECT_RAW;
}

static void move_object_to_row(PlObject *object, int row)
{
    if (object->kind == PL_OBJECT_RAW)
        return;

    object->kind = pl_object_kind_for_row(object->kind, row);
    const PlObjectInfo *info = pl_object_info(object->kind);
    object->row = CLAMP(row, info->min_row, info->max_row);
}

void pl_thing_move_to(PlThing *thing, int column, int row)
{
    int min_row, max_row;

    if (thing->sort == PL_SORT_OBJECT) {
        thing->object.column = column;
        move_object_to_row(&thing->object, row);
    } else {
        thing->enemy.column = column;
        if (row != thing->enemy.row && pl_thing_get_row_range(thing, &min_row, &max_row))
            thing->enemy.row = CLAMP(row, min_row, PL_ENEMY_MAX_ROW);
    }
}
