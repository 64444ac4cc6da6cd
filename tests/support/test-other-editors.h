/* test-other-editors.h: games as GreatEd and jGreatEd leave them. */
#pragma once

#include "support/test-game.h"

/** Returns: (transfer full): the first ROM in `SMB_HACKS` that has GreatEd's lists of checks;
 * %NULL if the test skips */
PlGame *test_greated_game(void);

/** Returns: (transfer full): `SMB2J_FDS`, with jGreatEd's patches; %NULL if the test skips */
PlGame *test_jgreated_game(void);

/** Returns: (transfer full): @game saved with jGreatEd's keys, which are alike in both series */
PlGame *test_jgreated_resave(const PlGame *game);
