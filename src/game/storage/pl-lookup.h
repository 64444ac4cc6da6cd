/* pl-lookup.h: how the game gets from a world to an area's streams. Like the game, it checks no
 * index, so it answers for glitch worlds too. It reads the ROM as it is, without edits.
 */
#pragma once

#include "game/model/pl-areas.h"

/** Returns: the entry of the level table that the game reads */
guint8 pl_lookup_level_entry(const PlLayout *layout, guint world, guint area_number);

PlLocation pl_lookup_stream(const PlGame *game, const PlLayout *view, guint8 pointer,
                            PlStreamKind kind);

/** Returns: (transfer full): the bytes at @location, which is of ROM */
GBytes *pl_lookup_bytes(const PlGame *game, const PlLocation *location);

/** Returns: whether the stream at @location has its end marker */
gboolean pl_lookup_is_ended(const PlGame *game, const PlLocation *location, PlStreamKind kind);

/** Makes @locations those of an area that is only a pointer; see pl_location_is_stub(). */
void pl_lookup_make_stub(PlLocation locations[PL_N_STREAMS]);

/** Returns: (transfer full): the area of these streams; one outside the ROM is left empty */
PlArea *pl_lookup_area(const PlGame *game, guint8 pointer,
                       const PlLocation locations[PL_N_STREAMS]);

/** Returns: how many entries of the address tables are this type's own */
guint pl_lookup_count_areas(const PlLayout *layout, PlAreaType type);

/** While the game is being opened: reads its area at @index from the locations in its origin. */
void pl_lookup_load_area(PlGame *game, guint index);
