/* pl-steps.h: the abilities that an engine can be given, each in a file of its own. */
#pragma once

#include "game/lift/pl-lift.h"

/** Needs LAST_TABLE, LAST_BYTE, both copies, WINDOW_REGISTER and USUAL_BANK. The caller has the
 * game call LOAD_STREAMS. */
gboolean pl_lift_streams(PlLift *lift);

gboolean pl_lift_own_tune(PlLift *lift);
gboolean pl_lift_more_tunes(PlLift *lift);
gboolean pl_lift_time(PlLift *lift);
gboolean pl_lift_colours(PlLift *lift);

/** The game's own tiles must be the first 8 KiB of CHR. The sets follow all that is there. */
gboolean pl_lift_tile_sets(PlLift *lift);
gboolean pl_lift_mazes(PlLift *lift);
gboolean pl_lift_own_links(PlLift *lift);
gboolean pl_lift_plants(PlLift *lift);
gboolean pl_lift_metatiles(PlLift *lift);
gboolean pl_lift_text(PlLift *lift);
gboolean pl_lift_title(PlLift *lift);

/** Takes each step that the game allows, and notes them in PL_SYMBOL_ABILITIES. Returns: those */
PlAbilities pl_lift_take_steps(PlLift *lift);
