#include "play/pl-jukebox.h"

#include "game/io/pl-gain.h"
#include "music/model/pl-notes.h"
#include "play/pl-band.h"

/* The APU's longest note. What was struck before that has died away, or never will. */
#define RINGING_FRAMES 128
/* By then the console's filter has taken out a step in level. */
#define SETTLING_FRAMES 2
/* A fade takes one part in so many of a frame. */
#define FADES_PER_FRAME 4

struct PlJukebox {
    PlBand *band;
    void *start; /* a snapshot, with the tune asked for */
    guint length;
    gboolean loops;
    gboolean hangs_at_end; /* its loop takes no time */
    guint loop;            /* the frame to which it goes back */
    guint playable_voices;

    guint frame, n_loops;
    gboolean is_stopping, is_over, hangs;
    gboolean has_jumped; /* since @last_sample was played */
    gint16 last_sample;
};

static void see_if_over(PlJukebox *jukebox)
{
    gboolean is_at_end = jukebox->frame == jukebox->length;

    jukebox->hangs |= is_at_end && jukebox->hangs_at_end;
    jukebox->is_over = is_at_end || jukebox->hangs || jukebox->is_stopping;
}

static PlJukebox *make(const PlGame *game, const PlTune *tune, const PlKit *kit, PlSpeed speed)
{
    PlJukebox *jukebox = g_new(PlJukebox, 1);

    *jukebox = (PlJukebox){
        .band = pl_band_new(game, kit),
        .length = pl_tune_find_start(tune, tune->order->len, speed),
        .loop = pl_tune_find_start(tune, tune->loop, speed),
        .playable_voices = PL_ALL_VOICES,
    };
    jukebox->loops = kit->loops && jukebox->loop < jukebox->length;
    jukebox->hangs_at_end = kit->loops && !jukebox->loops;
    see_if_over(jukebox);
    pl_band_ask(jukebox->band, kit, speed);
    jukebox->start = g_malloc(pl_nes_get_snapshot_size(jukebox->band->nes));
    pl_nes_save_snapshot(jukebox->band->nes, jukebox->start);
    return jukebox;
}

PlJukebox *pl_jukebox_new(const PlGame *game, PlTuneId id, PlSpeed speed, GError **error)
{
    g_return_val_if_fail(game != NULL && id < PL_N_TUNES && speed < PL_N_SPEEDS, NULL);

    g_autoptr(PlGame) able = pl_game_copy(game);
    if (pl_tune_id_is_extra(id) && !pl_game_gain(able, PL_ABILITY_MORE_TUNES, error))
        return NULL;

    g_autoptr(PlMusic) music = pl_music_new(able, error);
    if (music == NULL)
        return NULL;
    return make(able, pl_music_get_tune(music, id), pl_music_get_kit(music, id), speed);
}

PlJukebox *pl_jukebox_new_for_tune(const PlGame *game, PlTuneId id, const PlTune *tune,
                                   PlSpeed speed, GError **error)
{
    g_return_val_if_fail(game != NULL && id < PL_N_TUNES && tune != NULL, NULL);

    g_autoptr(PlGame) scratch = pl_game_copy(game);
    gboolean can_gain = pl_game_is_able(game, PL_ABILITY_MORE_TUNES);

    if (!pl_game_set_only_tune(scratch, id, tune, can_gain ? NULL : error) &&
        !(can_gain && pl_game_gain(scratch, PL_ABILITY_MORE_TUNES, error) &&
          pl_game_set_only_tune(scratch, id, tune, error)))
        return NULL;
    return pl_jukebox_new(scratch, id, speed, error);
}

/* One note */

static PlLength find_ready_length(const PlKit *kit, int frames)
{
    PlLength nearest = kit->ready_rows[0].items[0];

    for (const PlLengths *row = kit->ready_rows; row < kit->ready_rows + kit->n_ready_rows; row++) {
        for (guint i = 0; i < row->count; i++) {
            if (ABS(row->items[i].frames[PL_SPEED_USUAL] - frames) <
                ABS(nearest.frames[PL_SPEED_USUAL] - frames))
                nearest = row->items[i];
        }
    }
    return nearest;
}

static PlJukebox *make_for_note(const PlGame *game, const PlKit *kit, PlVoice voice, PlStep note,
                                GError **error)
{
    g_autoptr(PlTune) tune = pl_tune_new();
    PlPattern *pattern = pl_pattern_new();

    if (voice != PL_VOICE_MELODY) {
        g_array_append_vals(pattern->voices[PL_VOICE_MELODY], &(PlStep){ PL_REST, note.length }, 1);
        pl_pattern_take_voice(pattern, voice, pl_steps_new());
    }
    g_array_append_val(pattern->voices[voice], note);
    pl_tune_append(tune, pattern);
    pl_tune_settle(tune, kit);
    return pl_jukebox_new_for_tune(game, kit->id, tune, PL_SPEED_USUAL, error);
}

