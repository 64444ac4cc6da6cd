/* pl-baseline.h: the problems that a game had before, by which to tell those that edits brought in.
 *
 * A problem stays an old one when its thing is moved, and for as long as it gets no worse. Each old
 * problem accounts for only one. Nothing is remembered between two questions, so undo needs no
 * care.
 */
#pragma once

#include "edit/check/pl-problem.h"

typedef struct PlBaseline PlBaseline;

/** Returns: (transfer full): a baseline with a copy of @game, and a reference to its @problems */
PlBaseline *pl_baseline_new(const PlGame *game, GArray *problems);
void pl_baseline_free(PlBaseline *baseline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlBaseline, pl_baseline_free)

/** Copies each of the @problems of @game to either @fresh or @old, in their order. */
void pl_baseline_divide(const PlBaseline *baseline, const PlGame *game, const GArray *problems,
                        GArray *fresh, GArray *old);
