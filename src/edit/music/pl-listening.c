#include "edit/music/pl-listening.h"

guint pl_listening_get_voices(const PlListening *listening, const PlKit *kit)
{
    guint soloed = 0;

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
        soloed |= kit->voices[voice].plays ? listening->soloed & 1U << voice : 0;
    return soloed != 0 ? soloed : PL_ALL_VOICES & ~listening->muted;
}

PlSpeed pl_listening_get_speed(const PlListening *listening, const PlKit *kit)
{
    return listening->hurries && kit->hurries ? PL_SPEED_HURRIED : PL_SPEED_USUAL;
}

static gboolean plays_one_of_many(const PlListening *listening, const PlTuneState *state)
{
    return listening->repeat == PL_REPEAT_PATTERN && state->tune->order->len > 1;
}

/* Each length hurries by a share of its own, so this goes by the melody's steps. */
static guint convert(const PlPattern *pattern, guint time, PlSpeed from, PlSpeed to)
{
    const GArray *steps = pattern->voices[PL_VOICE_MELODY];
    guint converted = 0;

    for (guint i = 0; i < steps->len && time > 0; i++) {
        const guint16 *frames = pl_steps_get(steps, i)->length.frames;
        guint part = MIN(time, frames[from]);

        converted += part * frames[to] / frames[from];
        time -= part;
    }
    return converted;
}

static PlJukebox *play_pattern(const PlGame *game, const PlTuneState *state, PlSpeed speed,
                               GError **error)
{
    g_autoptr(PlTune) tune = pl_tune_new();

    pl_tune_append(tune, pl_pattern_copy(pl_tune_get_played(state->tune, state->place)));
    pl_tune_settle(tune, state->kit);
    return pl_jukebox_new_for_tune(game, state->id, tune, speed, error);
}

PlJukebox *pl_listening_start(const PlListening *listening, PlTuneEditor *editor, PlMoment moment,
                              GError **error)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);
    const PlGame *game = pl_document_get_game(pl_tune_editor_get_document(editor));
    PlSpeed speed = pl_listening_get_speed(listening, state->kit);
    gboolean is_alone = plays_one_of_many(listening, state);
    guint place = is_alone ? state->place : MIN(moment.place, state->tune->order->len - 1);
    const PlPattern *pattern = pl_tune_get_played(state->tune, place);
    guint time = moment.time < pl_pattern_count_frames(pattern, PL_SPEED_USUAL) ? moment.time : 0;
    PlJukebox *jukebox = is_alone ? play_pattern(game, state, speed, error)
                                  : pl_jukebox_new(game, state->id, speed, error);

    if (jukebox != NULL)
        pl_jukebox_seek(jukebox, (is_alone ? 0 : pl_tune_find_start(state->tune, place, speed)) +
                                     convert(pattern, time, PL_SPEED_USUAL, speed));
    return jukebox;
}

PlMoment pl_listening_locate(const PlListening *listening, const PlTuneState *state, guint frame)
{
    PlSpeed speed = pl_listening_get_speed(listening, state->kit);
    gboolean is_alone = plays_one_of_many(listening, state);
    guint place = is_alone ? state->place : 0;

    for (; !is_alone && place + 1 < state->tune->order->len; place++) {
        guint frames = pl_pattern_count_frames(pl_tune_get_played(state->tune, place), speed);

        if (frame < frames)
            break;
        frame -= frames;
    }
    return (PlMoment){ place, convert(pl_tune_get_played(state->tune, place), frame, speed,
                                      PL_SPEED_USUAL) };
}
