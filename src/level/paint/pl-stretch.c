#include "level/paint/pl-stretch.h"

/* A change of floor may have to wait for a free slot, or come early to find one. */
#define MARGIN 2
/* Beside a slot for each painted row: one to mend what is drawn over, and one for a change. */
#define SPARE_SLOTS 2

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

/* In a dense area the slots may never all be free. So the stretch starts with the objects that are
 * under way, and ends soon after the last that can change. The builder judges what comes after. */
static void cut_stretch(PlTask *task, const PlTrial *before)
{
    const PlGrid *grid = before->grid;
    int free_from[PL_WIDE_SLOTS] = { 0 };

    task->first = task->from;
    task->end = MIN(task->end, task->to + PL_MAX_SHAPE_WIDTH);
    for (guint i = 0; i < grid->n_records; i++) {
        const PlObject *object = pl_trial_get_built(before, i);
        guint turn = 0;

        if (object == NULL || object->column >= task->first)
            continue;
        while (turn < PL_WIDE_SLOTS - 1 && free_from[turn] > object->column)
            turn++;
        free_from[turn] = grid->outcomes[i].last_column + 1;
        task->under_way[turn] = free_from[turn] > task->first ? object : NULL;
    }
}

/* The search is slower with each slot, so it gets only those that can be of use. */
static guint count_wide_slots(const PlTask *task, const PlTrial *before, const PlIntent *intent)
{
    int n_used = 0, n_painted = 0;

    for (int turn = 0; turn < PL_WIDE_SLOTS; turn++)
        n_used = task->under_way[turn] != NULL ? turn + 1 : n_used;
    for (int column = task->first; column < task->end; column++)
        n_used = MAX(n_used, before->grid->columns[column].slots_used);
    for (int column = intent->from; column < intent->to; column++)
        n_painted = MAX(n_painted, pl_rows_count(intent->painted[column]));
    return MIN(n_used + n_painted + SPARE_SLOTS, PL_WIDE_SLOTS);
}

void pl_task_set_stretch(PlTask *task, const PlTrial *before, const PlIntent *intent)
{
    find_window(task, before, intent);
    find_stretch(task, before);
    task->n_slots = task->site->tables->n_slots;
    if (task->site->is_wide) {
        cut_stretch(task, before);
        task->n_slots = count_wide_slots(task, before, intent);
    }
    list_given(task, before, intent);
    allow_starts(task, before, intent);
    task->end_scenery = pl_grid_get_scenery_id(before->grid, task->end);
}
