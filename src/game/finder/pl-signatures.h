/* pl-signatures.h: finding the symbols of Super Mario Bros., its hacks and its sequels by the
 * instructions that use them.
 */
#pragma once

#include "game/layout/pl-pattern.h"

/**
 * pl_signatures_follow:
 *
 * Defines the symbols that @program names, if the game's loader is in it.
 *
 * Returns: (transfer none) (nullable): the block with the loader
 */
const PlCodeBlock *pl_signatures_follow(PlLayout *layout, const PlProgram *program);

/** Defines those that a file names, which a disk game loads over its program. */
void pl_signatures_follow_overlay(PlLayout *view, const PlProgram *program);

/**
 * pl_signatures_follow_series:
 * @view: a copy of @layout, which becomes that of the second series
 *
 * For a port to cartridge. Tables that both series share are divided between @layout and @view.
 *
 * Returns: whether there is a second series
 */
gboolean pl_signatures_follow_series(PlLayout *layout, PlLayout *view, const PlProgram *program);

/** Returns: whether much of the game's code is anywhere in @rom, with or without its loader */
gboolean pl_signatures_spot_engine(PlRom *rom);
