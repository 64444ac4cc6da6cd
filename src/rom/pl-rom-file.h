/* pl-rom-file.h: ROMs and patches as people have them: plain files, or somewhere in a zip.
 *
 * Files are known by their contents, never by their names. Every error message names the file.
 */
#pragma once

#include "rom/pl-file.h"
#include "rom/pl-rom.h"

/* What to look for in a zip. */
typedef enum {
    PL_WANT_ROM = 1 << 0,
    PL_WANT_PATCH = 1 << 1,
} PlWant;

/**
 * pl_rom_load:
 * @entry: (nullable): which ROM of a zip that has several, with or without its folders
 *
 * Returns: (transfer full) (nullable): the ROM. %PL_ROM_ERROR_AMBIGUOUS asks for an @entry.
 */
PlRom *pl_rom_load(GFile *file, const char *entry, GError **error);

/**
 * pl_rom_file_read:
 * @entry: (nullable): as for pl_rom_load()
 * @found: (out) (optional) (nullable): the name within the zip, or %NULL if @file is not a zip
 *
 * Returns: (transfer full) (nullable): the contents of @file, or of the wanted file in it
 */
GBytes *pl_rom_file_read(GFile *file, const char *entry, PlWant want, char **found, GError **error);

/** Returns: (transfer full) (nullable): the names of the wanted files in a zip */
GStrv pl_rom_file_list(GFile *file, PlWant want, GError **error);
