/* pl-trial.h: what only running a game tells of it.
 *
 * A game whose mapper the console lacks, or that does not start, is left as its bytes suggest.
 */
#pragma once

#include "game/layout/pl-layout.h"

/** Corrects the tile sets of a game that may switch its tiles or copy them to the PPU, and takes
 * the portraits of its enemies if it needs them. */
void pl_trial_find_art(PlLayout *layout, PlRom *rom);

/** Returns: whether the bank at @address brings the next of the file with it, as areas are read */
gboolean pl_trial_shows_next_bank(const PlLayout *layout, PlRom *rom, guint address);
