/* pl-cartridge-builder.h: the column builder that runs the ROM's own code, and is the judge.
 *
 * It learns who wrote each cell, and what became of each record, by watching that code's memory.
 */
#pragma once

#include "game/layout/pl-layout.h"
#include "level/build/pl-grid.h"

/** Returns: whether the layout names the routines and variables that the builder needs */
gboolean pl_cartridge_can_build(const PlLayout *layout);

/** Returns: whether it can build @stream: one that fits, and a wide one only on a lifted ROM */
gboolean pl_cartridge_can_read(const PlLayout *layout, GBytes *stream);

/**
 * pl_cartridge_build_grid:
 * @stream: an object stream with its header, which it can read
 *
 * Does what pl_build_grid() does. A column that takes too many cycles ends the grid there.
 *
 * Returns: (transfer full): the first @n_columns columns
 */
PlGrid *pl_cartridge_build_grid(const PlLayout *layout, PlRom *rom, GBytes *stream,
                                const PlContext *context, guint n_columns);
