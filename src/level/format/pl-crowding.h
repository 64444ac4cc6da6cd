/* pl-crowding.h: whether the game's own few slots are enough for an object stream. */
#pragma once

#include "level/format/pl-record.h"

#define PL_USUAL_SLOTS 3

/** @records are each PlRecord of @stream. Those out of order are lost anyway, and do not count.
 * Returns: whether one may find no slot in its column, in any style */
gboolean pl_records_are_crowded(const PlCatalogue *catalogue, const guint8 *stream,
                                const GArray *records);
