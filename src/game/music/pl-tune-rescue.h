/* pl-tune-rescue.h: tunes that have changed since they read bytes that are not the music's. */
#pragma once

#include "game/model/pl-game.h"

/** A hack's note may take its period from past the table, even from the vectors. Where @game now
 * plays such a tune differently, it gets the notes that @before plays, if its driver can have them.
 */
void pl_game_rescue_tunes(PlGame *game, const PlGame *before);
