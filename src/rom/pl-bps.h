/* pl-bps.h: the BPS patch format, which builds the target from pieces of the source, of itself and
 * of the patch, and has checksums of all three.
 */
#pragma once

#include <glib.h>

typedef struct {
    gsize source_size;
    gsize target_size;
    guint32 source_crc32;
    guint32 target_crc32;
} PlBpsInfo;

gboolean pl_bps_sniff(GBytes *bytes);

/** Checks the patch against its own checksum, and reads what it says of the two files. */
gboolean pl_bps_inspect(GBytes *patch, PlBpsInfo *info, GError **error);

/** Returns: (transfer full) (nullable): the target, or %NULL with a %PL_ROM_ERROR */
GBytes *pl_bps_apply(GBytes *patch, GBytes *source, GError **error);

/** Returns: (transfer full): a patch that refers to the source for whatever has merely moved */
GBytes *pl_bps_create(GBytes *source, GBytes *target);
