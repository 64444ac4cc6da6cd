/* pl-leftovers.h: bytes between and beside the streams that are neither a stream nor filler.
 *
 * Other tools leave the ends of old levels there, and hackers put code there. pl-claim.h makes room
 * of those that nothing refers to.
 */
#pragma once

#include "game/storage/pl-uses.h"

typedef struct {
    PlSegment bytes;
    PlByteUse obstacle; /* PL_USE_UNKNOWN if nothing refers to any of them */
} PlLeftover;

/** Returns: (transfer full): each PlLeftover, by bank and address. They change only with the ROM */
GArray *pl_game_list_leftovers(const PlGame *game);

static inline gboolean pl_leftover_can_be_claimed(const PlLeftover *leftover)
{
    return leftover->obstacle.use == PL_USE_UNKNOWN;
}

/** Returns: (transfer full): its size and place, such as "4 bytes at $9DE6 (file offset 0x1DF6)" */
char *pl_leftover_describe(const PlLeftover *leftover);

/** Returns: (transfer full): a sentence that says why it can be claimed, or cannot */
char *pl_leftover_explain(const PlLeftover *leftover, const PlGame *game);
