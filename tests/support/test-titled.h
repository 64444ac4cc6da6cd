/* test-titled.h: a game that keeps its title among its tiles, as the first game does. */
#pragma once

#include "support/test-game.h"

/** Returns: (transfer full): the demo, described as having a title in its last 16 tiles. Its
 * program knows nothing of that. */
PlGame *test_titled_game(void);

/** Adds @test for that game, and for the real one. */
void test_add_for_titled(const char *path, void (*test)(PlGame *game));
