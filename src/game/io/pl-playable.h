/* pl-playable.h: playing a game that is over its budget, on a ROM that cannot be expanded. */
#pragma once

#include "game/model/pl-place.h"

/**
 * pl_game_fit_for_play:
 * @place: (nullable): where play starts; %NULL for the first level
 * @left_out: (out) (transfer full) (optional) (nullable): the names of the areas that are empty
 *
 * Empties as few areas as it can, and first those that a player from @place comes to last.
 *
 * Returns: (transfer full): a game for pl_game_build_playable_rom(); a plain copy if it needs no
 *   help, or none is enough
 */
PlGame *pl_game_fit_for_play(const PlGame *game, const PlPlace *place, char **left_out);
