/* pl-fix.h: going to a problem, and mending it where the remedy is clear. */
#pragma once

#include "edit/check/pl-problem.h"
#include "edit/document/pl-workspace.h"

/** Shows the problem's area, and selects and reveals its spot. */
void pl_problem_show(const PlProblem *problem, PlWorkspace *workspace);

/** Returns: (transfer full) (nullable): what the fix does, for a button; %NULL if there is none */
char *pl_problem_describe_fix(const PlProblem *problem);

/** Returns: @problem, with its message borrowed, and the fix that does without Expand, or none */
PlProblem pl_problem_with_other_fix(const PlProblem *problem);

/** Applies the fix as one undo step. @problem must be one of the document's game as it is now. */
gboolean pl_problem_fix(const PlProblem *problem, PlDocument *document, GError **error);
