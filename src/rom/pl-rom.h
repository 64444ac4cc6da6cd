/* pl-rom.h: a cartridge or disk image in memory. Knows the container, nothing about the game.
 *
 * A ROM is immutable and may be shared between threads. It is the bytes of a file plus a list of
 * the sections found in them: trainer, PRG and CHR for a cartridge, the files for a disk. Whatever
 * lies outside the sections, such as an odd header or text after the last bank, is kept as it is.
 *
 * To change bytes in place, copy pl_rom_get_bytes(), write at a section's `offset` and call
 * pl_rom_revise(). To change a section's size or the mapper, use pl_rom_derive().
 *
 * Reading files and zips is in pl-rom-file.h; patches are in pl-patch.h.
 */
#pragma once

#include "rom/pl-rom-types.h"

/** Returns: whether a file of @size bytes that begins with @head is worth parsing as a ROM */
gboolean pl_rom_sniff(const guint8 head[PL_ROM_HEADER_SIZE], gsize size);

/**
 * pl_rom_new:
 * @image: (transfer none): the whole file, header included; referenced, never changed
 *
 * Returns: (transfer full) (nullable): the ROM, or %NULL with a %PL_ROM_ERROR that says what the
 *   file is instead
 */
PlRom *pl_rom_new(GBytes *image, GError **error);
PlRom *pl_rom_ref(PlRom *rom);
void pl_rom_unref(PlRom *rom);

/** Returns: (transfer none): the whole file */
GBytes *pl_rom_get_bytes(const PlRom *rom);
PlRomForm pl_rom_get_form(const PlRom *rom);
gboolean pl_rom_is_disk(const PlRom *rom);
guint pl_rom_get_mapper(const PlRom *rom);
PlRomBoard pl_rom_get_board(const PlRom *rom);
PlRomRegion pl_rom_get_region(const PlRom *rom);

/** A disk opens as long as any of its files can be read.
 * Returns: (nullable): a sentence that says which file cannot be, or fails its checksum */
const char *pl_rom_get_damage(const PlRom *rom);

/** Returns: the offset of the blank that follows the last file of a disk */
gsize pl_rom_get_end_of_files(const PlRom *rom);

/* Sections come in file order. A cartridge always has PRG; it has no CHR if it uses CHR RAM. */
guint pl_rom_get_n_sections(const PlRom *rom);
const PlRomSection *pl_rom_get_section(const PlRom *rom, guint index);

/** Returns: (nullable): the first section of that kind */
const PlRomSection *pl_rom_find_section(const PlRom *rom, PlRomSectionKind kind);

/** Returns: (nullable): the first section of that name */
const PlRomSection *pl_rom_find_named_section(const PlRom *rom, const char *name);

/**
 * pl_rom_revise:
 * @image: (transfer none): the bytes of @rom, changed only within its sections or the blank
 *
 * As pl_rom_new(), and renews the checksums that the changes have outdated. Those that were
 * right are not checked again, so this is quick enough to call for every edit.
 */
PlRom *pl_rom_revise(const PlRom *rom, GBytes *image, GError **error);

/**
 * pl_rom_derive:
 * @changes: (array length=n_changes): sections of @rom to replace
 * @board: (nullable): another board for a cartridge, or %NULL to keep it
 *
 * Makes a ROM of the same form, in which only those header bytes differ that must. The exception
 * is a cartridge with no header, which gains one when its size or board changes.
 *
 * Returns: (transfer full) (nullable): the new ROM, or %NULL if the container cannot hold it
 */
PlRom *pl_rom_derive(const PlRom *rom, const PlRomChange *changes, guint n_changes,
                     const PlRomBoard *board, GError **error);

/** Returns: (transfer full): what all dumps of one release share, and so what to checksum: PRG and
 * CHR of a cartridge, or the sides of a disk, without header, trainer, checksums or tail */
GBytes *pl_rom_get_content(const PlRom *rom);

/** Returns: the CRC-32 of pl_rom_get_content() */
guint32 pl_rom_get_content_crc32(const PlRom *rom);

PlRomWrap pl_rom_get_wrap(const PlRom *rom);

/** Returns: (transfer full): the content, wrapped anew with the plainest possible header */
GByteArray *pl_rom_rewrap(const PlRom *rom, PlRomWrap wrap);

/**
 * pl_rom_export:
 * @is_pal: whether the game's code is for PAL, whatever its header says
 *
 * Emulators refuse a cartridge with no header, and believe one that is junk or names the wrong
 * region.
 *
 * Returns: (transfer full): the same content as an .fds file, or under a header that is true
 */
GBytes *pl_rom_export(const PlRom *rom, gboolean is_pal);

/** Returns: a stable, untranslated name such as "ines" */
const char *pl_rom_form_get_id(PlRomForm form);

/** Returns: how the name of such a file ends, such as ".nes" */
const char *pl_rom_form_get_suffix(PlRomForm form);

/** Returns: a translated name such as "NES 2.0" */
const char *pl_rom_form_get_label(PlRomForm form);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlRom, pl_rom_unref)
