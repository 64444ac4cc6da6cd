#include "edit/things/pl-hit.h"

#include <math.h>

#include "edit/things/pl-enemy-shape.h"

int pl_thing_get_lane(const PlThing *thing)
{
    if (thing->sort != PL_SORT_OBJECT)
        return 0;
    if (thing->object.kind == PL_OBJECT_FLOOR_CHANGE)
        return PL_ROW_FLOOR_LANE;
    return thing->object.kind == PL_OBJECT_FOREGROUND_CHANGE ? PL_ROW_FOREGROUND_LANE : 0;
}

gboolean pl_thing_is_marker(const PlThing *thing)
{
    if (thing->sort == PL_SORT_ENEMY)
        return thing->enemy.kind == PL_ENEMY_LINK ||
               pl_enemy_info(thing->enemy.kind)->group == PL_ENEMY_GROUP_COMMANDS;

    PlObjectKind kind = thing->object.kind;
    return pl_thing_get_lane(thing) == 0 && (pl_object_info(kind)->flags & PL_OBJECT_IS_COMMAND ||
                                             kind == PL_OBJECT_RAW || kind == PL_OBJECT_NOTHING);
}

static int count_markers_above(const PlThing *thing, const PlArea *area)
{
    int count = 0;

    for (guint i = 0; i < pl_thing_count(area); i++) {
        PlThing other = pl_thing_at(area, i);
        if (pl_thing_get_id(&other) == pl_thing_get_id(thing))
            break;
        count +=
            pl_thing_get_column(&other) == pl_thing_get_column(thing) && pl_thing_is_marker(&other);
    }
    return count;
}

PlRect pl_thing_get_cells(const PlThing *thing, const PlArea *area)
{
    int column = pl_thing_get_column(thing);

    /* A change shows from the column after its own. */
    if (pl_thing_get_lane(thing) != 0)
        return (PlRect){ column + 1, pl_thing_get_lane(thing), 1, 1 };
    if (pl_thing_is_marker(thing))
        return (PlRect){ column, count_markers_above(thing, area) % PL_ROWS, 1, 1 };
    if (thing->sort == PL_SORT_ENEMY)
        return pl_enemy_get_cells(&thing->enemy, area->type);
    return pl_object_get_bounds(&thing->object, area->header.style);
}

void pl_thing_show_at(PlThing *thing, int column, int row)
{
    if (thing->sort == PL_SORT_ENEMY) {
        pl_enemy_get_record_cell(thing->enemy.kind, &column, &row);
    } else if (pl_thing_get_lane(thing) != 0) {
        column--;
    }
    pl_thing_move_to(thing, CLAMP(column, 0, PL_MAX_COLUMNS - 1), row);
}

gboolean pl_thing_is_hidden(const PlThing *thing, PlHidden hidden)
{
    if (pl_thing_is_marker(thing))
        return (hidden & PL_HIDDEN_MARKERS) != 0;
    return thing->sort == PL_SORT_ENEMY && (hidden & PL_HIDDEN_ENEMIES) != 0;
}

/* The last change at or before the column is in force there; any others in its column lie below. */
static void hit_lane(const PlArea *area, int column, int lane, GArray *hits)
{
    int start = -1;

    for (guint i = 0; i < area->objects->len; i++) {
        PlThing thing = pl_thing_at(area, i);
        if (pl_thing_get_lane(&thing) != lane || thing.object.column >= column ||
            thing.object.column < start)
            continue;
        if (thing.object.column > start)
            g_array_set_size(hits, 0);
        start = thing.object.column;
        g_array_prepend_val(hits, thing.object.id);
    }
}

typedef enum {
    DEPTH_MARKER,
    DEPTH_ENEMY,
    DEPTH_MISSING, /* its outline is drawn over the picture */
    DEPTH_WRITER,
    DEPTH_COVERED,
    DEPTH_MISSED,
} Depth;

static PlId get_writer(const PlScene *scene, int column, int row)
{
    if (column < 0 || (guint)column >= scene->grid->n_columns || row < 0 || row >= PL_ROWS)
        return PL_NO_ID;

    PlWriter writer = scene->grid->columns[column].cells[row].writer;
    const PlObject *object = pl_scene_get_writer_object(scene, writer);
    return object != NULL ? object->id : PL_NO_ID;
}

