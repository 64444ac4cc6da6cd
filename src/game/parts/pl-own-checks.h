/* pl-own-checks.h: the tables in which a lifted ROM keeps the maze checks that are an area's own.
 * pl_maze_is_own() says which those are, and game/lift/engine/mazes.s makes them. */
#pragma once

#include "game/model/pl-game.h"

/** The engine counts them in a byte. */
#define PL_MAX_OWN_CHECKS 255

/* Both do nothing in a ROM without those tables. */
void pl_own_checks_read(PlGame *game);
void pl_own_checks_write(const PlGame *game, PlRomWriter *writer);
