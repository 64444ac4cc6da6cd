#include "support/test-arranging.h"

#include <math.h>

/* In frames. A file's tempo is whole microseconds. */
#define ROUNDING 0.05

PlArrangement *test_arrange(PlGame *game, PlTuneId id, const PlMidi *midi,
                            const PlArrangerChoices *choices)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PlMusic) music = pl_music_new(game, NULL);
    PlArrangement *arrangement = pl_arrange_midi(midi, music, id, choices, &error);

    if (arrangement == NULL || !pl_game_set_tune(game, id, arrangement->tune, &error))
        g_error("%s: %s", pl_tune_id_get_name(id), error->message);
    return arrangement;
}

gboolean test_arrangement_says(const PlArrangement *arrangement, const char *words)
{
    for (char **note = arrangement->notes; *note != NULL; note++) {
        if (strstr(*note, words) != NULL)
            return TRUE;
    }
    return FALSE;
}

GArray *test_arrangement_hear(const PlArrangement *arrangement, const PlGame *game, PlTuneId id)
{
    const PlTune *tune = arrangement->tune;

    return test_music_hear(game, id, PL_SPEED_USUAL,
                           pl_tune_find_start(tune, tune->order->len, PL_SPEED_USUAL));
}

typedef enum {
    NO_MATCH,
    OTHER_OCTAVE,
    SAME_NOTE,
} Match;

static Match compare(const PlArrangement *arrangement, const TestNote *heard,
                     const PlMidiPart *part, gboolean is_chosen, const PlMidiNote *note)
{
    const PlArrangerChoices *choices = &arrangement->choices;
    int apart = (int)heard->pitch - note->pitch - choices->transposition -
                PL_OCTAVE * choices->voices[heard->voice].octaves;

    if (heard->voice == PL_VOICE_DRUMS)
        return part->is_drums || is_chosen ? SAME_NOTE : NO_MATCH;
    if ((part->is_drums && !is_chosen) || apart % PL_OCTAVE != 0)
        return NO_MATCH;
    return apart == 0 ? SAME_NOTE : OTHER_OCTAVE;
}

static Match search_part(const PlArrangement *arrangement, const PlMidi *midi, const PlKit *kit,
                         const TestNote *heard, guint index)
{
    const PlMidiPart *part = &g_array_index(midi->parts, PlMidiPart, index);
    const PlVoiceChoice *voices = arrangement->choices.voices;
    gboolean is_chosen = voices[heard->voice].part == (int)index ||
                         (test_arrangement_says(arrangement, "places with") &&
                          (voices[PL_VOICE_MELODY].part == (int)index ||
                           voices[PL_VOICE_HARMONY].part == (int)index));
    double frames_a_second = kit->frame_rate * arrangement->stretch;
    Match best = NO_MATCH;

    for (guint i = 0; i < part->notes->len; i++) {
        const PlMidiNote *note = &g_array_index(part->notes, PlMidiNote, i);
        double seconds = pl_midi_get_seconds(midi, note->start) - arrangement->start_seconds;
        double late = seconds * frames_a_second - heard->frame;

        if (late > arrangement->largest_shift + ROUNDING)
            break;
        if (late >= -arrangement->largest_shift - ROUNDING)
            best = MAX(best, compare(arrangement, heard, part, is_chosen, note));
    }
    return best;
}

void test_arrangement_assert_true(const PlArrangement *arrangement, const PlMidi *midi,
                                  const PlKit *kit, const GArray *heard)
{
    gboolean has_own_drums = test_arrangement_says(arrangement, "is played throughout");
    guint n_moved = 0;

    g_assert_cmpuint(heard->len, >, 0);
    for (guint i = 0; i < heard->len; i++) {
        const TestNote *note = &g_array_index(heard, TestNote, i);
        Match best = note->voice == PL_VOICE_DRUMS && has_own_drums ? SAME_NOTE : NO_MATCH;

        for (guint j = 0; j < midi->parts->len && best != SAME_NOTE; j++) {
            Match match = search_part(arrangement, midi, kit, note, j);

            best = MAX(best, match);
        }
        if (best == NO_MATCH)
            g_error("%s: the file has no %u near frame %u", pl_voice_get_name(note->voice),
                    note->pitch, note->frame);
        n_moved += best == OTHER_OCTAVE;
    }
    g_assert_cmpuint(n_moved, <=, arrangement->n_moved);
    g_assert_cmpint(arrangement->n_moved > 0, ==,
                    test_arrangement_says(arrangement, "another octave"));
}

/* @seen: for each usual frame, the hurried one of the first note there, from 1 */
static guint measure_voice(const GArray *steps, guint end, guint *seen)
{
    guint most = 0;

    for (guint i = 0, usual = 0, hurried = 1; steps != NULL && i < steps->len && usual < end; i++) {
        const PlStep *step = pl_steps_get(steps, i);

        if (step->pitch != PL_REST) {
            seen[usual] = seen[usual] > 0 ? seen[usual] : hurried;
            most = MAX(most, (guint)abs((int)seen[usual] - (int)hurried));
        }
        usual += step->length.frames[PL_SPEED_USUAL];
        hurried += step->length.frames[PL_SPEED_HURRIED];
    }
    return most;
}

guint test_tune_measure_spread(const PlTune *tune)
{
    guint most = 0;

    for (guint i = 0; i < tune->patterns->len; i++) {
        const PlPattern *pattern = pl_tune_get_pattern(tune, i);
        guint end = pl_pattern_count_frames(pattern, PL_SPEED_USUAL);
        g_autofree guint *seen = g_new0(guint, end);

        for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
            guint spread = measure_voice(pattern->voices[voice], end, seen);

            most = MAX(most, spread);
        }
    }
    return most;
}
