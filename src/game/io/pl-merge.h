/* pl-merge.h: our edits and another tool's changes to the same ROM, brought together. */
#pragma once

#include "game/parts/pl-merging.h"

#define PL_MERGE_ERROR (pl_merge_error_quark())
GQuark pl_merge_error_quark(void);

typedef enum {
    PL_MERGE_ERROR_CONFLICT,
    PL_MERGE_ERROR_OTHER_GAME, /* theirs is no version of ours, so no choice can merge them */
} PlMergeError;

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
