/* pl-first-world.h: the world in which Start begins a game.
 *
 * Only the demo has a number for it. In the others, the instructions that answer Start are
 * rewritten, and are the game's own again for the first world of all. The title screen and its demo
 * stay in the first level either way.
 */
#pragma once

#include "game/model/pl-game.h"

/* The bytes that are rewritten, of each symbol. */
#define PL_START_CODE_SIZE 12
#define PL_START_ROOM_SIZE 10
#define PL_SEQUEL_START_CODE_SIZE 10

gboolean pl_first_world_can_change(const PlLayout *layout);

/** Returns: the world, from 0; that is 0 if it cannot be changed */
guint pl_first_world_read(const PlLayout *layout);

void pl_first_world_write(PlRomWriter *writer, guint world);

/** Makes a game that would start after its @last world start in that. */
void pl_game_limit_first_world(PlGame *game, guint last);
