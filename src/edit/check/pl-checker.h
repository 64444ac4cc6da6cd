/* pl-checker.h: finds a game's problems, and which of its errors the edits have brought in.
 *
 * After an edit, a checker looks again only at what has changed.
 */
#pragma once

#include "edit/check/pl-problem.h"

typedef struct PlChecker PlChecker;

PlChecker *pl_checker_new(void);
void pl_checker_free(PlChecker *checker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlChecker, pl_checker_free)

/** Returns: (transfer full): the PlProblems, the worst first, then by area and column */
GArray *pl_checker_run(PlChecker *checker, const PlGame *game);

/** The same for a game that is checked only once. */
GArray *pl_game_check(const PlGame *game);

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
