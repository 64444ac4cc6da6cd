/* pl-converted-rom.h: from a sequel's disk to an expanded cartridge. See docs/lost-levels.md. */
#pragma once

#include "game/model/pl-game.h"

/** Returns: what the next would give the game on a disk; 0 if that cannot be converted */
PlAbilities pl_game_foresee_conversion(const PlGame *game);

/** Returns: (transfer full) (nullable): the disk as a cartridge, with the edits that are made in
 * place and no others; or %NULL with why it cannot be one */
PlRom *pl_game_convert_disk(const PlGame *game, GError **error);
