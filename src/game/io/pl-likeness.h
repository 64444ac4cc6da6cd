/* pl-likeness.h: whether something is a changed version of what it was, or another thing
 * altogether.
 *
 * Nothing in a ROM names a level or a hack, so they are known by their objects.
 */
#pragma once

#include "game/model/pl-game.h"

/** Returns: whether at least half of the objects of @original are in @area, where they were */
gboolean pl_area_is_version_of(const PlArea *area, const PlArea *original);

/** Returns: whether both are the same one of the games, for the same console */
gboolean pl_game_is_same_title(const PlGame *a, const PlGame *b);

/** Returns: whether @game is the same title, with versions of at least half of @original's areas */
gboolean pl_game_is_version_of(const PlGame *game, const PlGame *original);
