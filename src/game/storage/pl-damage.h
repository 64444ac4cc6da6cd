/* pl-damage.h: what is wrong with the files of a disk, as the game would find them.
 *
 * The game names the files that it needs by number, so their names do not matter. An .fds image has
 * no checksums, so a file counts as damaged where its tiles or levels are plainly none.
 */
#pragma once

#include "game/model/pl-game.h"

/** Returns: (nullable): a message that names each damaged or missing file of the game's disk */
const char *pl_game_get_damage(const PlGame *game);

/** Returns: (transfer full) (nullable): the same, and what it means for editing */
char *pl_game_explain_damage(const PlGame *game);

/** Returns: whether the damage is such that some of the game's levels are junk, or gone */
gboolean pl_game_has_lost_levels(const PlGame *game);

/* For opening */

/** Notes in the game's origin what is wrong with its disk. */
void pl_damage_survey(const PlGame *game);

/** Returns: (transfer full) (nullable): the damage that may be why a disk shows no levels */
char *pl_damage_explain_no_levels(PlRom *rom);
