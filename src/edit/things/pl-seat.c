#include "edit/things/pl-seat.h"

#include "edit/things/pl-hit.h"

/* Flagpoles and castles end above this row, whatever the floor is. */
#define USUAL_GROUND_ROW 11
#define MAX_SIDESTEP 8

/* A castle from any other row has lost a part of a storey, and often its door. */
#define TALL_CASTLE_ROW 0
#define SMALL_CASTLE_ROW 6

typedef struct {
    const PlGrid *grid;
    const PlCatalogue *catalogue;
    int column, width; /* of what is to be seated */
} Plot;

static int count_solid(const Plot *plot, int row)
{
    int count = 0;

    for (int column = plot->column; column < plot->column + plot->width; column++) {
        const PlColumn *built = &plot->grid->columns[MIN(column, (int)plot->grid->n_columns - 1)];
        PlMetatileKind kind =
            pl_catalogue_identify_metatile(plot->catalogue, built->cells[row].metatile);

        count += pl_metatile_info(kind)->solid;
    }
    return count;
}

/** Free rows, one above the other. */
typedef struct {
    int top;
    int ground; /* the row below them; PL_ROWS over a pit */
} Gap;

/* From inside the ground or a block, the way out is up; from inside the ceiling it is down.
 * Returns: whether there is a gap of @height at @row or below */
static gboolean find_gap(const Plot *plot, int row, int height, Gap *gap)
{
    while (row > 0 && count_solid(plot, row) > 0)
        row--;
    while (row > 0 && count_solid(plot, row - 1) == 0)
        row--;
    for (gap->top = gap->ground = row; gap->ground <= PL_ROWS; gap->ground++) {
        if (gap->ground < PL_ROWS && count_solid(plot, gap->ground) == 0)
            continue;
        if (gap->ground - gap->top >= height)
            return TRUE;
        gap->top = gap->ground + 1;
    }
    return FALSE;
}

static void stretch_to_ground(PlObject *object, const Plot *plot, int row)
{
    const PlObjectInfo *info = pl_object_info(object->kind);
    Gap gap;

    if (!find_gap(plot, row, info->min_length, &gap))
        return;
    object->row =
        CLAMP(row, MAX(gap.top, gap.ground - info->max_length), gap.ground - info->min_length);
    object->row = MIN(object->row, info->max_row);
    object->length = gap.ground - object->row;
}

/* Over a pit it stays where it was put, since it would be of no use at the bottom. */
static void drop_to_ground(PlThing *thing, const Plot *plot, int row, int height)
{
    Gap gap;

    if (find_gap(plot, row, height, &gap) && gap.ground < PL_ROWS)
        pl_thing_show_at(thing, plot->column, gap.ground - height);
}

static void step_to_usual_floor(PlObject *object, Plot plot)
{
    for (int step = 0; step <= 2 * MAX_SIDESTEP; step++) {
        plot.column = object->column + (step % 2 == 1 ? (step + 1) / 2 : -step / 2);
        if (plot.column >= 0 && plot.column < PL_MAX_COLUMNS &&
            count_solid(&plot, USUAL_GROUND_ROW) == plot.width &&
            count_solid(&plot, USUAL_GROUND_ROW - 1) == 0) {
            object->column = plot.column;
            return;
        }
    }
}

static gboolean is_upright(const PlObject *object, PlStyle style)
{
    return object->kind == PL_OBJECT_PIPE || object->kind == PL_OBJECT_ENTERABLE_PIPE ||
           (object->kind == PL_OBJECT_LEDGE && style == PL_STYLE_CANNONS);
}

static void seat_object(PlThing *thing, PlStyle style, const Plot *plot, int row)
{
    PlObject *object = &thing->object;

    if (object->kind == PL_OBJECT_CASTLE)
        object->row =
            2 * row < TALL_CASTLE_ROW + SMALL_CASTLE_ROW ? TALL_CASTLE_ROW : SMALL_CASTLE_ROW;

    if (is_upright(object, style))
        stretch_to_ground(object, plot, row);
    else if (object->kind == PL_OBJECT_SPRING || object->kind == PL_OBJECT_EXIT_PIPE)
        drop_to_ground(thing, plot, row, pl_object_info(object->kind)->height);
    else if (object->kind == PL_OBJECT_CASTLE || object->kind == PL_OBJECT_FLAGPOLE ||
             object->kind == PL_OBJECT_INTRO_PIPE)
        step_to_usual_floor(object, *plot);
}

void pl_thing_seat(PlThing *thing, const PlScene *scene, const PlCatalogue *catalogue, int row)
{
    PlRect cells = pl_thing_get_cells(thing, scene->area);
    Plot plot = { scene->grid, catalogue, cells.column, cells.width };

    row = CLAMP(row, 0, PL_ROWS - 1);
    if (thing->sort == PL_SORT_OBJECT)
        seat_object(thing, scene->area->header.style, &plot, row);
    else if (thing->enemy.kind == PL_ENEMY_BOWSER)
        drop_to_ground(thing, &plot, row, cells.width); /* he is as tall as he is wide */
}
