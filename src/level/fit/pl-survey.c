#include "level/fit/pl-survey.h"

#include "level/build/pl-draw.h"
#include "level/format/pl-record.h"

/* An object may spoil cells that another draws over, which may spoil cells for a third. */
#define N_OVERDRAWS 2
/* An object that is mostly right is still tried if it spoils no more cells than this for good. */
#define MAX_SPOILT 4

/* These are tried even where they are only near. */
#define STAND_INS (PL_KIND(HOLE) | PL_KIND(SOLID_ROW) | PL_KIND(SOLID_COLUMN))

typedef struct {
    const PlTask *task;
    PlSurvey *survey;
    GArray *ids; /* PlShapeId: those that draw something that is wished for */
    int one_up_column;
} Surveyor;

/** What a shape would do in one place. */
typedef struct {
    int gained, spoilt; /* cells */
    int to_mend; /* those after the first column that it gets wrong, whether for good or not */
    gboolean ends_well; /* its last column gains something */
} Worth;

static const PlColumnWish *get_wish(const PlTask *task, const PlSurvey *survey, int column)
{
    return column < (int)task->wishes->n_columns ? &task->wishes->columns[column]
                                                 : &survey->anything;
}

/* Air is what most cells want, so it counts only for the one object that is meant to make it. */
static PlRows find_gain(PlObjectKind kind, const PlImprint *imprint, PlLook look)
{
    PlRows rows = pl_kinds_have(STAND_INS, kind) ? look.near : look.right;

    return kind == PL_OBJECT_HOLE ? rows : rows & ~imprint->air;
}

static int count_columns(const PlShape *shape)
{
    return shape->stretches ? 1 : shape->width;
}

/* Returns: the rows in which another object can draw over @imprint, or what is wished for is safe
 * from it */
static PlRows find_excused(const Surveyor *surveyor, const PlImprint *imprint, int column)
{
    if (column >= surveyor->task->end)
        return 0;

    const PlSurveyed *here = pl_survey_get(surveyor->survey, column);
    return (here->near & ~imprint->spared) | here->near_over_spared |
           (here->dirt & ~imprint->over_dirt) | (here->spared & ~imprint->over_spared);
}

/* Of a shape that stretches, this weighs one column. It gives up past @max_spoilt. */
static Worth weigh(const Surveyor *surveyor, PlShapeId id, int start, int max_spoilt)
{
    const PlTask *task = surveyor->task;
    const PlShape *shape = pl_shapes_get(task->shapes, id);
    Worth worth = { 0 };

    for (int left = count_columns(shape) - 1, column = start;
         left >= 0 && worth.spoilt <= max_spoilt; left--, column++) {
        const PlColumnWish *wish = get_wish(task, surveyor->survey, column);
        const PlImprint *imprint = pl_shapes_get_imprint(task->shapes, id, left, column);
        PlLook look = pl_imprint_get_look(imprint, wish);
        PlRows spoilt = imprint->over_air & ~look.near & ~find_excused(surveyor, imprint, column);
        PlRows gain = column < task->to ? find_gain(shape->object.kind, imprint, look) : 0;

        worth.to_mend += column > start ? pl_rows_count(imprint->over_dirt & ~look.near) : 0;
        worth.gained += pl_rows_count(gain);
        worth.spoilt += spoilt & wish->firm ? MAX_SPOILT + 1 : pl_rows_count(spoilt);
        worth.ends_well = gain != 0;
    }
    return worth;
}

static void note_rows(const Surveyor *surveyor, PlShapeId id, int start, int n_columns)
{
    const PlTask *task = surveyor->task;

    for (int i = MAX(task->first - start, 0); i < n_columns && start + i < task->end; i++) {
        PlSurveyed *column = pl_survey_get(surveyor->survey, start + i);
        const PlImprint *imprint =
            pl_shapes_get_imprint(task->shapes, id, n_columns - 1 - i, start + i);
        PlLook look = pl_imprint_get_look(imprint, column->wish);

        column->right |= look.right;
        column->near |= look.near;
        column->near_over_spared |= look.near & imprint->over_spared;
        for (int row = 0; look.near >> row != 0; row++) {
            column->mates[row] |= look.right >> row & 1 ? look.right : 0;
            column->unharmed[row] |= look.near >> row & 1 ? look.right | ~imprint->over_dirt : 0;
        }
    }
}

