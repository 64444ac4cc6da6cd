/* pl-ips.h: the IPS patch format: bytes to write at offsets, with no checksum. */
#pragma once

#include <glib.h>

/* How plausible it is that a patch was made from some file. */
typedef struct {
    gsize n_restated; /* bytes that the first record writes at offset 0, if it changes none */
    guint n_edges;    /* first and last bytes of stretches that the patch writes in the file */
    guint n_idle;     /* those edges that the file has already */
} PlIpsFit;

gboolean pl_ips_sniff(GBytes *bytes);

/**
 * pl_ips_create:
 * @target: of at most %PL_ROM_MAX_SIZE bytes
 * @restated: (nullable): the start of the source, for the first record to write again
 *
 * Returns: (transfer full): the patch
 */
GBytes *pl_ips_create(GBytes *source, GBytes *target, GBytes *restated);

/** Returns: (transfer full) (nullable): the patched bytes, or %NULL with a %PL_ROM_ERROR */
GBytes *pl_ips_apply(GBytes *patch, GBytes *source, GError **error);

/** Edges before the offset @first_edge do not count. */
PlIpsFit pl_ips_measure_fit(GBytes *patch, GBytes *source, gsize first_edge);

/** Returns: how many bytes @patch writes from the offset @start up to @end */
gsize pl_ips_count_written(GBytes *patch, gsize start, gsize end);
