/* pl-new-level.h: a new level, complete with its ending, in its world's list.
 *
 * An axe ends a world, wherever it stands. So only a castle that comes last gets one, and no new
 * level is put behind one.
 */
#pragma once

#include "game/model/pl-stages.h"

/**
 * pl_game_add_level:
 * @position: (inout): where it is wanted, and then where it is. Its world may be one past the last
 *   there is, which makes a new one.
 *
 * Changes nothing if it fails. %PL_GAME_ERROR_TABLE_FULL and %PL_GAME_ERROR_OVER_BUDGET say that it
 * would work on an expanded ROM.
 *
 * Returns: the level's own area, or PL_NO_ID with what to do
 */
PlId pl_game_add_level(PlGame *game, PlAreaType type, PlStagePosition *position, GError **error);