static void note_shares(const Surveyor *surveyor, PlShapeId id, int start, int n_columns)
{
    const PlTask *task = surveyor->task;
    PlRows rows[PL_MAX_SHAPE_WIDTH];
    int n_cells = 0, end = MIN(n_columns, task->end - start);

    for (int i = 0; i < end; i++) {
        rows[i] = pl_imprint_get_look(
                      pl_shapes_get_imprint(task->shapes, id, n_columns - 1 - i, start + i),
                      pl_survey_get(surveyor->survey, start + i)->wish)
                      .right;
        n_cells += pl_rows_count(rows[i]);
    }
    for (int i = 0; i < end && n_cells > 0; i++) {
        PlCost *shares = pl_survey_get(surveyor->survey, start + i)->shares;

        for (int row = 0; row < PL_ROWS; row++) {
            if ((rows[i] >> row & 1) &&
                (shares[row] == 0 || shares[row] * n_cells > PL_COST_RECORD))
                shares[row] = PL_COST_RECORD / n_cells;
        }
    }
}

static void note_given(const Surveyor *surveyor, const PlGiven *given)
{
    const PlTask *task = surveyor->task;
    PlShapeId id = pl_shapes_find(task->shapes, &given->object);
    int start = given->object.column, width = pl_shapes_get(task->shapes, id)->width;

    note_rows(surveyor, id, start, width);
    if (pl_kinds_have(PL_KIND(FLOOR_CHANGE) | PL_KIND(FOREGROUND_CHANGE), given->object.kind))
        pl_survey_get(surveyor->survey, start)->can_change = TRUE;
    for (int column = MAX(start, task->first); column < MIN(start + width, task->end); column++)
        pl_survey_get(surveyor->survey, column)->n_reserved += given->stays;
}

static gboolean has_room(const PlTask *task, const PlSurvey *survey, int column)
{
    return column >= task->end || pl_survey_get(survey, column)->n_reserved < task->n_slots;
}

/* Choosing the shapes */

static gboolean is_wished_for(const PlTask *task, PlShapeId id, const PlColumnWish *somewhere)
{
    const PlShape *shape = pl_shapes_get(task->shapes, id);

    for (int left = 0; left < count_columns(shape); left++) {
        const PlImprint *imprint = pl_shapes_get_imprint(task->shapes, id, left, PL_PAGE_COLUMNS);

        if (find_gain(shape->object.kind, imprint, pl_imprint_get_look(imprint, somewhere)) != 0)
            return TRUE;
    }
    return task->from == 0 && shape->object.kind == PL_OBJECT_LEDGE;
}

static GArray *list_shapes(const PlTask *task, const PlSurvey *survey)
{
    GArray *ids = pl_shapes_list(task->shapes, task->kinds);
    PlColumnWish somewhere = { 0 };

    for (int column = task->from; column < task->to; column++) {
        const PlColumnWish *wish = pl_survey_get(survey, column)->wish;

        for (guint metatile = 0; metatile < PL_N_METATILES; metatile++) {
            somewhere.right[metatile] |= wish->right[metatile];
            somewhere.near[metatile] |= wish->near[metatile];
        }
    }
    for (guint i = ids->len; i-- > 0;) {
        if (!is_wished_for(task, g_array_index(ids, PlShapeId, i), &somewhere))
            g_array_remove_index_fast(ids, i);
    }
    return ids;
}

static void note_overdraws(const Surveyor *surveyor, int column)
{
    for (guint i = 0; i < surveyor->ids->len; i++) {
        PlShapeId id = g_array_index(surveyor->ids, PlShapeId, i);
        Worth worth = weigh(surveyor, id, column, 0);

        if (worth.gained > 0 && worth.spoilt == 0)
            note_rows(surveyor, id, column,
                      count_columns(pl_shapes_get(surveyor->task->shapes, id)));
    }
}

/* Listing the options */

/* Returns: how many columns of a shape that stretches can be of use */
static int measure_stretch(const Surveyor *surveyor, PlShapeId id, int start)
{
    int width = 0;

    for (int i = 0; i < PL_MAX_SHAPE_WIDTH && start + i < surveyor->task->to; i++) {
        Worth worth = weigh(surveyor, id, start + i, 0);

        if (worth.spoilt > 0 || (i == 0 && worth.gained == 0))
            break;
        if (worth.gained > 0)
            width = i + 1;
    }
    return width;
}

static PlGrade grade_row(const PlColumnWish *wish, guint8 metatile, int row)
{
    if (row < 0 || row >= PL_ROWS)
        return PL_GRADE_WRONG;
    return (wish->right[metatile] >> row & 1) + (wish->near[metatile] >> row & 1);
}

