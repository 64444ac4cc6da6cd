/* pl-mazes.h: the checks of a castle maze, and the commands that arm them. */
#pragma once

#include "game/pl-game.h"

/** A height at which nobody can stand, so that the only way on is a pipe. */
#define PL_LOOP_NEVER 0xF0

/** Pixels of height for each row. */
#define PL_LOOP_ROW_HEIGHT 16

/** The game makes a check with the player about this far left of the check's page. */
#define PL_LOOP_LEAD_COLUMNS 17

/** Returns: whether a loop command is read in time for @loop */
gboolean pl_maze_is_armed(const PlArea *area, const PlLoop *loop);

/** Adds the command that @loop lacks, if it does. */
void pl_maze_arm(PlArea *area, const PlLoop *loop);

/**
 * pl_maze_set_check:
 * @id: the check to change, or PL_NO_ID for a new one
 *
 * Keeps @page within bounds, arms the check, and works out where a failure leads.
 *
 * Returns: the check's id
 */
PlId pl_maze_set_check(PlGame *game, PlId area, PlId id, guint world, guint page, guint8 height);

void pl_maze_remove_check(PlGame *game, PlId area, PlId id);

/** Returns: how many checks count together with @loop, so that a failure shows only at the last */
guint pl_maze_count_group(const PlArea *area, const PlLoop *loop);

/** Returns: (nullable): the check that @area has on @page in @world */
const PlLoop *pl_maze_find_check(const PlArea *area, guint world, guint page);

/** Fails if two areas have a check that the game's tables could not tell apart. */
gboolean pl_game_check_mazes(const PlGame *game, GError **error);
