/* pl-checker.h: finds a game's problems, and after an edit looks again only at what has changed. */
#pragma once

#include "edit/check/pl-problem.h"

typedef struct PlChecker PlChecker;

PlChecker *pl_checker_new(void);
void pl_checker_free(PlChecker *checker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlChecker, pl_checker_free)

/** Returns: (transfer full): the PlProblems: errors first, each sort in order of play and column */
GArray *pl_checker_run(PlChecker *checker, const PlGame *game);

/** The same for a game that is checked only once. */
GArray *pl_game_check(const PlGame *game);
