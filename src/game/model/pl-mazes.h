/* pl-mazes.h: editing the checks of a maze, and the loop commands that arm them.
 *
 * Checks that have the same restart page count together, and a failure shows at the last of them.
 * Each edit here leaves the checks grouped as the game will count them.
 *
 * On an expanded ROM, an area's checks are its own once they are edited: no other area makes them,
 * and they count as the author says. Until then they stay in the game's table, under its rules.
 */
#pragma once

#include "game/model/pl-place.h"

/** The game makes no check on an earlier page, since it builds those as it loads the area. */
#define PL_FIRST_CHECK_PAGE 2

/** Returns: whether the ROM says which area each check is for, so that it holds in every world */
gboolean pl_game_keys_mazes_by_area(const PlGame *game);

/** Not for an area that is still being changed. Returns: whether its checks are its own */
gboolean pl_maze_is_own(const PlGame *game, const PlArea *area);

/** Returns: whether those of any area are */
gboolean pl_game_has_own_mazes(const PlGame *game);

/** Returns: whether the author says which checks count together in @world */
gboolean pl_game_lets_checks_join(const PlGame *game, guint world);

/** Returns: whether @loop is part of its area's maze in @world */
gboolean pl_maze_has_check_in(const PlGame *game, const PlLoop *loop, guint world);

/** Returns: (nullable): the check that @area has on @page in @world */
const PlLoop *pl_maze_find_check(const PlGame *game, const PlArea *area, guint world, guint page);

/** Returns: how many checks the game must count to reach a verdict on @loop */
guint pl_maze_count_group(const PlGame *game, const PlArea *area, const PlLoop *loop);

/** Returns: whether @area has all of those */
gboolean pl_maze_has_whole_group(const PlGame *game, const PlArea *area, const PlLoop *loop);

/** Returns: whether the loop commands of @area could arm any check */
gboolean pl_maze_has_commands(const PlArea *area);

/** Returns: whether one of them stands on @page */
gboolean pl_maze_has_command_on(const PlArea *area, guint page);

/**
 * pl_maze_set_check:
 * @id: the check to change, or PL_NO_ID for a new one
 *
 * Keeps @page within bounds and off the area's other checks, moves the check's loop command along,
 * and works out where a failure leads.
 *
 * Returns: the check's id
 */
PlId pl_maze_set_check(PlGame *game, PlId area, PlId id, guint world, guint page, guint8 height);

/** Returns: whether a failure would still lead back before each check of @area, if @loop counted
 * together with the next where it does not now, or the other way round */
gboolean pl_maze_can_toggle_join(const PlGame *game, const PlArea *area, const PlLoop *loop);

/** Does that to the check @id, if it can be done. */
void pl_maze_toggle_join(PlGame *game, PlId area, PlId id);

/** Removes a check with its loop command. */
void pl_maze_remove_check(PlGame *game, PlId area, PlId id);

/** Adds a command for each check of @area that some route through it would leave unarmed. */
void pl_maze_arm(const PlGame *game, PlArea *area);

/** Replaces the commands of @area with ones that arm its own checks, once each, and no others. */
void pl_maze_rearm(const PlGame *game, PlArea *area);

/** Gives each check of @area the restart page that the game's way of counting leads to. */
void pl_maze_regroup(const PlGame *game, PlArea *area);

/**
 * pl_maze_adopt:
 * @area: has come from elsewhere, in the place of @replaced
 *
 * Gives the world of @place the checks of a world that does not use the area, unless it has some,
 * and drops the rest of those.
 */
void pl_maze_adopt(const PlGame *game, PlArea *area, const PlArea *replaced, const PlPlace *place);

/** Takes each maze along whose area has left a world since @before, and has another. */
void pl_game_carry_mazes(PlGame *game, const PlGame *before);
