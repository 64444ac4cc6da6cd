/* pl-tune-uses.h: which areas play a tune. */
#pragma once

#include "game/music/pl-tune-choices.h"

/** Returns: (transfer full): the PlIds of the areas that play @id, in the order of the levels */
GArray *pl_tune_list_areas(const PlGame *game, PlTuneId id);

/** Returns: (transfer full) (nullable): a sentence that names them; %NULL for a jingle, and where
 * there are none but the game plays the tune by itself */
char *pl_tune_describe_uses(const PlGame *game, PlTuneId id);
