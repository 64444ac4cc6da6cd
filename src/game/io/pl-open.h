/* pl-open.h: reading a game from a ROM. */
#pragma once

#include "game/model/pl-game.h"

/** Returns: (transfer full) (nullable): the game, or %NULL with what @rom is and what is needed */
PlGame *pl_game_new(PlRom *rom, GError **error);

/**
 * pl_game_move_to_rom:
 * @rom: the ROM of @game, changed in what is none of its parts, or is edited in place
 *
 * The edits stay edits, with their ids.
 *
 * Returns: (transfer full) (nullable): the game on @rom, or %NULL if that has other levels
 */
PlGame *pl_game_move_to_rom(const PlGame *game, PlRom *rom);
