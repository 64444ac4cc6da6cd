/* pl-misfits.h: what an area has that its ROM cannot hold, and whether Expand would help.
 *
 * Such things stay in the area, so that nothing is lost, and keep the game from being saved.
 */
#pragma once

#include "game/model/pl-areas.h"

/**
 * pl_game_describe_misfits:
 * @before: (nullable): the area before some things were added; only what they brought counts
 * @lacking: (out) (optional): the abilities with which the game could hold more of it
 *
 * Returns: (transfer full) (nullable): sentences that list what of area @id does not fit
 */
char *pl_game_describe_misfits(const PlGame *game, PlId id, const PlArea *before,
                               PlAbilities *lacking);

/** Returns: whether some area cannot be saved for want of an ability that Expand would give */
gboolean pl_game_has_outgrown_engine(const PlGame *game);

/** Returns: (transfer full) (nullable): a sentence on what the ROM's code keeps Expand from adding
 */
char *pl_game_describe_ruled_out(const PlGame *game);
