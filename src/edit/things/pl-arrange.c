#include "edit/things/pl-arrange.h"

#include "level/model/pl-links.h"

/* Pipe links. The game does not tie a link to a pipe or vine: a link sets the destination of every
 * exit until the next link for its world is read. Here it belongs to the exits at which it is the
 * one in force. */

static PlId find_link_in_force(const PlArea *area, const PlObject *exit_object, guint world)
{
    const PlEnemy *link = pl_area_find_exit_link(area, exit_object, world);

    return link != NULL ? link->id : PL_NO_ID;
}

/* Returns: (transfer full): the PlId of each exit that @link serves */
static GArray *list_owners(const PlArea *area, const PlEnemy *link)
{
    GArray *owners = g_array_new(FALSE, FALSE, sizeof(PlId));

    for (guint i = 0; link->kind == PL_ENEMY_LINK && i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);
        if (link->link.is_own ? pl_area_ties_link(area, link, object)
                              : pl_area_is_exit(area, object) &&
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

gboolean pl_link_serves_only(const PlArea *area, PlId id, const GArray *ids)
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

/* Returns: (transfer full): the PlId of each link that an exit has lost, or got in its place */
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
        if (old->kind != PL_ENEMY_LINK || old->link.is_own || pl_ids_find(ids, old->id) >= 0)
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

/* @before is @area as it was before the things in @ids were moved. */
static void follow_with_links(PlArea *area, const PlArea *before, const GArray *ids)
{
    if (!has_exit(before, ids))
        return;
    move_links(area, before, ids, NULL);

    g_autoptr(GArray) swapped = list_swapped_links(area, before);
    move_links(area, before, ids, swapped);
}

/* Own links */

typedef struct {
    PlId link, exit_object;
} Tie;

/* A copy starts in the cell of its original, and each keeps its own links. */
static PlId choose_owner(const PlArea *area, const PlEnemy *link, const GArray *ids)
{
    gboolean moves = pl_ids_find(ids, link->id) >= 0;
    PlId owner = PL_NO_ID;

    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);

        if (pl_area_ties_link(area, link, object) &&
            (owner == PL_NO_ID || (pl_ids_find(ids, object->id) >= 0) == moves))
            owner = object->id;
    }
    return owner;
}

/* Returns: (transfer full): a Tie for each own link that has an exit, as @ids are about to move */
static GArray *list_ties(const PlArea *area, const GArray *ids)
{
    GArray *ties = g_array_new(FALSE, FALSE, sizeof(Tie));

    for (guint i = 0; i < area->enemies->len; i++) {
        const PlEnemy *link = pl_area_enemy(area, i);
        Tie tie = { link->id,
                    pl_enemy_is_own_link(link) ? choose_owner(area, link, ids) : PL_NO_ID };

        if (tie.exit_object != PL_NO_ID)
            g_array_append_val(ties, tie);
    }
    return ties;
}

static void keep_ties(PlArea *area, const GArray *ties)
{
    for (guint i = 0; i < ties->len; i++) {
        Tie tie = g_array_index(ties, Tie, i);

        pl_enemy_join_exit(pl_area_find_enemy(area, tie.link),
                           pl_area_find_object(area, tie.exit_object));
    }
}

static void keep_apart(PlArea *area, const PlObject *first, const PlObject *second)
{
    for (guint world = 0; world < PL_LINK_WORLDS; world++) {
        const PlEnemy *a = pl_area_find_exit_link(area, first, world);
        const PlEnemy *b = pl_area_find_exit_link(area, second, world);

        if (a == NULL || b == NULL || a->link.is_own || b->link.is_own ||
            pl_links_lead_alike(&a->link, &b->link))
            continue;

        PlLink of_second = b->link;
        pl_area_link_alone(area, first, world, a->link);
        pl_area_link_alone(area, second, world, of_second);
    }
}

/* @moved is @area as it will be once the things in @ids have moved. */
static void keep_near_exits_apart(PlArea *area, const PlArea *moved, const GArray *ids)
{
    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *mover = pl_area_object(area, i);

        if (!pl_area_is_exit(area, mover) || pl_ids_find(ids, mover->id) < 0)
            continue;
        for (guint j = 0; j < area->objects->len; j++) {
            if (pl_exits_are_near(pl_area_object(moved, i), pl_area_object(moved, j)) &&
                pl_area_is_exit(area, pl_area_object(area, j)))
                keep_apart(area, mover, pl_area_object(area, j));
        }
    }
}

/* Moving and resizing */

/* Brings @delta towards 0 until @value can take it. What is out of range already may stay so. */
static int limit_delta(int delta, int value, int min, int max)
{
    return CLAMP(delta, MIN(min - value, 0), MAX(max - value, 0));
}

/* A marker's row is not the one in which it is shown, so dragging leaves it alone. */
static int get_rows_for(const PlThing *thing, int rows)
{
    return pl_thing_is_marker(thing) || pl_thing_get_lane(thing) != 0 ? 0 : rows;
}

void pl_arrange_move(PlArea *area, const GArray *ids, int columns, int rows)
{
    g_autoptr(GArray) ties = list_ties(area, ids);
    int min_row, max_row;

    for (guint i = 0; i < ids->len; i++) {
        PlThing thing = pl_thing_find_nth(area, ids, i);
        columns = limit_delta(columns, pl_thing_get_column(&thing), 0, PL_MAX_COLUMNS - 1);
        if (get_rows_for(&thing, rows) != 0 && pl_thing_get_row_range(&thing, &min_row, &max_row))
            rows = limit_delta(rows, pl_thing_get_row(&thing), min_row, max_row);
    }
    for (guint i = 0; i < ids->len; i++) {
        PlThing thing = pl_thing_find_nth(area, ids, i);
        pl_thing_move_to(&thing, pl_thing_get_column(&thing) + columns,
                         pl_thing_get_row(&thing) + get_rows_for(&thing, rows));
        pl_thing_store(&thing, area);
    }
    keep_ties(area, ties);
}

