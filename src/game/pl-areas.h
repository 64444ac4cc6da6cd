/* pl-areas.h: making, deleting and retyping areas.
 *
 * An area's pointer is its type and its place among that type's areas, so each of these may change
 * the pointers of others. Levels and links follow.
 */
#pragma once

#include "game/pl-game.h"

/** Returns: how many areas the ROM's tables can hold, of all types together */
guint pl_game_get_area_capacity(const PlGame *game);

/** Adds a copy of @contents, of its type. Returns: the new id, or PL_NO_ID if there is no room */
PlId pl_game_add_area(PlGame *game, const PlArea *contents, GError **error);

/** Also deletes the links that lead to the area. Fails while it is a level's own, or the last. */
gboolean pl_game_delete_area(PlGame *game, PlId id, GError **error);

gboolean pl_game_set_area_type(PlGame *game, PlId id, PlAreaType type, GError **error);

/** Removes every object, enemy and loop of the area, and keeps its header. */
void pl_game_clear_area(PlGame *game, PlId id);
