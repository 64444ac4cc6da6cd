/* pl-output.h: writing to a name that the user chose, so that a slip in it costs no game.
 *
 * Only a ROM may replace a ROM, and it leaves a backup. Nothing may replace a zip. Files are known
 * by their contents, and a damaged ROM counts as one. A cartridge takes no name such as disks have,
 * nor a disk's place unless that is named .nes.
 */
#pragma once

#include "rom/pl-file.h"
#include "rom/pl-rom.h"

#define PL_BACKUP_SUFFIX ".bak"

typedef enum {
    PL_OUTPUT_ROM,
    PL_OUTPUT_OTHER, /* an area file, a picture, a patch… */
} PlOutputKind;

/** Returns: %FALSE if @file cannot be written or, with %G_FILE_ERROR_EXIST, must not be */
gboolean pl_output_check(GFile *file, PlOutputKind kind, GError **error);

/** Checks @file, and writes @contents, which are no ROM. */
gboolean pl_output_write(GFile *file, GBytes *contents, GError **error);

/**
 * pl_output_write_rom:
 * @inputs: (element-type GFile): what @image was made from, which the backup must not replace
 *
 * Checks @file, keeps what it holds as NAME.bak, and writes @image. The backup is "NAME 2.bak" or
 * the like if it would replace one of @inputs, or put something else in the place of a ROM. If
 * @file is a link, NAME is the file that it leads to.
 */
gboolean pl_output_write_rom(GFile *file, GBytes *image, GPtrArray *inputs, GError **error);
