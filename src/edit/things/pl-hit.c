#include "edit/things/pl-hit.h"

#include <glib/gi18n.h>
#include <math.h>

#include "render/pl-figure.h"

/* Enemies count their rows from the top of the screen, which is this far above the picture. */
#define STATUS_ROWS 2

/* The game tells the upper half of the screen from the lower by the sign of a byte. */
#define SCREEN_MIDDLE 128

#define GROUP_LEAD_COLUMNS 3
#define GROUP_SPACING 24

#define LIFT_WIDTH 48
#define SHORT_LIFT_WIDTH 32 /* in castles */
#define SMALL_LIFT_WIDTH 24
#define LIFT_HEIGHT 8
#define ENDLESS_LIFT_SHIFT 12

#define FIREBAR_RADIUS 44
#define LONG_FIREBAR_RADIUS 92
#define LIFT_SWING_X 52
#define LIFT_HALF_SWING_Y 64
#define PARATROOPA_SWING_X 95
#define PARATROOPA_FALL 96
#define PARATROOPA_RISE 64
#define PODOBOO_PEAK 72
#define ARROW_LENGTH 64 /* of a path that has no end */

/* Where enemies appear. A record's cell is often not the place: a firebar turns two rows above it,
 * and a group walks in three columns to its left. */

/* Everything before the flames is lowered so as to stand on its row. */
static gboolean stands_on_row(PlEnemyKind kind)
{
    return kind < PL_ENEMY_FLAME_FRENZY || kind == PL_ENEMY_TOAD ||
           kind == PL_ENEMY_HANGING_PIRANHA_PLANT ||
           pl_enemy_info(kind)->group == PL_ENEMY_GROUP_GROUPS;
}

static void shape_lift(PlEnemyKind kind, PlAreaType type, PlBox *box)
{
    gboolean small = kind == PL_ENEMY_SMALL_RISING_LIFTS || kind == PL_ENEMY_SMALL_SINKING_LIFTS;

    box->width = type == PL_AREA_CASTLE ? SHORT_LIFT_WIDTH : LIFT_WIDTH;
    box->height = LIFT_HEIGHT;
    if (small)
        box->width = SMALL_LIFT_WIDTH;
    if (small || kind == PL_ENEMY_RISING_LIFT || kind == PL_ENEMY_SINKING_LIFT)
        box->x += ENDLESS_LIFT_SHIFT;
}

static PlBox get_box(const PlEnemy *enemy, PlAreaType type)
{
    const PlEnemyInfo *info = pl_enemy_info(enemy->kind);
    int row = info->fixed_row != 0 ? info->fixed_row : enemy->row;
    int rows_up = stands_on_row(enemy->kind) ? 1 : STATUS_ROWS;
    PlBox box = { enemy->column * PL_CELL_PIXELS, (row - rows_up) * PL_CELL_PIXELS, PL_CELL_PIXELS,
                  PL_CELL_PIXELS };

    if (info->group == PL_ENEMY_GROUP_GROUPS) {
        box.x -= GROUP_LEAD_COLUMNS * PL_CELL_PIXELS;
        box.width += (info->slots - 1) * GROUP_SPACING;
    } else if (info->group == PL_ENEMY_GROUP_LIFTS) {
        shape_lift(enemy->kind, type, &box);
    } else if (enemy->kind == PL_ENEMY_BOWSER) {
        box.width = box.height = 2 * PL_CELL_PIXELS;
    }
    return box;
}

PlRect pl_enemy_get_cells(const PlEnemy *enemy, PlAreaType type)
{
    PlBox box = get_box(enemy, type);
    const int half = PL_CELL_PIXELS / 2;
    int left = MAX(box.x + half - 1, 0) / PL_CELL_PIXELS;
    int right = MAX(box.x + box.width - half, 0) / PL_CELL_PIXELS;
    int top = CLAMP(box.y, 0, PL_AREA_HEIGHT - 1) / PL_CELL_PIXELS;
    int bottom = CLAMP(box.y + box.height - 1, 0, PL_AREA_HEIGHT - 1) / PL_CELL_PIXELS;

    return (PlRect){ left, top, right - left + 1, bottom - top + 1 };
}

void pl_enemy_get_record_cell(PlEnemyKind kind, int *column, int *row)
{
    *row += stands_on_row(kind) ? 1 : STATUS_ROWS;
    if (pl_enemy_info(kind)->group == PL_ENEMY_GROUP_GROUPS)
        *column += GROUP_LEAD_COLUMNS;
}

