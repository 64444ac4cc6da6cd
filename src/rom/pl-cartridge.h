/* pl-cartridge.h: cartridge images: iNES, its successor NES 2.0, and dumps with no header. */
#pragma once

#include "rom/pl-rom-private.h"

/** Returns: whether a file of @size bytes that begins with @head may be one */
gboolean pl_cartridge_sniff(const guint8 *head, gsize size);
/** The same, but from the whole file, and for certain. */
gboolean pl_cartridge_recognise(const guint8 *data, gsize size);
/** Fills in a ROM that has only its image, which was recognised. */
gboolean pl_cartridge_parse(PlRom *rom, GError **error);

/** Fills @image with the header and the sections of a derived ROM. */
gboolean pl_cartridge_build(const PlRom *rom, const PlRomChange *changes, guint n_changes,
                            PlRomBoard board, GByteArray *image, GError **error);
void pl_cartridge_append_wrap(const PlRom *rom, PlRomWrap wrap, GByteArray *image);
/** As pl_rom_export(). What a sound header says of the board is kept. */
GBytes *pl_cartridge_export(const PlRom *rom, gboolean is_pal);
