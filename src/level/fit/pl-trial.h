/* pl-trial.h: an area as the builder makes it. The search only proposes; this is what counts. */
#pragma once

#include "level/fit/pl-search.h"
#include "level/format/pl-stream.h"

typedef struct {
    PlArea *area;
    PlStream *stream;
    PlGrid *grid;
    GHashTable
        *records; /* by the id of each object but the tiles: the index of its record, plus 1 */
    PlObject **objects; /* by the index of each such record */
} PlTrial;

/** Returns: (transfer full): a copy of @area that has the abilities of the game at @site */
PlArea *pl_site_adopt(const PlSite *site, const PlArea *area);

/** Returns: (transfer full): @area, to which it holds a reference, built for @n_columns or more:
 * as far as all its objects reach */
PlTrial *pl_trial_new(const PlSite *site, const PlArea *area, guint n_columns);

/** Returns: (transfer full): @area with the objects of @plan for the given ones of @task */
PlTrial *pl_trial_new_for_plan(const PlTask *task, const PlPlan *plan, const PlArea *area,
                               guint n_columns);

void pl_trial_free(PlTrial *trial);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlTrial, pl_trial_free)

/** Returns: (nullable): the object of a record; %NULL for a page skip, a tile or a layer */
PlObject *pl_trial_get_object(const PlTrial *trial, PlWriter writer);

/** Returns: (nullable): the same if the game builds it */
const PlObject *pl_trial_get_built(const PlTrial *trial, guint record);

/** Returns: whether the game builds the object with this id */
gboolean pl_trial_builds(const PlTrial *trial, PlId id);

/** Returns: a bit for each page that has an object's record */
guint64 pl_trial_find_pages(const PlTrial *trial);

static inline const PlCell *pl_trial_get_cell(const PlTrial *trial, int column, int row)
{
    return &trial->grid->columns[column].cells[row];
}

static inline int pl_trial_get_size(const PlTrial *trial)
{
    return (int)g_bytes_get_size(trial->stream->bytes);
}

/** Fills @reasons with why each cell of @column would be missed, as far as @survey can tell. */
void pl_task_explain_column(const PlTask *task, const PlSurvey *survey, int column,
                            PlMarkReason reasons[PL_ROWS]);

/** Returns: (transfer full): the way from @before to @after, with no marks yet */
PlFit *pl_fit_new(const PlTrial *before, const PlTrial *after);
