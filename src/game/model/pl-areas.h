/* pl-areas.h: making, deleting and retyping areas.
 *
 * An area's pointer is its type and its place among that type's areas, so each of these may change
 * the pointers of others. Levels and links follow.
 */
#pragma once

#include "game/model/pl-game.h"

/* How many areas a series has, of all types together, and how many its tables can hold. */
guint pl_game_count_areas(const PlGame *game, guint series);
guint pl_game_get_area_capacity(const PlGame *game, guint series);

/** Adds a copy of @contents, of its type and series. Returns: the new id, or else PL_NO_ID */
PlId pl_game_add_area(PlGame *game, const PlArea *contents, GError **error);

/** Also deletes the links that lead to the area. Fails while it is a level's own, or the last. */
gboolean pl_game_delete_area(PlGame *game, PlId id, GError **error);

gboolean pl_game_set_area_type(PlGame *game, PlId id, PlAreaType type, GError **error);

/** Removes every object, enemy and loop of the area, and keeps its header. */
void pl_game_clear_area(PlGame *game, PlId id);