PlPath pl_enemy_get_path(const PlEnemy *enemy, PlAreaType type)
{
    PlBox box = get_box(enemy, type);
    int x = box.x + box.width / 2, y = box.y + box.height / 2;
    gboolean low = enemy->row * PL_CELL_PIXELS >= SCREEN_MIDDLE;

    switch (enemy->kind) {
    case PL_ENEMY_FIREBAR:
    case PL_ENEMY_FAST_FIREBAR:
    case PL_ENEMY_REVERSE_FIREBAR:
    case PL_ENEMY_FAST_REVERSE_FIREBAR:
        return (PlPath){ PL_PATH_CIRCLE, x, y, x + FIREBAR_RADIUS, y };
    case PL_ENEMY_LONG_FIREBAR:
        return (PlPath){ PL_PATH_CIRCLE, x, y, x + LONG_FIREBAR_RADIUS, y };
    case PL_ENEMY_HORIZONTAL_LIFT:
        return (PlPath){ PL_PATH_SHUTTLE, x, y, x - LIFT_SWING_X, y };
    case PL_ENEMY_FLYING_PARATROOPA:
        return (PlPath){ PL_PATH_SHUTTLE, x, y, x - PARATROOPA_SWING_X, y };
    case PL_ENEMY_VERTICAL_LIFT:
        return (PlPath){ PL_PATH_SHUTTLE, x, y, x, y + (low ? -2 : 2) * LIFT_HALF_SWING_Y };
    case PL_ENEMY_RED_PARATROOPA:
        return (PlPath){ PL_PATH_SHUTTLE, x, y, x, y + (low ? -PARATROOPA_RISE : PARATROOPA_FALL) };
    case PL_ENEMY_PODOBOO:
        return (PlPath){ PL_PATH_SHUTTLE, x, PL_AREA_HEIGHT, x, PODOBOO_PEAK };
    case PL_ENEMY_RISING_LIFT:
    case PL_ENEMY_SMALL_RISING_LIFTS:
        return (PlPath){ PL_PATH_ONE_WAY, x, PL_AREA_HEIGHT, x, 0 };
    case PL_ENEMY_SINKING_LIFT:
    case PL_ENEMY_SMALL_SINKING_LIFTS:
        return (PlPath){ PL_PATH_ONE_WAY, x, 0, x, PL_AREA_HEIGHT };
    case PL_ENEMY_FALLING_LIFT:
        return (PlPath){ PL_PATH_ONE_WAY, x, y, x, y + ARROW_LENGTH / 2 };
    case PL_ENEMY_RIDING_LIFT:
        return (PlPath){ PL_PATH_ONE_WAY, x, y, x + ARROW_LENGTH, y };
    default:
        return (PlPath){ PL_PATH_NONE };
    }
}

/* Where things are shown */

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
        if (other.id == thing->id)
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
    int min_row, max_row;

    if (thing->sort == PL_SORT_ENEMY)
        pl_enemy_get_record_cell(thing->enemy.kind, &column, &row);
    else if (pl_thing_get_lane(thing) != 0)
        column--;
    else if (!pl_thing_get_row_range(thing, &min_row, &max_row))
        row = pl_thing_get_row(thing);
    pl_thing_move_to(thing, CLAMP(column, 0, PL_MAX_COLUMNS - 1), row);
}

gboolean pl_thing_is_hidden(const PlThing *thing, PlHidden hidden)
{
    if (pl_thing_is_marker(thing))
        return (hidden & PL_HIDDEN_MARKERS) != 0;
    return thing->sort == PL_SORT_ENEMY && (hidden & PL_HIDDEN_ENEMIES) != 0;
}

/* Spans */

PlSpan pl_lane_get_span(const PlScene *scene, int lane, int column)
{
    int start = 0, end = scene->grid->n_columns;
    PlId change = PL_NO_ID;

    for (guint i = 0; i < scene->area->objects->len; i++) {
        PlThing thing = pl_thing_at(scene->area, i);
        if (pl_thing_get_lane(&thing) != lane)
            continue;

        int edge = pl_thing_get_cells(&thing, scene->area).column;
        if (edge > column) {
            end = MIN(end, edge);
        } else if (edge >= start) {
            start = edge;
            change = thing.object.id;
        }
    }
    return (PlSpan){ { start, lane, end - start, 1 }, change };
}

static const char *name_value(PlField field, guint value)
{
    return _(pl_field_info(field)->values[value].label);
}

/* For both fields that come second in a lane, 0 is nothing worth a word. */
static char *join(const char *first, PlField field, guint value)
{
    return value != 0 ? g_strjoin(" · ", first, name_value(field, value), NULL) : g_strdup(first);
}

char *pl_span_get_label(const PlSpan *span, const PlScene *scene)
{
    const PlScenery *scenery = &scene->grid->columns[span->cells.column].scenery;

    if (span->cells.row == PL_ROW_FLOOR_LANE)
        return join(scenery->floor != 0 ? name_value(PL_FIELD_FLOOR, scenery->floor)
                                        : _("No Floor"),
                    PL_FIELD_BACKGROUND, scenery->background);
    return join(scenery->foreground != PL_FOREGROUND_NONE
                    ? name_value(PL_FIELD_FOREGROUND, scenery->foreground)
                    : _("No Foreground"),
                PL_FIELD_FOREGROUND, scenery->colour_mode);
}

/* What lies under a point */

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

    if (!pl_rect_contains(&cells, column, row))
        return thing->id == writer ? DEPTH_WRITER : DEPTH_MISSED;
    if (pl_thing_is_marker(thing))
        return DEPTH_MARKER;
    if (thing->sort == PL_SORT_ENEMY)
        return DEPTH_ENEMY;
    if (thing->id == writer)
        return DEPTH_WRITER;
    if (pl_scene_is_missing(scene, thing->id))
        return DEPTH_MISSING;
    /* The sky over a staircase is within its bounds, but does not belong to it. */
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
        if (depth == DEPTH_MISSED || pl_thing_is_hidden(&thing, hidden))
            continue;
        g_array_insert_val(hits, starts[depth], thing.id);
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
        if (!pl_thing_is_hidden(&thing, hidden) && pl_rect_intersects(&own, cells))
            g_array_append_val(hits, thing.id);
    }
    return hits;
}

/* Handles */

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
