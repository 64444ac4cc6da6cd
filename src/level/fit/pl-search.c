#include "level/fit/pl-search.h"

#include "level/fit/pl-column-search.h"

/* A cell that is missed may be the fault of a choice made while its objects were under way. So this
 * many columns before it are searched once more, and wider. */
#define WIDE_REACH 20

static const PlAttempt *get_kept(const PlColumnSearch *search, guint index)
{
    return &g_array_index(search->kept, PlAttempt, index);
}

/* Searching */

/* Returns: whether the column after @before has lost a cell that the survey had hoped for */
static gboolean is_setback(const PlColumnSearch *search, const PlBookmark *before)
{
    PlCost loss =
        get_kept(search, search->at.last_kept)->score - get_kept(search, before->last_kept)->score;

    return before->column > search->task->first && loss >= PL_COST_NEAR - PL_COST_RECORD;
}

/* Returns: whether the columns to come still have half their share */
static gboolean has_effort_to_spare(const PlColumnSearch *search)
{
    const PlTask *task = search->task;

    return search->effort >
           task->effort / 2 / (task->end - task->first) * (task->end - search->at.column);
}

static void search_stretch(PlColumnSearch *search)
{
    const PlTask *task = search->task;
    g_autofree PlBookmark *bookmarks = g_new(PlBookmark, task->end - task->first);
    int wide_end = task->first;

    while (search->at.column < task->end) {
        PlBookmark before = search->at;
        gboolean is_wide = before.column < wide_end;

        bookmarks[before.column - task->first] = before;
        pl_column_search_run(search, is_wide);
        if (!is_wide && is_setback(search, &before) && has_effort_to_spare(search)) {
            search->at = bookmarks[MAX(before.column - WIDE_REACH, wide_end) - task->first];
            wide_end = before.column + 1;
        }
    }
}

/* From the best attempt to its objects */

/* Returns: (transfer full): the best attempt as it was in each column, after the one before all */
static const PlAttempt **trace_back(const PlColumnSearch *search)
{
    int n_columns = search->task->end - search->task->first;
    const PlAttempt **path = g_new(const PlAttempt *, n_columns + 1);
    guint best = search->at.last_kept;
    PlCost least = PL_COST_NEVER;

    g_assert(n_columns > 0);
    for (guint i = search->at.last_kept; i < search->at.n_kept; i++) {
        PlCost cost = pl_column_search_rate_end(search, get_kept(search, i));

        if (cost < least) {
            least = cost;
            best = i;
        }
    }
    for (int i = n_columns; i >= 0; best = path[i--]->parent)
        path[i] = get_kept(search, best);
    return path;
}

/* @path starts with the attempt of @column. */
static PlObject make_object(const PlTask *task, const PlAttempt **path, int column, guint slot)
{
    PlObject object = pl_shapes_get(task->shapes, path[0]->slots[slot].shape)->object;

    object.column = column;
    if (path[0]->slots[slot].stretches) {
        object.length = 1;
        while (column + object.length < task->end &&
               ((path[object.length]->busy & ~path[object.length]->begun) >> slot & 1))
            object.length++;
    }
    return object;
}

static void list_objects(const PlTask *task, const PlAttempt **path, GArray *objects)
{
    guint first_given = 0;

    for (int column = task->first; column < task->end; column++, path++) {
        int taken = -1;

        while (first_given < task->given->len &&
               g_array_index(task->given, PlGiven, first_given).object.column < column)
            first_given++;
        for (guint slot = task->n_slots; slot-- > 0;) {
            if ((path[0]->begun & path[0]->given) >> slot & 1) {
                taken = g_bit_nth_lsf(path[0]->taken, taken);
                g_array_append_val(objects,
                                   g_array_index(task->given, PlGiven, first_given + taken).object);
            } else if (path[0]->begun >> slot & 1) {
                PlObject object = make_object(task, path, column, slot);

                g_array_append_val(objects, object);
            }
        }
    }
}

PlPlan *pl_search(const PlTask *task, const PlSurvey *survey)
{
    g_auto(PlColumnSearch) search;
    PlPlan *plan = g_new(PlPlan, 1);

    pl_column_search_init(&search, task, survey);
    search_stretch(&search);

    g_autofree const PlAttempt **path = trace_back(&search);
    *plan = (PlPlan){ g_array_new(FALSE, FALSE, sizeof(PlObject)), path[0]->next_scenery };
    list_objects(task, path + 1, plan->objects);
    return plan;
}

void pl_plan_free(PlPlan *plan)
{
    g_array_unref(plan->objects);
    g_free(plan);
}
