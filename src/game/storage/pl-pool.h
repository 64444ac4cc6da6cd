/* pl-pool.h: finding where streams may go, while a game is being opened.
 *
 * Unless the layout says, that is where they are now and the filler that touches them: $FF, and
 * zeros that the program does not read. A cartridge with banks adds their padding. So no byte is
 * taken whose use is unknown. What is found is added to the game's origin.
 */
#pragma once

#include "game/model/pl-game.h"

/** @is_for_levels: whether @segment is known to hold nothing else that the layout names */
void pl_pool_search(const PlGame *game, const PlSegment *segment, gboolean is_for_levels);

/** Searches all that holds the game's program, in any world. */
void pl_pool_search_program(const PlGame *game);

/** Returns: whether the byte at @offset of the file is the tunes' to use, even if it is filler */
gboolean pl_pool_leaves_to_music(const PlLayout *layout, gsize offset);
