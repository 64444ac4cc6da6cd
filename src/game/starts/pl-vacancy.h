/* pl-vacancy.h: finding a number and bytes for a new area, or telling the user how to. */
#pragma once

#include "game/model/pl-areas.h"

/** Removes an area of @series that is empty and unused; without one it fails with what to do. */
gboolean pl_game_free_a_number(PlGame *game, guint series, GError **error);

/** Does what pl_game_add_area() does. When all numbers are taken, it takes that of an area which is
 * empty and unused; without one it fails with what to do. */
PlId pl_game_find_vacancy(PlGame *game, const PlArea *contents, GError **error);

/** Fails with what to do if @game, which has just got new area @id, is over its budget. */
gboolean pl_game_check_vacancy(const PlGame *game, PlId id, GError **error);
