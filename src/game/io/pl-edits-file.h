/* pl-edits-file.h: a game's edits as text, also those that no ROM could hold. See docs/files.md. */
#pragma once

#include "game/model/pl-game.h"

/** Returns: (transfer full): JSON with all in which @game differs from its original */
char *pl_game_to_json(const PlGame *game);

/**
 * pl_game_from_json:
 * @original: just opened from the ROM that the edits were made to
 *
 * Areas keep their ids. A part that came after the release which wrote @json stays as it is.
 *
 * Returns: (transfer full) (nullable): the edited game; %NULL if @json is damaged or does not fit
 */
PlGame *pl_game_from_json(const PlGame *original, const char *json, GError **error);
