#include "level/fit/pl-stroke.h"

#include "level/fit/pl-intent.h"

/* A change of floor may have to wait for a free slot, or come early to find one. */
#define MARGIN 2
/* About a third of a frame. */
#define EFFORT 60000

void pl_stroke_add(PlStroke *stroke, const PlRect *rect)
{
    int end = MIN(rect->column + rect->width, PL_MAX_COLUMNS);

    for (int row = MAX(rect->row, 0); row < MIN(rect->row + rect->height, PL_ROWS); row++) {
        for (int column = MAX(rect->column, 0); column < end; column++)
            stroke->cells[column] |= 1U << row;
    }
}

int pl_stroke_find_end(const PlStroke *stroke)
{
    int end = PL_MAX_COLUMNS;

    while (end > 0 && stroke->cells[end - 1] == 0)
        end--;
    return end;
}

/* Setting the task */

/* New objects start among the painted columns, and those of the objects that are touched or run
 * through them: what must be drawn under one of those has to take its slot first. */
static void find_window(PlTask *task, const PlTrial *before, const PlIntent *intent)
{
    int last_page = 0; /* with a record, left of the stroke */

    task->from = intent->from;
    task->to = intent->to;
    for (guint i = 0; i < before->grid->n_records; i++) {
        const PlOutcome *outcome = &before->grid->outcomes[i];

        if (outcome->fate == PL_FATE_BUILT && outcome->first_column < intent->from)
            last_page = outcome->first_column / PL_PAGE_COLUMNS;
        if (intent->touched[i] ||
            (outcome->fate == PL_FATE_BUILT && outcome->first_column < intent->to &&
             outcome->last_column >= intent->from)) {
            task->from = MIN(task->from, outcome->first_column);
            task->to = MAX(task->to, outcome->last_column + 1);
        }
    }
    task->from = MAX(task->from - MARGIN, 0);
    task->to = MIN(task->to + MARGIN, PL_MAX_COLUMNS);
    /* Past the reach of page skips, each page on the way needs a record. */
    task->from = MIN(task->from, MAX(last_page + 1, PL_OBJECT_SKIP_PAGES) * PL_PAGE_COLUMNS);
}

/* The slots are all free at both ends of the stretch, so nothing outside it can change. */
static void find_stretch(PlTask *task, const PlTrial *before)
{
    const PlGrid *grid = before->grid;

    task->first = task->from;
    task->end = task->to;
    for (guint i = grid->n_records; i-- > 0;) {
        if (grid->outcomes[i].fate == PL_FATE_BUILT && grid->outcomes[i].last_column >= task->first)
            task->first = MIN(task->first, grid->outcomes[i].first_column);
    }
    for (guint i = 0; i < grid->n_records; i++) {
        if (grid->outcomes[i].fate == PL_FATE_BUILT && grid->outcomes[i].first_column < task->end)
            task->end = MAX(task->end, grid->outcomes[i].last_column + 1);
    }
    task->end = MIN(task->end, (int)grid->n_columns - 1);
}

static void list_given(PlTask *task, const PlTrial *before, const PlIntent *intent)
{
    for (guint i = 0; i < before->grid->n_records; i++) {
        const PlObject *object = pl_trial_get_built(before, i);

        if (object == NULL)
            continue;
        if (object->column < task->first) {
            task->page_before = object->column / PL_PAGE_COLUMNS;
        } else if (object->column < task->end) {
            PlGiven given = { *object, !intent->touched[i] };
            g_array_append_val(task->given, given);
        } else if (task->page_after < 0) {
            task->page_after = object->column / PL_PAGE_COLUMNS;
        }
    }
}

/* Only the header can change the floor of column 0. */
static void allow_starts(PlTask *task, const PlTrial *before, const PlIntent *intent)
{
    g_autoptr(PlArea) probe = pl_area_copy(before->area);
    PlSceneryId now = pl_grid_get_scenery_id(before->grid, task->first);
    gboolean has_colours = probe->header.foreground >= PL_COLOURS_NIGHT;

    for (guint id = 0; id < PL_N_SCENERIES; id++) {
        PlScenery scenery = pl_scenery_from_id(id);

        probe->header.floor = scenery.floor;
        task->start_costs[id] = intent->from == 0 &&
                                        scenery.background == probe->header.background &&
                                        !(has_colours && scenery.foreground != 0) &&
                                        pl_header_explain_unencoded(probe) == NULL
                                    ? PL_COST_RECORD / 4
                                    : PL_COST_NEVER;
    }
    task->start_costs[now] = 0;
}

