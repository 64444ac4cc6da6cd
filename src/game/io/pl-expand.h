/* pl-expand.h: giving a ROM room for every area at full size. See docs/expansion.md. */
#pragma once

#include "game/model/pl-game.h"

/** Returns: whether the game's ROM is one that pl_game_expand() made */
gboolean pl_game_is_expanded(const PlGame *game);

/** Returns: whether the levels or their tables are more than the ROM holds */
gboolean pl_game_lacks_room(const PlGame *game);

/** Returns: whether the ROM can be expanded, and that would add room or abilities */
gboolean pl_game_can_expand(const PlGame *game);

/**
 * pl_game_expand:
 *
 * The edits stay edits, with their ids, also those that did not fit before. A game whose code
 * cannot take the engine gets only the room. One that has all it can get is just copied.
 *
 * Returns: (transfer full) (nullable): the game on an expanded ROM, or %NULL with why it cannot be
 */
PlGame *pl_game_expand(const PlGame *game, GError **error);

/** Its first step alone, which gives version 1 of the layout. A disk has no such step. */
PlGame *pl_game_expand_room(const PlGame *game, GError **error);

/** The same, but filler among the tunes may be taken. Only an older folder's checksum needs that.
 */
PlGame *pl_game_expand_over_music(const PlGame *game);

/** Does what pl_game_build_rom() does, but expands the ROM if the levels do not fit in it. */
PlRom *pl_game_build_playable_rom(const PlGame *game, GError **error);
