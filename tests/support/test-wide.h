/* test-wide.h: expanded games, and areas that only those can hold. */
#pragma once

#include "game/model/pl-game.h"

/** Returns: (transfer full): @game on an expanded ROM that has the engine, which must work */
PlGame *test_game_expand(const PlGame *game);

/** Spreads small objects and tiles over @n_pages of @area. They leave the way along the floor free.
 */
void test_wide_fill(PlArea *area, GRand *rand, int n_pages, int n_objects, int n_tiles);
