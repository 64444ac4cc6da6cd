/* pl-wide-console.h: a console in which the engine of a lifted ROM reads any wide object stream. */
#pragma once

#include "game/layout/pl-layout.h"
#include "nes/pl-nes.h"

/** Returns: whether the layout names all that the others need */
gboolean pl_wide_console_is_possible(const PlLayout *layout);

/**
 * pl_wide_console_new:
 * @stream: at most PL_WIDE_OBJECT_BYTES; it takes the place of the first bank of areas
 *
 * Returns: (transfer full) (nullable): a console with the banks in which columns are built. Its RAM
 * is cleared, and that of the cartridge is as after a reset
 */
PlNes *pl_wide_console_new(PlRom *rom, const PlLayout *layout, GBytes *stream);

/** Has the engine load that stream of @size bytes, with no enemies, as far as the game's reading of
 * the header. Returns: whether it came to its end */
gboolean pl_wide_console_load(PlNes *nes, const PlLayout *layout, gsize size);

/** Returns: whether the stream's bank is switched in */
gboolean pl_wide_console_shows_stream(const PlNes *nes, const PlLayout *layout);

/** Returns: the offset after the header at which the variable @pointer aims into the stream */
guint pl_wide_console_get_offset(const PlNes *nes, const PlLayout *layout, PlSymbol pointer);
