/* pl-clean-roms.h: the unchanged games that patches are made from and applied to.
 *
 * Each is kept as a copy in the user's data folder, so that it is asked for only once, whatever
 * becomes of the original. Of several copies of a release, the one remembered last is used.
 */
#pragma once

#include "edit/files/pl-patch-choice.h"

gboolean pl_clean_roms_remember(PlRom *rom, GError **error);

/** Returns: (transfer full) (nullable): the clean game of which @game is a hack */
PlGame *pl_clean_roms_find_base(const PlGame *game);

/** Returns: (transfer full): the name of the release in @rom, or else what tells it from others */
char *pl_clean_roms_describe(PlRom *rom);

/**
 * pl_clean_roms_apply:
 *
 * Tries @patch on each release. A small IPS patch may fit several. Unless it fits just one
 * exactly, only the user knows.
 *
 * Returns: (transfer full) (nullable): one or more PlPatchFits. %PL_ROM_ERROR_WRONG_BASE asks for
 *   another clean ROM.
 */
GArray *pl_clean_roms_apply(GBytes *patch, GError **error);

/** Returns: (transfer full): the PlPatchFits, if any, that pl_patch_force() gives on @base or, if
 * that is %NULL, on the clean ROMs */
GArray *pl_clean_roms_force(GBytes *patch, PlRom *base);
