/* pl-tune-room.h: changing tunes in all the room that a game has, or can get. */
#pragma once

#include "game/music/pl-music.h"

/** As pl_game_set_tunes(), but it brings a ROM of the first expanded layout to the second if the
 * tunes need that, and its error says so where Expand would help. */
gboolean pl_game_put_tunes(PlGame *game, const PlTune *const tunes[PL_N_TUNES], GError **error);
gboolean pl_game_put_tune(PlGame *game, PlTuneId id, const PlTune *tune, GError **error);

/** Returns: (nullable): a sentence for when room runs short, if Expand would give @game more */
const char *pl_game_suggest_tune_room(const PlGame *game);
