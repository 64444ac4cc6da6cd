/* pl-patch-fit.h: the signs that an IPS patch has gone on the wrong game.
 *
 * BPS knows its base by a checksum. IPS goes on any file, so its result is examined: the files of a
 * disk, the program's code, and the first seconds of play. Only what the patch makes worse counts.
 */
#pragma once

#include "game/model/pl-game.h"

typedef struct {
    /* The flaws that it adds to the code. Of two releases of one game, it was made for the one with
     * fewer. */
    guint n_faults;
    gboolean changes_only_levels; /* their streams and tables */
    gboolean strands_levels;      /* it leaves pieces of streams to which nothing leads */
    gboolean is_for_other_medium; /* for a cartridge's levels on a disk, or the reverse */
} PlPatchEffect;

/**
 * pl_patch_examine:
 * @patched: what @patch has made of @base
 * @game: (nullable): the game in @patched
 *
 * Returns: (nullable): a sentence that says what shows @base to be the wrong one
 */
const char *pl_patch_examine(GBytes *patch, const PlGame *base, PlRom *patched, const PlGame *game,
                             PlPatchEffect *effect);
