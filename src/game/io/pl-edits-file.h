/* pl-edits-file.h: a game's edits as text, also those that no ROM could hold. See docs/files.md. */
#pragma once

#include "game/model/pl-game.h"

#define PL_GAME_FILE_FORMAT "plumbline-edits"
#define PL_GAME_FILE_VERSION 1

/** Returns: (transfer full): JSON with all in which @game differs from its ROM */
char *pl_game_to_json(const PlGame *game);

/**
 * pl_game_load_json:
 * @game: just opened from the ROM that the edits were made to, or from one with the same areas
 *
 * Areas keep their ids. Those that were not edited, and the worlds if they were not, are the ROM's.
 *
 * Returns: %FALSE, with @game unchanged, if @json is damaged or names an area that the ROM lacks
 */
gboolean pl_game_load_json(PlGame *game, const char *json, GError **error);
