/* pl-patch-fit.h: patches applied to the game, and refused where they break it.
 *
 * BPS knows its base by a checksum. IPS goes on any file, so its result is examined: the files of a
 * disk, the program's code, and the first seconds of play. Only what the patch makes worse counts.
 */
#pragma once

#include "game/pl-game.h"

/**
 * pl_patch_apply_to_game:
 * @n_faults: (out) (optional): the flaws in the code that the patch adds, too few to refuse it. Of
 *   two releases of one game, it was made for the one with fewer.
 *
 * As pl_patch_apply(). A ROM in which no levels are found is patched without these checks.
 *
 * Returns: (transfer full) (nullable): the patched ROM; %PL_ROM_ERROR_WRONG_BASE if it is broken
 */
PlRom *pl_patch_apply_to_game(GBytes *patch, PlRom *base, guint *n_faults, GError **error);
