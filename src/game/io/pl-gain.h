/* pl-gain.h: what an edit does when it needs one of the abilities that Expand adds. */
#pragma once

#include "game/model/pl-game.h"

/** Returns: the abilities that the game would have once expanded. The first call takes some ms */
PlAbilities pl_game_get_promise(const PlGame *game);

/** Returns: whether the game lacks one of @abilities, and Expand would give it them all */
gboolean pl_game_needs_expand_for(const PlGame *game, PlAbilities abilities);

/** Returns: (nullable): a sentence on why the game lacks one of @abilities; %NULL if it has all */
const char *pl_game_explain_inability(const PlGame *game, PlAbilities abilities);

/** Call this first in an edit of the ROM's own bytes that needs @abilities. It brings a ROM of the
 * first expanded layout to the second, in place. Returns: %FALSE if the game is not able */
gboolean pl_game_gain(PlGame *game, PlAbilities abilities, GError **error);
