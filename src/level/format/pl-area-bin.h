/* pl-area-bin.h: an area as GreatEd exports it: the length of each stream in a byte, then the two
 * streams. It has no type, no loops and no name of its game.
 */
#pragma once

#include "level/format/pl-area-file.h"

/** Returns: whether @bytes are two whole streams behind their lengths, which no JSON text is */
gboolean pl_area_bin_sniff(GBytes *bytes);

/** Returns: (transfer full) (nullable): the area, or %NULL with a %PL_AREA_FILE_ERROR */
PlArea *pl_area_bin_read(GBytes *bytes, const PlCatalogue *catalogue, PlAreaType type,
                         GError **error);

/** Returns: (transfer full) (nullable): the file, or %NULL if it cannot hold all of @area */
GBytes *pl_area_bin_write(const PlArea *area, const PlCatalogue *catalogue, GError **error);
