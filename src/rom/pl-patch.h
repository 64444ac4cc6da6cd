/* pl-patch.h: patches between ROMs, whatever headers their dumps have.
 *
 * A patch is made from one particular file, and the user's dump of the same game is often wrapped
 * differently. This module finds the file that the patch means. The formats themselves, which know
 * only bytes, are in pl-ips.h and pl-bps.h.
 */
#pragma once

#include "rom/pl-rom.h"

typedef enum {
    PL_PATCH_IPS,
    PL_PATCH_BPS,
} PlPatchFormat;

/** Returns: whether @bytes begin as an IPS or BPS patch does */
gboolean pl_patch_sniff(GBytes *bytes);

/** Tells the format from the extension of a file name, in either case. */
gboolean pl_patch_format_from_name(const char *name, PlPatchFormat *format, GError **error);

/** Returns: %FALSE if a patch of @format would have to hold the whole game */
gboolean pl_patch_check_format(PlPatchFormat format, const PlRom *base, const PlRom *hack,
                               GError **error);

/**
 * pl_patch_create:
 * @needed: (out) (optional): the file to which other patchers must apply the patch. It is @base,
 *   unless only one of the two is a .qd, or IPS would have to repeat the whole game to add or
 *   remove a header or a trainer.
 *
 * Returns: (transfer full): a patch that turns @needed into exactly @hack
 */
GBytes *pl_patch_create(PlPatchFormat format, PlRom *base, PlRom *hack, PlRom **needed);

typedef enum {
    PL_PATCH_USUAL,
    /* A small patch for a disk does not show whether its offsets count a header. This makes the
     * other guess. */
    PL_PATCH_SHIFTED,
    PL_PATCH_FORCED, /* whatever the container shows, as long as the result is a ROM */
} PlPatchManner;

/**
 * pl_patch_apply:
 * @manner: matters only to IPS
 *
 * A BPS patch gives exactly the file that its author had. An IPS patch gives a file wrapped as
 * @base is, unless it changes the header or the size. A .qd stays a .qd with either, and an .fds an
 * .fds.
 *
 * IPS has no checksum, so a wrong base is noticed here only if the container shows it.
 *
 * Returns: (transfer full) (nullable): the patched ROM, or %NULL with a %PL_ROM_ERROR
 */
PlRom *pl_patch_apply(GBytes *patch, PlRom *base, PlPatchManner manner, GError **error);

/** Returns: whether an IPS @patch restates the start of a disk like @disk, as our own do */
gboolean pl_patch_is_marked_for_disk(GBytes *patch, const PlRom *disk);

/** Sets a %PL_ROM_ERROR_WRONG_BASE, with a sentence that says what shows it. */
void pl_patch_set_misfit(GError **error, const char *reason);

/** Returns: (transfer full): the form, size and checksums by which people can find this file */
char *pl_patch_describe_base(const PlRom *base);
