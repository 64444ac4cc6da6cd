/* test-player.h: a simple player, who also swims, climbs and goes down pipes. */
#pragma once

#include "support/test-run.h"

/** Goes right, and jumps or swims over what is in his way, until something happens.
 * Returns: what, or PL_EVENT_NONE if nothing does in good time */
PlRunEvent test_player_go_on(PlRun *run);

/** Holds @buttons until something happens. Returns: the same */
PlRunEvent test_player_hold(PlRun *run, guint8 buttons);

/** Waits until he has control and stands, which he must. Returns: where */
PlPlayer test_player_settle(PlRun *run);
