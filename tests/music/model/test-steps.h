/* test-steps.h: small tunes, and a kit for them, that need no game. */
#pragma once

#include "music/model/pl-notes.h"

/** The rows are 6 12 24 48 at two thirds of their time, and 8 16 32 64 at three quarters. */
static inline PlKit test_make_kit(guint bass_ties_from)
{
    PlKit kit = {
        .frame_rate = 60,
        .has_order = TRUE,
        .loops = TRUE,
        .hurries = TRUE,
        .ready_rows = { { { { { 6, 4 } }, { { 12, 8 } }, { { 24, 16 } }, { { 48, 32 } } }, 4 },
                        { { { { 8, 6 } }, { { 16, 12 } }, { { 32, 24 } }, { { 64, 48 } } }, 4 } },
        .n_ready_rows = 2,
        .takes_new_rows = TRUE,
    };

    for (PlVoice voice = 0; voice < PL_VOICE_WAVE; voice++) {
        kit.voices[voice].plays = TRUE;
        for (guint code = 0; code < PL_N_NOTE_CODES; code++)
            kit.voices[voice].pitches[code] = code % PL_N_PITCHES;
        for (guint pitch = 0; pitch < PL_N_PITCHES; pitch++)
            kit.voices[voice].codes[pitch] = (gint16)pitch;
    }
    kit.voices[PL_VOICE_BASS].ties_from = bass_ties_from;
    return kit;
}

/** @text: (nullable): "12 -6 12/9 stop": a note, a rest, a note that takes 9 in a hurry, a stop */
static inline GArray *test_make_steps(const char *text)
{
    if (text == NULL)
        return NULL;

    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    GArray *steps = pl_steps_new();
    for (char **word = words; *word != NULL; word++) {
        char *end;
        gint64 frames = g_ascii_strtoll(*word, &end, 10);
        gint64 hurried = *end == '/' ? g_ascii_strtoll(end + 1, NULL, 10) : ABS(frames);
        PlStep step = { frames > 0 ? 60 : PL_REST, { { ABS(frames), hurried } } };

        g_array_append_vals(steps, frames != 0 ? &step : &PL_STOP, 1);
    }
    return steps;
}

static inline PlPattern *test_make_pattern(const char *melody, const char *harmony,
                                           const char *bass)
{
    PlPattern *pattern = pl_pattern_new();

    pl_pattern_take_voice(pattern, PL_VOICE_MELODY, test_make_steps(melody));
    pl_pattern_take_voice(pattern, PL_VOICE_HARMONY, test_make_steps(harmony));
    pl_pattern_take_voice(pattern, PL_VOICE_BASS, test_make_steps(bass));
    return pattern;
}

static inline PlTune *test_make_tune(const char *melody, const char *harmony, const char *bass)
{
    PlTune *tune = pl_tune_new();

    pl_tune_append(tune, test_make_pattern(melody, harmony, bass));
    return tune;
}

/** @expected: as test_make_steps() takes it, but with only the frames at @speed */
static inline void test_assert_steps(const PlTune *tune, PlVoice voice, PlSpeed speed,
                                     const char *expected)
{
    const GArray *steps = pl_tune_get_pattern(tune, 0)->voices[voice];
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint i = 0; i < steps->len; i++) {
        const PlStep *step = pl_steps_get(steps, i);

        if (step->marks & PL_MARK_STOPS)
            g_string_append(text, "stop ");
        else
            g_string_append_printf(text, "%s%u ", step->pitch == PL_REST ? "-" : "",
                                   step->length.frames[speed]);
    }
    g_assert_cmpstr(g_strchomp(text->str), ==, expected);
}