/* A page that has no record now is not this stroke's to mend. */
static guint64 find_pages_with_records(const PlTrial *trial)
{
    guint64 pages = 0;

    for (guint i = 0; i < trial->grid->n_records; i++) {
        const PlObject *object = pl_trial_get_object(trial, (PlWriter)i);

        if (object != NULL && object->column < PL_MAX_COLUMNS)
            pages |= G_GUINT64_CONSTANT(1) << (object->column / PL_PAGE_COLUMNS);
    }
    return pages;
}

/* Judging the answer */

static gboolean loses_records(const PlTrial *trial)
{
    for (guint i = 0; i < trial->grid->n_records; i++) {
        if (trial->grid->outcomes[i].fate == PL_FATE_LOST)
            return TRUE;
    }
    return FALSE;
}

static gboolean is_built(const PlTrial *trial, PlId id)
{
    int record = pl_stream_find_item(trial->stream, id);

    return record >= 0 && pl_trial_get_built(trial, record) != NULL;
}

/* Returns: whether the game builds all that is new, and just the same of what was not touched */
static gboolean keeps_objects(const PlTrial *before, const PlTrial *after, const PlIntent *intent)
{
    for (guint i = 0; i < before->grid->n_records; i++) {
        const PlObject *object = pl_trial_get_object(before, (PlWriter)i);

        if (object != NULL && !intent->touched[i] &&
            is_built(after, object->id) != (pl_trial_get_built(before, i) != NULL))
            return FALSE;
    }
    for (guint i = 0; i < after->area->objects->len; i++) {
        PlId id = pl_area_object(after->area, i)->id;

        if (id > before->area->last_item_id && !is_built(after, id))
            return FALSE;
    }
    return TRUE;
}

static gboolean keeps_cells(const PlTrial *after, const PlWishes *wishes)
{
    for (int column = 0; column < (int)wishes->n_columns; column++) {
        for (int row = 0; row < PL_ROWS; row++) {
            guint8 metatile = pl_trial_get_cell(after, column, row)->metatile;

            if ((wishes->columns[column].firm & ~wishes->columns[column].near[metatile]) >> row & 1)
                return FALSE;
        }
    }
    return TRUE;
}

/* Returns: whether @after paints a cell; merely tidying the objects nearby is not what was asked */
static gboolean paints_something(const PlTrial *before, const PlTrial *after,
                                 const PlIntent *intent)
{
    for (int column = intent->from; column < intent->to; column++) {
        for (int row = 0; row < PL_ROWS; row++) {
            if (pl_intent_paints(intent, column, row) &&
                pl_trial_get_cell(before, column, row)->metatile !=
                    pl_trial_get_cell(after, column, row)->metatile)
                return TRUE;
        }
    }
    return FALSE;
}

typedef struct {
    const PlTask *task;
    const PlSurvey *survey;
    const PlIntent *intent;
    const PlTrial *before, *after;
    int refusal; /* the PlMarkReason for which the whole stroke is refused, or -1 */
} Verdict;

static PlMarkReason explain_miss(const Verdict *verdict, int column, int row)
{
    PlWriter writer = pl_trial_get_cell(verdict->after, column, row)->writer;
    const PlObject *object = pl_trial_get_object(verdict->after, writer);
    PlMarkReason reasons[PL_ROWS];

    if (verdict->refusal >= 0)
        return verdict->refusal;
    pl_task_explain_column(verdict->task, verdict->survey, column, reasons);
    if (reasons[row] != PL_MARK_NO_SUCH_TILE && object != NULL &&
        verdict->after->grid->columns[column].slots_used < verdict->after->grid->n_slots &&
        !pl_kinds_have(pl_kinds_that_only_draw(PL_AREA_OVERWORLD, PL_STYLE_TREES), object->kind))
        return PL_MARK_TAKEN;
    return reasons[row];
}

static gboolean is_floor(const PlTrial *trial, int column, int row)
{
    return pl_trial_get_cell(trial, column, row)->writer == PL_WRITER_FLOOR;
}

