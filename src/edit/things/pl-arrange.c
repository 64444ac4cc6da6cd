#include "edit/things/pl-arrange.h"

#include "edit/things/pl-enemy-shape.h"
#include "edit/things/pl-pipe-links.h"

static PlThing get_thing(const PlArea *area, const GArray *ids, guint index)
{
    return pl_thing_find(area, g_array_index(ids, PlId, index));
}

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
    int min_row, max_row;

    for (guint i = 0; i < ids->len; i++) {
        PlThing thing = get_thing(area, ids, i);
        columns = limit_delta(columns, pl_thing_get_column(&thing), 0, PL_MAX_COLUMNS - 1);
        if (get_rows_for(&thing, rows) != 0 && pl_thing_get_row_range(&thing, &min_row, &max_row))
            rows = limit_delta(rows, pl_thing_get_row(&thing), min_row, max_row);
    }
    for (guint i = 0; i < ids->len; i++) {
        PlThing thing = get_thing(area, ids, i);
        pl_thing_move_to(&thing, pl_thing_get_column(&thing) + columns,
                         pl_thing_get_row(&thing) + get_rows_for(&thing, rows));
        pl_thing_store(&thing, area);
    }
}

void pl_arrange_move_with_links(PlArea *area, const GArray *ids, int columns, int rows)
{
    g_autoptr(PlArea) before = pl_area_copy(area);

    pl_arrange_move(area, ids, columns, rows);
    pl_pipe_links_follow(area, before, ids);
}

GArray *pl_arrange_duplicate(PlArea *area, const GArray *ids)
{
    GArray *copies = g_array_new(FALSE, FALSE, sizeof(PlId));
    g_autoptr(GArray) things = pl_things_in_order(area, ids);

    for (guint i = 0; i < things->len; i++) {
        PlId id = pl_thing_add(&g_array_index(things, PlThing, i), area);
        g_array_append_val(copies, id);
    }
    return copies;
}

static void move_end(PlObject *object, PlAxis axis, int cells)
{
    const PlObjectInfo *info = pl_object_info(object->kind);
    int max_length = info->max_length;

    if (axis == PL_AXIS_Y)
        max_length = CLAMP(PL_ROWS - object->row, info->min_length, max_length);
    object->length += limit_delta(cells, object->length, info->min_length, max_length);
}

static void move_start(PlObject *object, PlAxis axis, int cells)
{
    const PlObjectInfo *info = pl_object_info(object->kind);

    cells = -limit_delta(-cells, object->length, info->min_length, info->max_length);
    if (axis == PL_AXIS_X) {
        cells = limit_delta(cells, object->column, 0, PL_MAX_COLUMNS - 1);
        object->column += cells;
    } else {
        cells = limit_delta(cells, object->row, info->min_row, info->max_row);
        object->row += cells;
    }
    object->length -= cells;
}

void pl_arrange_resize(PlObject *object, PlStyle style, PlHandle handle, int cells)
{
    PlAxis axis = pl_object_get_axis(object, style);

    if (axis == PL_AXIS_NONE)
        return;
    if (handle == PL_HANDLE_END)
        move_end(object, axis, cells);
    else
        move_start(object, axis, cells);
}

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
}

static int wrap(int value, int count)
{
    return (value + count) % count;
}

static gboolean is_usual_object(const PlCatalogue *catalogue, PlObjectKind kind)
{
    PlThing thing = pl_thing_for_object(kind);

    return pl_catalogue_has_object(catalogue, kind) && pl_thing_get_lane(&thing) == 0 &&
           pl_object_info(kind)->group != PL_OBJECT_GROUP_ODDITIES;
}

static gboolean is_usual_enemy(const PlCatalogue *catalogue, PlEnemyKind kind)
{
    return pl_catalogue_has_enemy(catalogue, kind) && kind != PL_ENEMY_LINK &&
           pl_enemy_info(kind)->group != PL_ENEMY_GROUP_ODDITIES;
}

static PlThing get_next_kind(const PlThing *thing, const PlCatalogue *catalogue, int step)
{
    if (thing->sort == PL_SORT_OBJECT) {
        int kind = thing->object.kind;
        do
            kind = wrap(kind + step, PL_N_OBJECT_KINDS);
        while (!is_usual_object(catalogue, kind));
        return pl_thing_for_object(kind);
    }
    int kind = thing->enemy.kind;
    do
        kind = wrap(kind + step, PL_N_ENEMY_KINDS);
    while (!is_usual_enemy(catalogue, kind));
    return pl_thing_for_enemy(kind);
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
    } else if (thing->sort == PL_SORT_ENEMY && thing->enemy.kind == PL_ENEMY_LINK) {
        thing->enemy.link.page = wrap(thing->enemy.link.page + step, PL_LINK_PAGES);
    } else {
        PlThing model = get_next_kind(thing, catalogue, step);
        pl_arrange_retype(thing, &model);
    }
}

PlRect pl_arrange_get_cells(const PlArea *area, const GArray *ids)
{
    int left = G_MAXINT, top = G_MAXINT, right = 0, bottom = 0;

    for (guint i = 0; i < ids->len; i++) {
        PlThing thing = get_thing(area, ids, i);
        PlRect cells = pl_thing_get_cells(&thing, area);
        left = MIN(left, cells.column);
        top = MIN(top, cells.row);
        right = MAX(right, cells.column + cells.width);
        bottom = MAX(bottom, cells.row + cells.height);
    }
    return ids->len > 0 ? (PlRect){ left, top, right - left, bottom - top } : (PlRect){ 0 };
}