PlJukebox *pl_jukebox_new_for_note(const PlGame *game, PlTuneId id, PlVoice voice, guint pitch,
                                   guint frames, GError **error)
{
    g_return_val_if_fail(game != NULL && id < PL_N_TUNES && voice < PL_N_VOICES, NULL);
    g_return_val_if_fail(pitch < PL_N_PITCHES, NULL);

    g_autoptr(PlMusic) music = pl_music_new(game, error);
    if (music == NULL)
        return NULL;

    const PlKit *kit = pl_music_get_kit(music, id);
    guint16 length = CLAMP(frames, 1, PL_MAX_STEP_FRAMES);
    PlJukebox *jukebox =
        make_for_note(game, kit, voice, (PlStep){ pitch, { { length, length } } }, NULL);

    /* Not every ROM has a place for another row of lengths. */
    if (jukebox == NULL)
        jukebox = make_for_note(game, kit, voice, (PlStep){ pitch, find_ready_length(kit, length) },
                                error);
    if (jukebox == NULL)
        return NULL;
    jukebox->loops = FALSE;
    jukebox->playable_voices = 1U << voice;
    pl_jukebox_set_voices(jukebox, PL_ALL_VOICES);
    return jukebox;
}

void pl_jukebox_free(PlJukebox *jukebox)
{
    if (jukebox == NULL)
        return;
    pl_band_free(jukebox->band);
    g_free(jukebox->start);
    g_free(jukebox);
}

/* What is heard */

void pl_jukebox_set_voices(PlJukebox *jukebox, guint voices)
{
    static const PlNesChannel channels[PL_N_VOICES] = {
        [PL_VOICE_MELODY] = PL_NES_CHANNEL_PULSE_2, [PL_VOICE_HARMONY] = PL_NES_CHANNEL_PULSE_1,
        [PL_VOICE_BASS] = PL_NES_CHANNEL_TRIANGLE,  [PL_VOICE_DRUMS] = PL_NES_CHANNEL_NOISE,
        [PL_VOICE_WAVE] = PL_NES_CHANNEL_DISK,
    };
    guint muted = 0;

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        if (!(voices & jukebox->playable_voices & 1U << voice))
            muted |= channels[voice];
    }
    pl_nes_mute(jukebox->band->nes, muted);
}

void pl_jukebox_set_sample_rate(PlJukebox *jukebox, double rate)
{
    pl_nes_set_sample_rate(jukebox->band->nes, rate);
}

double pl_jukebox_get_frame_rate(const PlJukebox *jukebox)
{
    return pl_nes_get_frame_rate(jukebox->band->nes);
}

static void fade_in(PlNesSound *sound, int from)
{
    int count = (int)sound->n_samples / FADES_PER_FRAME;

    for (int i = 0; i < count; i++)
        sound->samples[i] = (gint16)(from + (sound->samples[i] - from) * i / count);
}

static void fade_out(PlNesSound *sound)
{
    int count = (int)sound->n_samples / FADES_PER_FRAME;

    for (int i = 0; i < count; i++) {
        gint16 *sample = &sound->samples[sound->n_samples - 1 - i];

        *sample = (gint16)(*sample * i / count);
    }
}

static void smooth_edges(PlJukebox *jukebox, PlNesSound *sound)
{
    if (jukebox->has_jumped)
        fade_in(sound, jukebox->last_sample);
    if (jukebox->is_over)
        fade_out(sound);
    jukebox->has_jumped = FALSE;
    jukebox->last_sample = sound->samples[sound->n_samples - 1];
}

/* Playing */

static gboolean pass_frame(PlJukebox *jukebox, guint n_left)
{
    PlNesSound unheard;

    if (n_left > RINGING_FRAMES)
        return pl_band_skip_frame(jukebox->band);
    return pl_band_play_frame(jukebox->band, n_left > SETTLING_FRAMES ? NULL : &unheard);
}

void pl_jukebox_seek(PlJukebox *jukebox, guint frame)
{
    if (frame >= jukebox->length && jukebox->loops)
        frame = jukebox->loop + (frame - jukebox->loop) % (jukebox->length - jukebox->loop);
    jukebox->frame = MIN(frame, jukebox->length);
    jukebox->hangs = jukebox->is_stopping = FALSE;
    jukebox->has_jumped = TRUE;
    pl_nes_load_snapshot(jukebox->band->nes, jukebox->start);
    for (guint n_left = jukebox->frame; n_left > 0 && !jukebox->hangs; n_left--)
        jukebox->hangs = !pass_frame(jukebox, n_left);
    see_if_over(jukebox);
}

guint pl_jukebox_tell(const PlJukebox *jukebox)
{
    return jukebox->frame;
}

guint pl_jukebox_count_frames(const PlJukebox *jukebox)
{
    return jukebox->length;
}

guint pl_jukebox_count_loops(const PlJukebox *jukebox)
{
    return jukebox->n_loops;
}

void pl_jukebox_stop(PlJukebox *jukebox)
{
    jukebox->is_stopping = TRUE;
}

gboolean pl_jukebox_hangs(const PlJukebox *jukebox)
{
    return jukebox->hangs;
}

gboolean pl_jukebox_play_frame(PlJukebox *jukebox, PlNesSound *sound)
{
    if (jukebox->is_over) {
        if (sound != NULL)
            sound->n_samples = 0;
        return FALSE;
    }

    jukebox->hangs = !pl_band_play_frame(jukebox->band, sound);
    if (++jukebox->frame == jukebox->length && jukebox->loops) {
        jukebox->frame = jukebox->loop;
        jukebox->n_loops++;
    }
    see_if_over(jukebox);
    if (sound != NULL)
        smooth_edges(jukebox, sound);
    return TRUE;
}