/* A column of blocks loses nothing by being longer, so only the longest are tried. */
static gboolean is_outdone(const PlObject *object, const PlImprint *imprint,
                           const PlColumnWish *wish)
{
    guint8 metatile = imprint->parts[0].metatile;
    int top = object->row, bottom = top + object->length - 1;

    if (object->kind != PL_OBJECT_BRICK_COLUMN && object->kind != PL_OBJECT_SOLID_COLUMN)
        return FALSE;
    if (grade_row(wish, metatile, bottom + 1) >= grade_row(wish, metatile, bottom))
        return TRUE;
    if (grade_row(wish, metatile, top) == PL_GRADE_WRONG)
        return top < pl_object_info(object->kind)->max_row;
    return grade_row(wish, metatile, top - 1) >= grade_row(wish, metatile, top);
}

/* Returns: the width of the shape as an option in @column, or 0 if it is none */
static int measure_option(const Surveyor *surveyor, PlShapeId id, int column)
{
    const PlShape *shape = pl_shapes_get(surveyor->task->shapes, id);
    PlObjectKind kind = shape->object.kind;

    if (shape->stretches)
        return measure_stretch(surveyor, id, column);

    Worth worth = weigh(surveyor, id, column, MAX_SPOILT);
    if (worth.spoilt > MAX_SPOILT || worth.gained <= 2 * worth.spoilt ||
        (kind == PL_OBJECT_STAIRS && !worth.ends_well) ||
        (kind == PL_OBJECT_HIDDEN_ONE_UP && surveyor->one_up_column < column))
        return 0;
    for (int i = 1; i < shape->width; i++) {
        if (!has_room(surveyor->task, surveyor->survey, column + i))
            return 0;
    }
    return shape->width;
}

static gboolean ends_stream(const Surveyor *surveyor, const PlShape *shape, int column)
{
    guint8 record[PL_MAX_RECORD_SIZE];
    PlObject object = shape->object;

    object.column = column;
    pl_object_record_encode(surveyor->task->site->tables->catalogue, &object, record);
    return record[0] == PL_OBJECT_STREAM_END;
}

static void consider(Surveyor *surveyor, PlShapeId id, int column)
{
    PlShapes *shapes = surveyor->task->shapes;
    PlSurveyed *here = pl_survey_get(surveyor->survey, column);
    int width = measure_option(surveyor, id, column);

    if (width == 0)
        return;

    const PlShape *shape = pl_shapes_get(shapes, id);
    const PlImprint *imprint = pl_shapes_get_imprint(shapes, id, width - 1, column);
    if (is_outdone(&shape->object, imprint, here->wish) || ends_stream(surveyor, shape, column))
        return;

    PlLook look = pl_imprint_get_look(imprint, here->wish);
    int n_to_mend = shape->stretches ? 0 : weigh(surveyor, id, column, MAX_SPOILT).to_mend;
    PlOption option = { id, width - 1, n_to_mend, shape->stretches, look.right, look.near };
    if (here->options == NULL)
        here->options = g_array_new(FALSE, FALSE, sizeof(PlOption));
    g_array_append_val(here->options, option);
    if (shape->object.kind == PL_OBJECT_HIDDEN_ONE_UP) /* the game builds only the first */
        surveyor->one_up_column = column;
}

static void find_options(const PlTask *task, PlSurvey *survey)
{
    g_autoptr(GArray) ids = list_shapes(task, survey);
    Surveyor surveyor = { task, survey, ids, G_MAXINT };

    for (guint turn = 0; turn < task->n_slots; turn++) {
        if (task->under_way[turn] != NULL)
            note_given(&surveyor, &(PlGiven){ *task->under_way[turn], TRUE });
    }
    for (guint i = 0; i < task->given->len; i++)
        note_given(&surveyor, &g_array_index(task->given, PlGiven, i));
    for (int round = 0; round <= N_OVERDRAWS; round++) {
        for (int column = task->from; column < task->to; column++)
            note_overdraws(&surveyor, column);
    }
    for (int column = task->from; column < task->to; column++) {
        for (guint i = 0; i < ids->len; i++)
            consider(&surveyor, g_array_index(ids, PlShapeId, i), column);
    }
    /* Those that are only mostly right came too late to excuse others, but they do mend cells. */
    for (int column = task->from; column < task->to; column++) {
        const GArray *options = pl_survey_get(survey, column)->options;

        for (guint i = 0; options != NULL && i < options->len; i++) {
            const PlOption *option = &g_array_index(options, PlOption, i);

            note_rows(&surveyor, option->shape, column, option->left + 1);
            note_shares(&surveyor, option->shape, column, option->left + 1);
        }
    }
}

/* Looking ahead */