void pl_arrange_move_with_links(PlArea *area, const GArray *ids, int columns, int rows)
{
    if (area->abilities & PL_ABILITY_OWN_LINKS && has_exit(area, ids)) {
        g_autoptr(PlArea) moved = pl_area_copy(area);

        pl_arrange_move(moved, ids, columns, rows);
        keep_near_exits_apart(area, moved, ids);
    }

    g_autoptr(PlArea) before = pl_area_copy(area);
    pl_arrange_move(area, ids, columns, rows);
    follow_with_links(area, before, ids);
}

PlRect pl_arrange_get_cells(const PlArea *area, const GArray *ids)
{
    int left = G_MAXINT, top = G_MAXINT, right = 0, bottom = 0;

    for (guint i = 0; i < ids->len; i++) {
        PlThing thing = pl_thing_find_nth(area, ids, i);
        PlRect cells = pl_thing_get_cells(&thing, area);
        left = MIN(left, cells.column);
        top = MIN(top, cells.row);
        right = MAX(right, cells.column + cells.width);
        bottom = MAX(bottom, cells.row + cells.height);
    }
    return ids->len > 0 ? (PlRect){ left, top, right - left, bottom - top } : (PlRect){ 0 };
}

void pl_arrange_resize(PlObject *object, PlStyle style, PlHandle handle, int cells)
{
    const PlObjectInfo *info = pl_object_info(object->kind);
    PlAxis axis = pl_object_get_axis(object, style);
    int max_length = info->max_length;

    if (axis == PL_AXIS_NONE)
        return;
    if (handle == PL_HANDLE_END) {
        if (axis == PL_AXIS_Y)
            max_length = CLAMP(PL_ROWS - object->row, info->min_length, max_length);
        object->length += limit_delta(cells, object->length, info->min_length, max_length);
        return;
    }

    cells = -limit_delta(-cells, object->length, info->min_length, max_length);
    if (axis == PL_AXIS_X) {
        cells = limit_delta(cells, object->column, 0, PL_MAX_COLUMNS - 1);
        object->column += cells;
    } else {
        cells = limit_delta(cells, object->row, info->min_row, info->max_row);
        object->row += cells;
    }
    object->length -= cells;
}

/* Changing kind */

static void retype_enemy(PlThing *thing, const PlEnemy *model)
{
    PlEnemy old = thing->enemy;
    int old_column = 0, old_row = 0, new_column = 0, new_row = 0;

    /* Kinds differ in where they appear from their record, so the record has to move. */
    pl_enemy_get_record_cell(old.kind, &old_column, &old_row);
    pl_enemy_get_record_cell(model->kind, &new_column, &new_row);
    thing->enemy = pl_enemy_make(model->kind,
                                 CLAMP(old.column - old_column + new_column, 0, PL_MAX_COLUMNS - 1),
                                 CLAMP(old.row - old_row + new_row, 0, PL_ENEMY_MAX_ROW));
    thing->enemy.id = old.id;
    if (model->kind == PL_ENEMY_LINK)
        thing->enemy.link = model->link;
    else
        thing->enemy.hard_only = old.hard_only;
}

void pl_arrange_retype(PlThing *thing, const PlThing *model)
{
    g_return_if_fail(thing->sort == model->sort);

    if (pl_thing_same_kind(thing, model))
        return;
    if (thing->sort == PL_SORT_OBJECT)
        pl_object_retype(&thing->object, model->object.kind);
    else
        retype_enemy(thing, &model->enemy);
    if (pl_thing_is_tile(thing))
        thing->object.metatile = model->object.metatile;
}

static int wrap(int value, int count)
{
    return (value + count) % count;
}

static gboolean is_usual(const PlThing *thing)
{
    if (thing->sort == PL_SORT_OBJECT)
        return pl_thing_get_lane(thing) == 0 && !pl_thing_is_tile(thing) &&
               pl_object_info(thing->object.kind)->group != PL_OBJECT_GROUP_ODDITIES;
    return !pl_thing_is_link(thing) &&
           pl_enemy_info(thing->enemy.kind)->group != PL_ENEMY_GROUP_ODDITIES;
}

static PlThing get_next_kind(const PlThing *thing, const PlCatalogue *catalogue, int step)
{
    int n_kinds = thing->sort == PL_SORT_OBJECT ? PL_N_OBJECT_KINDS : PL_N_ENEMY_KINDS;
    PlThing next = *thing;

    do
        next = pl_thing_for_kind(next.sort, wrap((int)pl_thing_get_kind(&next) + step, n_kinds));
    while (!pl_thing_is_in(&next, catalogue) || !is_usual(&next));
    return next;
}

static guint8 step_field(PlField field, int value, int step)
{
    return wrap(value + step, pl_field_info(field)->n_values);
}

void pl_arrange_step_kind(PlThing *thing, const PlCatalogue *catalogue, int step)
{
    if (pl_thing_get_lane(thing) == PL_ROW_FLOOR_LANE) {
        thing->object.floor = step_field(PL_FIELD_FLOOR, thing->object.floor, step);
    } else if (pl_thing_get_lane(thing) == PL_ROW_FOREGROUND_LANE) {
        thing->object.foreground = step_field(PL_FIELD_FOREGROUND, thing->object.foreground, step);
    } else if (pl_thing_is_link(thing)) {
        thing->enemy.link.page = wrap(thing->enemy.link.page + step, PL_LINK_PAGES);
    } else {
        PlThing model = get_next_kind(thing, catalogue, step);
        pl_arrange_retype(thing, &model);
    }
}
