/* pl-new-errors.h: the errors that edits have brought into a game, as against those it came with.
 */
#pragma once

#include "edit/check/pl-problem.h"

/**
 * pl_new_errors_find:
 * @problems: those of @game
 * @before: the ROM to compare with. If that is no game, every error is new.
 *
 * Returns: (transfer full): the PlProblems that are errors, and that @before does not have
 */
GArray *pl_new_errors_find(const PlGame *game, const GArray *problems, PlRom *before);

/** Returns: (transfer full): a line for each of the first few @errors, and one for the rest */
GStrv pl_new_errors_describe(const PlGame *game, const GArray *errors);