static int judge_unpainted(const Verdict *verdict, int column, int row)
{
    const PlTrial *after = verdict->after;

    if (pl_trial_get_cell(after, column, row)->metatile ==
        pl_trial_get_cell(verdict->before, column, row)->metatile)
        return -1;
    return row == 0 && is_floor(after, column, 0) && !is_floor(after, column, 1) ? PL_MARK_CEILING
                                                                                 : PL_MARK_FOLLOWS;
}

/* Returns: the PlMarkReason of a cell, or -1 */
static int judge_cell(const Verdict *verdict, int column, int row)
{
    const PlIntent *intent = verdict->intent;
    guint8 metatile = pl_trial_get_cell(verdict->after, column, row)->metatile;
    PlGrade grade = pl_wishes_grade(intent->wishes, column, row, metatile);

    if (column < PL_MAX_COLUMNS && (intent->taken[column] >> row & 1))
        return PL_MARK_TAKEN;
    if (!pl_intent_paints(intent, column, row))
        return judge_unpainted(verdict, column, row);
    if (grade == PL_GRADE_WRONG)
        return (int)explain_miss(verdict, column, row);
    return grade == PL_GRADE_NEAR ? PL_MARK_STAND_IN : -1;
}

static PlFit *pronounce(const Verdict *verdict)
{
    PlFit *fit = pl_fit_new(verdict->before, verdict->after);

    for (int column = 0; column < (int)verdict->intent->wishes->n_columns; column++) {
        for (int row = 0; row < PL_ROWS; row++) {
            int reason = judge_cell(verdict, column, row);
            PlMark mark = { column, row, reason };

            if (reason >= 0)
                g_array_append_val(fit->marks, mark);
        }
    }
    return fit;
}

static void judge(Verdict *verdict, const PlTrial *after)
{
    const PlTrial *before = verdict->before;

    if (after->stream->excess > before->stream->excess)
        verdict->refusal = PL_MARK_AREA_FULL;
    else if (!keeps_cells(after, verdict->intent->wishes) ||
             !keeps_objects(before, after, verdict->intent))
        verdict->refusal = loses_records(before) ? PL_MARK_LOST : PL_MARK_NO_SLOT;
    else if (paints_something(before, after, verdict->intent))
        verdict->after = after;
}

PlFit *pl_fit_stroke(const PlSite *site, const PlArea *area, const PlStroke *stroke)
{
    g_return_val_if_fail(stroke->material < PL_N_MATERIALS, NULL);

    g_autoptr(PlTrial) before =
        pl_trial_new(site, area, pl_stroke_find_end(stroke) + 3 * PL_PAGE_COLUMNS);
    g_autoptr(PlIntent) intent = pl_intent_new(site, before, stroke);
    Verdict verdict = { .intent = intent, .before = before, .after = before, .refusal = -1 };

    if (intent->from == intent->to)
        return pronounce(&verdict);

    PlSite here = *site;
    g_autoptr(PlShapes) shapes =
        pl_shapes_new(site, pl_header_in_context(&area->header, &site->context).style);
    g_autoptr(GArray) given = g_array_new(FALSE, FALSE, sizeof(PlGiven));
    PlTask task = { &here,
                    shapes,
                    intent->wishes,
                    area->loops,
                    .given = given,
                    .kinds = intent->kinds,
                    .page_after = -1,
                    .joins = TRUE,
                    .is_safe_as_given = TRUE,
                    .effort = EFFORT,
                    .near_cost = PL_COST_NEAR,
                    .crossing_cost = PL_COST_CROSSING };

    here.entry_pages &= find_pages_with_records(before);
    find_window(&task, before, intent);
    find_stretch(&task, before);
    list_given(&task, before, intent);
    allow_starts(&task, before, intent);
    task.end_scenery = pl_grid_get_scenery_id(before->grid, task.end);

    g_autoptr(PlSurvey) survey = pl_survey_new(&task);
    g_autoptr(PlPlan) plan = pl_search(&task, survey);
    g_autoptr(PlTrial) after = pl_trial_new_for_plan(&task, plan, area, before->grid->n_columns);

    verdict.task = &task;
    verdict.survey = survey;
    judge(&verdict, after);
    return pronounce(&verdict);
}
