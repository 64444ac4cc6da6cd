/* pl-sharing.h: what can give way when an edit has parted streams that shared their bytes, and
 * there is no room for both. It changes more than was edited, so it is never done without telling.
 */
#pragma once

#include "game/model/pl-game.h"

/**
 * pl_game_share_edits:
 * @effects: (out) (transfer full) (optional): sentences that say what else has changed
 *
 * Claims leftover bytes, if those are enough. Otherwise an edited stream that runs on is ended
 * where its own bytes end. Any other is written in place, and what shares its bytes changes too.
 *
 * Returns: (transfer full) (nullable): a game that fits; %NULL if @game does, or this cannot help
 */
PlGame *pl_game_share_edits(const PlGame *game, char **effects);
