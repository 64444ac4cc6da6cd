/* pl-claim.h: making room of leftover bytes. They are filled as free bytes are, so the ROM itself
 * keeps the claim. */
#pragma once

#include "game/storage/pl-leftovers.h"

/** In the place of an offset: all that can be claimed. */
#define PL_ALL_LEFTOVERS (-1)

/**
 * pl_game_claim:
 * @offset: in the ROM's file, of any byte of the leftover; or PL_ALL_LEFTOVERS
 *
 * The edits stay edits, with their ids.
 *
 * Returns: (transfer full) (nullable): the game with that room, or %NULL with why not
 */
PlGame *pl_game_claim(const PlGame *game, gssize offset, GError **error);

/** Returns: (transfer full): @theirs, with those leftovers of @base claimed that @ours has claimed,
 * if they have left them as they were */
PlGame *pl_game_carry_claims(const PlGame *ours, const PlGame *base, const PlGame *theirs);
