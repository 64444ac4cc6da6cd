/* pl-descriptor.h: a ROM's own statement of its layout.
 *
 * A descriptor is the magic, a version, and then five bytes for each symbol: its number, its
 * address and its size, low bytes first. It may stand anywhere in the program. That of a lifted
 * ROM only names the bank that has them.
 */
#pragma once

#include "game/layout/pl-layout.h"

/** Returns: %FALSE without an error if @extent holds no descriptor */
gboolean pl_descriptor_read(PlLayout *layout, PlRom *rom, PlExtent extent, GError **error);

/** Returns: the bytes that the descriptor of @layout takes, if it gains so many symbols */
guint pl_descriptor_measure(const PlLayout *layout, guint n_more_symbols);
void pl_descriptor_write(const PlLayout *layout, guint8 *bytes);

/** Writes all symbols to @bytes, which are @bank, and has the descriptor in memory lead there. */
void pl_descriptor_move_to_bank(PlLayout *layout, guint bank, guint8 *bytes);

/** Writes them anew into a copy of the @file of a ROM that has them in a bank. */
void pl_descriptor_rewrite_bank(PlLayout *layout, guint8 *file);

/** Makes a descriptor in the layout's memory unfindable. */
void pl_descriptor_erase(PlLayout *layout);
