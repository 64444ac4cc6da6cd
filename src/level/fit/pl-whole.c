#include "level/fit/pl-whole.h"

#include "level/fit/pl-thinning.h"

/* About a fifth of a second. */
#define EFFORT 2500000
/* Where the area is too full, a stand-in that saves records is welcome. */
#define COST_NEAR_IF_FULL (PL_COST_RECORD / 8)

/* Setting the task */

static guint count_wished(const PlWishes *wishes, const guint8 *metatiles, guint n_metatiles)
{
    guint count = 0;

    for (guint column = 0; column < wishes->n_columns; column++) {
        for (guint i = 0; i < n_metatiles; i++)
            count += pl_rows_count(wishes->columns[column].right[metatiles[i]]);
    }
    return count;
}

static PlStyle choose_style(const PlSite *site, const PlArea *area, const PlWishes *wishes)
{
    const PlMetatiles *all = site->tables->catalogue->metatiles;
    const guint8 parts[][3] = {
        [PL_STYLE_TREES] = { all->tree.left, all->tree.middle, all->tree.right },
        [PL_STYLE_MUSHROOMS] = { all->mushroom.left, all->mushroom.middle, all->mushroom.right },
        [PL_STYLE_CANNONS] = { all->cannon_barrel, all->cannon_neck, all->cannon_base },
    };
    PlStyle best = pl_header_in_context(&area->header, &site->context).style;

    for (PlStyle style = 0; best != PL_STYLE_CLOUD && style < G_N_ELEMENTS(parts); style++) {
        if (count_wished(wishes, parts[style], G_N_ELEMENTS(*parts)) >
            count_wished(wishes, parts[best], G_N_ELEMENTS(*parts)))
            best = style;
    }
    return best;
}

/* One field holds the foreground or the colours, and in some games a header can end the stream. */
static void allow_starts(PlTask *task, const PlArea *area)
{
    g_autoptr(PlArea) probe = pl_area_copy(area);
    gboolean has_colours = area->header.foreground >= PL_COLOURS_NIGHT;

    for (guint id = 0; id < PL_N_SCENERIES; id++) {
        PlScenery scenery = pl_scenery_from_id(id);

        probe->header.floor = scenery.floor;
        probe->header.background = scenery.background;
        probe->header.foreground = has_colours ? area->header.foreground : scenery.foreground;
        if ((has_colours && scenery.foreground != PL_FOREGROUND_NONE) ||
            pl_header_explain_unencoded(probe) != NULL)
            task->start_costs[id] = PL_COST_NEVER;
        else /* of equal headers, the one that is most like the old */
            task->start_costs[id] = (scenery.floor != area->header.floor) +
                                    (scenery.background != area->header.background) +
                                    (probe->header.foreground != area->header.foreground);
    }
}

static PlTask begin_task(const PlSite *site, const PlArea *area, const PlWishes *wishes,
                         PlShapes *shapes, GArray *given)
{
    int last = given->len > 0 ? g_array_index(given, PlGiven, given->len - 1).object.column : 0;

    return (PlTask){
        .site = site,
        .shapes = shapes,
        .wishes = wishes,
        .loops = area->loops,
        .end = MAX((int)wishes->n_columns, last + 1),
        .to = MIN((int)wishes->n_columns, PL_MAX_COLUMNS),
        .given = given,
        .kinds = G_MAXUINT64,
        .page_after = -1,
        .effort = EFFORT,
        .near_cost = PL_COST_NEAR,
        .crossing_cost = PL_COST_CROSSING,
    };
}

static int compare_given(gconstpointer a, gconstpointer b)
{
    return ((const PlGiven *)a)->object.column - ((const PlGiven *)b)->object.column;
}

static guint count_in_column(const GArray *given, int column)
{
    guint count = 0;

    for (guint i = 0; i < given->len; i++)
        count += g_array_index(given, PlGiven, i).object.column == column;
    return count;
}

/* A command that the game loses now is given too, since a slot may come free. Leaves in @area
 * only its commands. Returns: (transfer full): the PlGivens */
