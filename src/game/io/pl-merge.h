/* pl-merge.h: our edits and another tool's changes to the same ROM, brought together. */
#pragma once

#include "game/model/pl-game.h"

#define PL_MERGE_ERROR (pl_merge_error_quark())
GQuark pl_merge_error_quark(void);

typedef enum {
    PL_MERGE_ERROR_CONFLICT,
    PL_MERGE_ERROR_OTHER_GAME, /* theirs is no version of ours, so no choice can merge them */
} PlMergeError;

/** What becomes of a thing that both have changed. The rest is always kept, where it can be. */
typedef enum {
    PL_MERGE_ASK, /* fail with %PL_MERGE_ERROR_CONFLICT, which names it */
    PL_MERGE_KEEP_OURS,
    PL_MERGE_TAKE_THEIRS,
} PlMergeChoice;

/**
 * pl_merge:
 * @ours: may be over budget
 * @base: what the file held before the other tool came; a game
 * @theirs: the game that it holds now
 *
 * Returns: (transfer full) (nullable): the game with the changes of both
 */
PlGame *pl_merge(const PlGame *ours, PlRom *base, const PlGame *theirs, PlMergeChoice choice,
                 GError **error);
