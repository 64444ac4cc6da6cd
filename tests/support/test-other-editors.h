/* test-other-editors.h: games as GreatEd and jGreatEd leave them. Each is NULL if the test skips.
 */
#pragma once

#include "support/test-game.h"

/** Returns: (transfer full): the first ROM in `SMB_HACKS` that has GreatEd's lists of checks */
PlGame *test_greated_game(void);

/** Returns: (transfer full): `SMB2J_FDS`, changed in the way that jGreatEd changes it */
PlGame *test_jgreated_game(void);
