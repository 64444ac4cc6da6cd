/* pl-clean-roms.h: the unchanged games that patches are made from and applied to.
 *
 * Each is kept as a copy in the user's data folder, so that it is asked for only once, whatever
 * becomes of the original. Where several fit, the one remembered last is used.
 */
#pragma once

#include "game/pl-game.h"

gboolean pl_clean_roms_remember(PlRom *rom, GError **error);

/** Returns: (transfer full) (nullable): the clean game of which @game is a hack */
PlGame *pl_clean_roms_find_base(const PlGame *game);

/**
 * pl_clean_roms_apply:
 * @base: (out) (transfer full): the clean ROM that @patch was applied to
 *
 * Returns: (transfer full) (nullable): the patched ROM. %PL_ROM_ERROR_WRONG_BASE asks for another
 *   clean ROM.
 */
PlRom *pl_clean_roms_apply(GBytes *patch, PlRom **base, GError **error);