static GArray *sort_out(const PlSite *site, const PlTrial *before, PlArea *area)
{
    GArray *given = g_array_new(FALSE, FALSE, sizeof(PlGiven));
    g_autoptr(GArray) lost = g_array_new(FALSE, FALSE, sizeof(PlGiven));

    for (guint i = 0; i < before->stream->records->len; i++) {
        const PlObject *object = pl_trial_get_object(before, (PlWriter)i);

        if (object != NULL) {
            PlGiven one = { *object, pl_object_commands(object) };
            g_array_append_val(pl_trial_get_built(before, i) != NULL ? given : lost, one);
        }
    }
    for (guint i = 0; i < lost->len; i++) {
        const PlGiven *one = &g_array_index(lost, PlGiven, i);

        if (one->stays && count_in_column(given, one->object.column) < 2 * site->tables->n_slots)
            g_array_append_vals(given, one, 1);
    }
    g_array_sort(given, compare_given);
    for (guint i = area->objects->len; i-- > 0;) {
        if (!pl_object_commands(pl_area_object(area, i)))
            g_array_remove_index(area->objects, i);
    }
    g_clear_pointer(&area->object_source, g_bytes_unref);
    return given;
}

/* Solving and judging */

static PlTrial *solve(const PlTask *task, const PlSurvey *survey, const PlArea *area)
{
    g_autoptr(PlPlan) plan = pl_search(task, survey);

    return pl_trial_new_for_plan(task, plan, area, task->end);
}

static PlTrial *solve_thriftily(const PlTask *task, const PlArea *area)
{
    PlTask thrifty = *task;

    thrifty.effort /= 4;
    thrifty.near_cost = COST_NEAR_IF_FULL;

    g_autoptr(PlSurvey) survey = pl_survey_new(&thrifty);
    return solve(&thrifty, survey, area);
}

static PlGrade grade_cell(const PlTask *task, const PlTrial *trial, int column, int row)
{
    return pl_wishes_grade(task->wishes, column, row,
                           pl_trial_get_cell(trial, column, row)->metatile);
}

static PlCost rate_trial(const PlTask *task, const PlTrial *trial)
{
    PlCost cost = trial->stream->used * PL_COST_RECORD + trial->stream->excess * PL_COST_FIRM;

    for (int column = 0; column < (int)task->wishes->n_columns; column++) {
        for (int row = 0; row < PL_ROWS; row++)
            cost += pl_task_rate_cell(task, column, row,
                                      pl_trial_get_cell(trial, column, row)->metatile);
    }
    return cost;
}

/* Takes both. Returns: (transfer full): the better, or the first if neither is */
static PlTrial *choose(const PlTask *task, PlTrial *first, PlTrial *second)
{
    gboolean second_wins = rate_trial(task, second) < rate_trial(task, first);

    pl_trial_free(second_wins ? first : second);
    return second_wins ? second : first;
}

/* @unlimited is what could be drawn if the area held any number of objects. */
static void mark_column(const PlTask *task, const PlSurvey *survey, const PlTrial *unlimited,
                        const PlTrial *best, int column, GArray *marks)
{
    PlMarkReason reasons[PL_ROWS];
    gboolean is_explained = FALSE;

    for (int row = 0; row < PL_ROWS; row++) {
        PlGrade grade = grade_cell(task, best, column, row);
        PlMark mark = { column, row, PL_MARK_STAND_IN };

        if (grade == PL_GRADE_WRONG && grade_cell(task, unlimited, column, row) > grade) {
            mark.reason = PL_MARK_AREA_FULL;
        } else if (grade == PL_GRADE_WRONG) {
            if (!is_explained)
                pl_task_explain_column(task, survey, column, reasons);
            is_explained = TRUE;
            mark.reason = reasons[row];
        }
        if (grade != PL_GRADE_RIGHT)
            g_array_append_val(marks, mark);
    }
}

/* Where the header must hold a foreground, a record takes over its colours. */
static void keep_colours(GArray *given, PlArea *area)
{
    PlGiven colours = { pl_object_make(PL_OBJECT_FOREGROUND_CHANGE, 0, 0), TRUE };

    colours.object.id = ++area->last_item_id;
    colours.object.foreground = area->header.foreground;
    area->header.foreground = PL_FOREGROUND_NONE;
    g_array_prepend_val(given, colours);
}

static gboolean needs_foreground(const PlTask *task, const PlSurvey *survey)
{
    const PlSurveyed *first = pl_survey_get(survey, 0);
    PlCost least[2] = { PL_COST_NEVER, PL_COST_NEVER };

    for (guint id = 0; id < PL_N_SCENERIES; id++) {
        PlCost *cost = &least[id >= PL_N_GROUNDS];
        PlLook look = first->looks[id];

        *cost = MIN(*cost, pl_task_rate(task, first->wish, look.right | first->right,
                                        look.near | first->near));
    }
    return least[TRUE] < least[FALSE];
}

