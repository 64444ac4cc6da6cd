/* pl-lifting.h: bringing a game, with its edits, to version 2 of the expanded layout. */
#pragma once

#include "game/model/pl-game.h"

/** Returns: (transfer full) (nullable): the game with the engine; %NULL if it is not expanded, or
 * its code does not allow that. One that has the engine is just copied */
PlGame *pl_game_lift(const PlGame *game);

/** As pl_game_move_to_rom(), for a lifted @rom that was made from the game's. */
PlGame *pl_game_move_to_lifted_rom(const PlGame *game, PlRom *rom);

/** Returns: whether the game is still on version 1, and has an area that needs the engine */
gboolean pl_game_needs_lifting(const PlGame *game);
