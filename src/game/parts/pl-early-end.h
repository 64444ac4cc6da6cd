/* pl-early-end.h: making a game whose worlds are fixed end before its eighth.
 *
 * After an axe, the sequels test for world D, and go on as if that were world 8. That test is
 * rewritten, in as many bytes, to take in a numbered world too. All that follows is the game's own.
 * It needs the world in Y, where All Night Nippon does not have it.
 */
#pragma once

#include "game/layout/pl-layout.h"

/** The bytes from PL_SYMBOL_ENDING_TEST on that are rewritten. */
#define PL_ENDING_TEST_SIZE 10

/** Returns: the world in which the ROM has been made to end, or else @usual */
guint pl_early_end_read(const PlLayout *layout, guint usual);

/** Makes the game end in @world. From PL_WORLD_8 on, the test is the game's own again. */
void pl_early_end_write(PlRomWriter *writer, guint world);
