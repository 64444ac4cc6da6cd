/* pl-master-palette.h: the choices of what the console's 64 numbers look like, and `.pal` files.
 *
 * The console makes a signal and not colours, so no choice is the true one. None changes a ROM.
 */
#pragma once

#include <gio/gio.h>

#include "level/model/pl-context.h"
#include "nes/pl-nes-picture.h"

typedef enum {
    PL_MASTER_TELEVISION,
    PL_MASTER_VIVID,
    PL_MASTER_ARCADE,
    PL_N_MASTERS,
} PlMaster;

const PlName *pl_master_name(PlMaster master);
void pl_master_get_colours(PlMaster master, guint32 colours[PL_NES_N_COLOURS]);

/** Reads the bytes of a `.pal` file. Of 512 colours, those without emphasis are taken. */
gboolean pl_pal_decode(GBytes *bytes, guint32 colours[PL_NES_N_COLOURS], GError **error);

/** Returns: (transfer full) (nullable): the bytes of @file, if pl_pal_decode() takes them */
GBytes *pl_pal_load(GFile *file, GError **error);

/** Returns: whether black is easier to read on @pixel than white */
gboolean pl_pixel_is_bright(guint32 pixel);
