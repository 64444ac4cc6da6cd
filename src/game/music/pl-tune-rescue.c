#include "game/music/pl-tune-rescue.h"

#include "game/music/pl-music.h"

static void drop_changed_codes(GArray *steps, const PlInstrument *instrument)
{
    for (guint i = 0; steps != NULL && i < steps->len; i++) {
        PlStep *step = pl_steps_get(steps, i);

        if ((step->marks & PL_MARK_CODED) && instrument->pitches[step->code] != step->pitch) {
            step->marks &= ~PL_MARK_CODED;
            step->code = 0;
        }
    }
}

static void rescue(PlGame *game, const PlTune *old, const PlKit *kit)
{
    g_autoptr(PlTune) tune = pl_tune_copy(old);

    for (guint i = 0; i < tune->patterns->len; i++) {
        for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
            drop_changed_codes(pl_tune_get_pattern(tune, i)->voices[voice], &kit->voices[voice]);
    }
    pl_game_set_tune(game, kit->id, tune, NULL);
}

void pl_game_rescue_tunes(PlGame *game, const PlGame *before)
{
    g_autoptr(PlMusic) old = pl_music_new(before, NULL);
    g_autoptr(PlMusic) now = pl_music_new(game, NULL);

    for (PlTuneId id = 0; id < PL_N_GAME_TUNES && old != NULL && now != NULL; id++) {
        if (!pl_tune_plays_like(pl_music_get_tune(old, id), pl_music_get_tune(now, id)))
            rescue(game, pl_music_get_tune(old, id), pl_music_get_kit(now, id));
    }
}
