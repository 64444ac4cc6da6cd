/* pl-save.h: putting the parts of a game back into its ROM. */
#pragma once

#include "game/model/pl-game.h"

/**
 * pl_game_build_rom:
 *
 * Moves as few streams as it can, and checks the result by opening it again. An unedited game
 * gives the bytes that it was opened from.
 *
 * Returns: (transfer full) (nullable): the ROM, or %NULL with what does not fit and by how much
 */
PlRom *pl_game_build_rom(const PlGame *game, GError **error);

/** Returns: (transfer full): the game in the ROM that it would save, or else in its own */
PlGame *pl_game_open_as_saved(const PlGame *game);
