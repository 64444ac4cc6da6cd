/* pl-fingerprint.h: a checksum of all that a hack's folder does not hold: code and the like.
 *
 * It stays the same when any part is edited and when the ROM is expanded. So it tells whether a
 * base can become the hack, and is no cause of conflicts in a merge.
 */
#pragma once

#include "game/model/pl-game.h"

guint32 pl_game_take_fingerprint(const PlGame *game);

/** The same for a folder that has no files for the music, whose bytes then count too. */
guint32 pl_game_take_fingerprint_with_music(const PlGame *game);