PlFit *pl_fit_whole(const PlSite *site, const PlArea *area, const PlWishes *wishes)
{
    g_return_val_if_fail(wishes->n_columns > 0, NULL);

    g_autoptr(PlTrial) before = pl_trial_new(site, area, wishes->n_columns);
    g_autoptr(PlArea) bare = pl_area_copy(area);
    g_autoptr(GArray) given = sort_out(site, before, bare);

    bare->header.style = choose_style(site, area, wishes);

    g_autoptr(PlShapes) shapes = pl_shapes_new(site, bare->header.style);
    PlTask task = begin_task(site, bare, wishes, shapes, given);
    g_autoptr(PlSurvey) survey = pl_survey_new(&task);

    if (bare->header.foreground >= PL_COLOURS_NIGHT && needs_foreground(&task, survey))
        keep_colours(given, bare);
    allow_starts(&task, bare);

    g_autoptr(PlTrial) unlimited = solve(&task, survey, bare);
    g_autoptr(PlTrial) best = pl_thin_out(&task, pl_trial_new(site, unlimited->area, task.end));
    if (unlimited->stream->excess > 0)
        best = choose(&task, best, pl_thin_out(&task, solve_thriftily(&task, bare)));
    if (area->header.style == bare->header.style)
        best = choose(&task, best, pl_trial_new(site, area, task.end));

    PlFit *fit = pl_fit_new(before, best);
    for (int column = 0; column < (int)wishes->n_columns; column++)
        mark_column(&task, survey, unlimited, best, column, fit->marks);
    return fit;
}

/* Shortening */

static gboolean crosses_entry(const PlSite *site, const PlOutcome *outcome)
{
    int page = outcome->last_column / PL_PAGE_COLUMNS;

    return page > outcome->first_column / PL_PAGE_COLUMNS && pl_site_is_entered(site, page);
}

/* Returns: (transfer full) (nullable): the PlGivens, unless more than drawing is lost */
static GArray *list_for_shortening(const PlSite *site, const PlTrial *before, PlKinds plain)
{
    g_autoptr(GArray) given = g_array_new(FALSE, FALSE, sizeof(PlGiven));

    for (guint i = 0; i < before->stream->records->len; i++) {
        const PlObject *object = pl_trial_get_object(before, (PlWriter)i);

        if (object == NULL)
            continue;

        PlGiven one = { *object,
                        pl_object_commands(object) || !pl_kinds_have(plain, object->kind) };
        if (pl_trial_get_built(before, i) != NULL) {
            one.stays |= crosses_entry(site, &before->grid->outcomes[i]);
            g_array_append_val(given, one);
        } else if (one.stays) {
            return NULL;
        }
    }
    return g_steal_pointer(&given);
}

PlArea *pl_fit_shorter(const PlSite *site, const PlArea *area)
{
    g_autoptr(PlTrial) before = pl_trial_new(site, area, 0);
    PlStyle style = pl_header_in_context(&area->header, &site->context).style;
    PlKinds plain = pl_kinds_that_only_draw(site->context.type, style);
    g_autoptr(GArray) given = list_for_shortening(site, before, plain);

    if (given == NULL || before->stream->unencoded->len > 0)
        return pl_area_copy(area);

    g_autoptr(PlArea) bare = pl_area_copy(area);
    g_autoptr(PlWishes) wishes = pl_wishes_new_for_grid(before->grid);
    g_autoptr(PlShapes) shapes = pl_shapes_new(site, style);
    PlTask task = begin_task(site, area, wishes, shapes, given);

    for (guint i = 0; i < before->stream->records->len; i++) {
        if (pl_trial_get_built(before, i) == NULL)
            pl_area_remove(bare, g_array_index(before->stream->records, PlRecord, i).item);
    }
    g_clear_pointer(&bare->object_source, g_bytes_unref);
    task.kinds = plain;
    task.crossing_cost = PL_COST_MISS;
    task.joins = TRUE;
    task.end_scenery = pl_grid_get_scenery_id(before->grid, (int)before->grid->n_columns - 1);
    allow_starts(&task, bare);

    g_autoptr(PlSurvey) survey = pl_survey_new(&task);
    g_autoptr(PlTrial) after = solve(&task, survey, bare);
    gboolean is_better = pl_trial_get_size(after) < pl_trial_get_size(before) &&
                         pl_grid_count_differences(before->grid, after->grid) == 0;
    return pl_area_copy(is_better ? after->area : area);
}
