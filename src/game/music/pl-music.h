/* pl-music.h: the tunes of a game.
 *
 * They are edited in place, so they always fit their pool, and a change that would not is refused.
 */
#pragma once

#include "game/model/pl-game.h"
#include "music/format/pl-songbook.h"

/** The tunes as they were when it was made. It never changes, and may go to another thread. */
typedef struct PlMusic PlMusic;

/** A ROM of the first expanded layout is given the room that it will have in the second.
 * Returns: (transfer full) (nullable): fails if the ROM's driver is not one that is known */
PlMusic *pl_music_new(const PlGame *game, GError **error);
void pl_music_free(PlMusic *music);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlMusic, pl_music_free)

const PlGame *pl_music_get_game(const PlMusic *music);
const PlTune *pl_music_get_tune(const PlMusic *music, PlTuneId id);
const PlKit *pl_music_get_kit(const PlMusic *music, PlTuneId id);

/** Returns: %FALSE for the two silences and the spare jingle, unless a hack has a use for them;
 * and for an extra tune that has not been made */
gboolean pl_music_lists(const PlMusic *music, PlTuneId id);

/** The same, but %TRUE for an extra tune that can be made. */
gboolean pl_music_offers(const PlMusic *music, PlTuneId id);

/**
 * pl_music_measure:
 * @tune: (nullable): what @id would become
 * @space: (out): of the pool that has @id; also set for %PL_MUSIC_ERROR_NO_ROOM
 *
 * It packs the whole pool, which takes some milliseconds.
 *
 * Returns: whether pl_game_put_tune() would take it
 */
gboolean pl_music_measure(const PlMusic *music, PlTuneId id, const PlTune *tune,
                          PlMusicSpace *space, GError **error);

/** Far quicker: as pl_songbook_measure_pattern(). */
guint pl_music_measure_pattern(const PlMusic *music, PlTuneId id, const PlPattern *pattern);

/**
 * pl_game_set_tunes:
 * @tunes: by PlTuneId; %NULL for one that stays
 *
 * With no change, no byte changes. With the tunes that the game was opened with, its bytes come
 * back. It keeps to the room that the ROM has now; an edit calls pl_game_put_tunes().
 *
 * Returns: whether all were taken; if not, @game is as it was
 */
gboolean pl_game_set_tunes(PlGame *game, const PlTune *const tunes[PL_N_TUNES], GError **error);
gboolean pl_game_set_tune(PlGame *game, PlTuneId id, const PlTune *tune, GError **error);

/** The same for a copy of the game that is only to be heard: all other tunes are cleared for room.
 */
gboolean pl_game_set_only_tune(PlGame *game, PlTuneId id, const PlTune *tune, GError **error);
