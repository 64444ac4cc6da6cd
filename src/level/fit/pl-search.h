/* pl-search.h: finding the records for a task.
 *
 * The search builds columns as the game does, slot by slot, but for many streams at once. It keeps
 * the cheapest, so its answer is nearly always the shortest, and is not proved to be.
 */
#pragma once

#include "level/fit/pl-survey.h"

typedef struct {
    GArray *objects; /* PlObject, in the order of the stream; the new ones have no id */
    PlSceneryId start_scenery;
} PlPlan;

/** Returns: (transfer full): the best that was found */
PlPlan *pl_search(const PlTask *task, const PlSurvey *survey);
void pl_plan_free(PlPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlPlan, pl_plan_free)
