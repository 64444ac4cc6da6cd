/* pl-verdict.h: whether a game with a piece in it is as sound as it was without. */
#pragma once

#include "edit/check/pl-checker.h"

/** A game before and after a piece went into one of its areas. */
typedef struct {
    const PlGame *before, *after;
    PlId area;
    PlChecker *checker;
    GArray *problems; /* of the game before */
    int inserted;     /* columns by which part of the area has moved on */
} PlTrial;

/** Fails if a pipe or vine that the area had now leads to another place, or has begun to warp. */
gboolean pl_trial_keeps_exits(const PlTrial *trial, GError **error);

/**
 * pl_trial_adds_no_problem:
 *
 * Fails with the first problem that is new, and what to do. Lack of room comes last, and as
 * %PL_GAME_ERROR_OVER_BUDGET, since no other spot would mend it.
 */
gboolean pl_trial_adds_no_problem(const PlTrial *trial, GError **error);

/** The same for only those problems that keep a thing out of the game. */
gboolean pl_trial_loses_nothing(const PlTrial *trial, GError **error);