/* One record changes the floor and background, and another the foreground. */
static void allow_changes(PlSurveyed *column)
{
    PlCost by_ground[PL_N_GROUNDS], by_foreground[PL_N_FOREGROUNDS], least = PL_COST_NEVER;

    for (guint i = 0; i < PL_N_GROUNDS; i++)
        by_ground[i] = by_foreground[i % PL_N_FOREGROUNDS] = PL_COST_NEVER;
    for (guint id = 0; id < PL_N_SCENERIES; id++) {
        by_ground[id % PL_N_GROUNDS] = MIN(by_ground[id % PL_N_GROUNDS], column->ahead[id]);
        by_foreground[id / PL_N_GROUNDS] = MIN(by_foreground[id / PL_N_GROUNDS], column->ahead[id]);
        least = MIN(least, column->ahead[id]);
    }
    for (guint id = 0; id < PL_N_SCENERIES; id++) {
        PlCost with_one = MIN(by_ground[id % PL_N_GROUNDS], by_foreground[id / PL_N_GROUNDS]);
        PlCost changed = MIN(with_one + PL_COST_RECORD, least + 2 * PL_COST_RECORD);

        column->ahead_open[id] = MIN(column->ahead[id], changed);
    }
}

PlCost pl_surveyed_rate_at_best(const PlSurveyed *column, const PlTask *task, PlLook look)
{
    PlRows wrong = column->near & ~look.near;

    for (int row = 0; wrong >> row != 0; row++)
        look.right &= wrong >> row & 1 ? column->unharmed[row] : PL_ALL_ROWS;
    return pl_task_rate(task, column->wish, look.right | column->right, look.near | column->near);
}

/* Returns: the least for @column and those after it, if it has the scenery @id */
static PlCost estimate(const PlTask *task, const PlSurveyed *column, PlSceneryId id)
{
    PlLook look = column->looks[id];
    PlRows to_mend = column->right & ~look.right;
    int n_free = (int)task->n_slots - pl_surveyed_count_objects(column, to_mend);
    /* A change of scenery needs a slot too. */
    PlCost later = MIN(column->ahead[id], column->ahead_open[id] + (n_free <= 0) * task->near_cost);

    return pl_surveyed_rate_at_best(column, task, look) + pl_surveyed_sum_shares(column, to_mend) +
           MAX(-n_free, 0) * task->near_cost + later;
}

static void look_ahead(const PlTask *task, const PlSurvey *survey)
{
    for (int index = task->end - 1; index >= task->first; index--) {
        PlSurveyed *column = pl_survey_get(survey, index);
        const PlSurveyed *next = column + 1;

        pl_shapes_try_sceneries(task->shapes, index, column->wish, column->looks);
        for (guint id = 0; id < PL_N_SCENERIES; id++) {
            if (index + 1 == task->end)
                column->ahead[id] = task->joins && id != task->end_scenery ? PL_COST_FIRM : 0;
            else
                column->ahead[id] = estimate(task, next, id);
        }
        column->can_change |= !task->keeps_scenery && index >= task->from && index < task->to &&
                              has_room(task, survey, index);
        if (column->can_change)
            allow_changes(column);
        else
            memcpy(column->ahead_open, column->ahead, sizeof column->ahead);
    }
}

static void read_wish(const PlTask *task, const PlColumnWish *wish, PlSurveyed *column)
{
    const PlMetatiles *metatiles = task->site->tables->catalogue->metatiles;

    column->wish = wish;
    column->dirt = wish->near[metatiles->dirt];
    for (guint metatile = 0; metatile < PL_N_METATILES; metatile++) {
        if (wish->right[metatile] != 0 && pl_metatile_is_spared(metatiles, metatile))
            column->spared |= wish->right[metatile];
    }
}

PlSurvey *pl_survey_new(const PlTask *task)
{
    PlSurvey *survey = g_new0(PlSurvey, 1);

    survey->first = task->first;
    survey->end = task->end;
    survey->columns = g_new0(PlSurveyed, task->end - task->first);
    for (guint metatile = 0; metatile < PL_N_METATILES; metatile++)
        survey->anything.right[metatile] = survey->anything.near[metatile] = PL_ALL_ROWS;
    for (int column = task->first; column < task->end; column++)
        read_wish(task, get_wish(task, survey, column), pl_survey_get(survey, column));
    find_options(task, survey);
    look_ahead(task, survey);
    return survey;
}

void pl_survey_free(PlSurvey *survey)
{
    for (int column = survey->first; column < survey->end; column++)
        g_clear_pointer(&pl_survey_get(survey, column)->options, g_array_unref);
    g_free(survey->columns);
    g_free(survey);
}