static Depth get_depth(const PlScene *scene, const PlThing *thing, int column, int row, PlId writer)
{
    PlRect cells = pl_thing_get_cells(thing, scene->area);
    PlId id = pl_thing_get_id(thing);

    if (!pl_rect_contains(&cells, column, row))
        return id == writer ? DEPTH_WRITER : DEPTH_MISSED;
    if (pl_thing_is_marker(thing))
        return DEPTH_MARKER;
    if (thing->sort == PL_SORT_ENEMY)
        return DEPTH_ENEMY;
    if (id == writer)
        return DEPTH_WRITER;
    if (pl_scene_is_missing(scene, id))
        return DEPTH_MISSING;
    /* The sky over a staircase is within its bounds, but no part of it. */
    return writer != PL_NO_ID || cells.width == 1 || cells.height == 1 ? DEPTH_COVERED
                                                                       : DEPTH_MISSED;
}

static void hit_picture(const PlScene *scene, int column, int row, PlHidden hidden, GArray *hits)
{
    PlId writer = get_writer(scene, column, row);
    guint starts[DEPTH_MISSED] = { 0 }; /* where each depth begins in the hits */

    for (guint i = 0; i < pl_thing_count(scene->area); i++) {
        PlThing thing = pl_thing_at(scene->area, i);
        Depth depth = get_depth(scene, &thing, column, row, writer);
        PlId id = pl_thing_get_id(&thing);
        if (depth == DEPTH_MISSED || pl_thing_is_hidden(&thing, hidden))
            continue;
        g_array_insert_val(hits, starts[depth], id);
        for (Depth deeper = depth + 1; deeper < DEPTH_MISSED; deeper++)
            starts[deeper]++;
    }
}

GArray *pl_hit_cell(const PlScene *scene, int column, int row, PlHidden hidden)
{
    GArray *hits = g_array_new(FALSE, FALSE, sizeof(PlId));

    if (row >= PL_ROWS)
        hit_lane(scene->area, column, row, hits);
    else
        hit_picture(scene, column, row, hidden, hits);
    return hits;
}

PlId pl_hit_top(const PlScene *scene, int column, int row, PlHidden hidden)
{
    g_autoptr(GArray) hits = pl_hit_cell(scene, column, row, hidden);

    return hits->len > 0 ? g_array_index(hits, PlId, 0) : PL_NO_ID;
}

GArray *pl_hit_rect(const PlScene *scene, const PlRect *cells, PlHidden hidden)
{
    GArray *hits = g_array_new(FALSE, FALSE, sizeof(PlId));

    for (guint i = 0; i < pl_thing_count(scene->area); i++) {
        PlThing thing = pl_thing_at(scene->area, i);
        PlRect own = pl_thing_get_cells(&thing, scene->area);
        PlId id = pl_thing_get_id(&thing);
        if (!pl_thing_is_hidden(&thing, hidden) && pl_rect_intersects(&own, cells))
            g_array_append_val(hits, id);
    }
    return hits;
}

gboolean pl_handle_get_position(const PlThing *thing, const PlArea *area, PlHandle handle,
                                double *x, double *y)
{
    int min_row, max_row;

    if (thing->sort != PL_SORT_OBJECT)
        return FALSE;

    PlAxis axis = pl_object_get_axis(&thing->object, area->header.style);
    if (axis == PL_AXIS_NONE || (axis == PL_AXIS_Y && handle == PL_HANDLE_START &&
                                 !pl_thing_get_row_range(thing, &min_row, &max_row)))
        return FALSE;

    PlRect cells = pl_thing_get_cells(thing, area);
    double along = handle == PL_HANDLE_END ? 1 : 0;
    *x = (cells.column + cells.width * (axis == PL_AXIS_X ? along : 0.5)) * PL_CELL_PIXELS;
    *y = (cells.row + cells.height * (axis == PL_AXIS_Y ? along : 0.5)) * PL_CELL_PIXELS;
    return TRUE;
}

PlHandle pl_hit_handle(const PlThing *thing, const PlArea *area, const PlPointer *pointer)
{
    double x, y;

    for (PlHandle handle = PL_HANDLE_END; handle != PL_HANDLE_NONE; handle--)
        if (pl_handle_get_position(thing, area, handle, &x, &y) &&
            fabs(pointer->x - x) < pointer->reach && fabs(pointer->y - y) < pointer->reach)
            return handle;
    return PL_HANDLE_NONE;
}

PlRect pl_rect_between(int column_a, int row_a, int column_b, int row_b)
{
    return (PlRect){ MIN(column_a, column_b), MIN(row_a, row_b), ABS(column_a - column_b) + 1,
                     ABS(row_a - row_b) + 1 };
}
