/* Each of a game's tunes, exported to MIDI and brought into another copy, plays as it did. */
#include <math.h>

#include "music/midi/pl-midi-export.h"
#include "music/midi/pl-smf-writer.h"
#include "music/model/pl-hurry.h"
#include "music/model/pl-notes.h"
#include "support/test-arranging.h"
#include "support/test-game.h"
#include "support/test-midi.h"

typedef struct {
    const char *name;
    guint ticks_per_beat; /* to which a sequencer has resampled it; 0 for its own */
    gboolean is_bare;     /* it has lost its markers and names */
    enum {
        KEPT,
        CLEARED,
        REPLACED,
        ALL_CLEARED
    } copy;
} Way;

static const Way ways[] = {
    { "into the same game", 0, FALSE, KEPT },    { "once cleared", 0, FALSE, CLEARED },
    { "once replaced", 480, FALSE, REPLACED },   { "at 96 ticks", 96, FALSE, CLEARED },
    { "without markers", 0, TRUE, ALL_CLEARED },
};

static guint64 scale(guint64 time, double factor)
{
    return (guint64)llround((double)time * factor);
}

static void add_texts(PlSmfWriter *writer, const GArray *texts, PlSmfMeta type, double factor)
{
    for (guint i = 0; i < texts->len; i++) {
        const PlMidiText *text = &g_array_index(texts, PlMidiText, i);

        pl_smf_writer_add_text(writer, scale(text->time, factor), type, text->text);
    }
}

static void add_part(PlSmfWriter *writer, const PlMidiPart *part, const Way *way, double factor)
{
    if (!way->is_bare)
        pl_smf_writer_add_text(writer, 0, PL_SMF_TRACK_NAME, part->name);
    add_texts(writer, part->texts, PL_SMF_TEXT, factor);
    for (guint i = 0; i < part->notes->len; i++) {
        const PlMidiNote *note = &g_array_index(part->notes, PlMidiNote, i);

        pl_smf_writer_add_note(writer, scale(note->start, factor), scale(note->end, factor),
                               part->channel, note->pitch, note->velocity);
    }
}

/* Returns: (transfer full): @midi as a sequencer saves it again */
static PlMidi *save_again(const PlMidi *midi, const Way *way)
{
    guint ticks = way->ticks_per_beat > 0 ? way->ticks_per_beat : midi->ticks_per_beat;
    double factor = (double)ticks / midi->ticks_per_beat;
    PlSmfWriter *writer = pl_smf_writer_new(ticks);

    for (guint i = 0; i < midi->tempos->len; i++) {
        const PlMidiTempo *tempo = &g_array_index(midi->tempos, PlMidiTempo, i);

        pl_smf_writer_add_tempo(writer, scale(tempo->time, factor),
                                lround(tempo->beat_seconds * G_USEC_PER_SEC));
    }
    for (guint i = 0; i < midi->metres->len; i++) {
        const PlMidiMetre *metre = &g_array_index(midi->metres, PlMidiMetre, i);

        pl_smf_writer_add_metre(writer, scale(metre->time, factor), metre->beats, metre->unit);
    }
    if (!way->is_bare)
        add_texts(writer, midi->markers, PL_SMF_MARKER, factor);
    pl_smf_writer_end_track(writer, scale(midi->end, factor));
    for (guint i = 0; i < midi->parts->len; i++) {
        add_part(writer, &g_array_index(midi->parts, PlMidiPart, i), way, factor);
        pl_smf_writer_end_track(writer, scale(midi->end, factor));
    }

    g_autoptr(GBytes) file = pl_smf_writer_finish(writer);
    return test_midi_read(file);
}

static PlGame *make_copy(const PlGame *game, const PlKit *kit, const Way *way)
{
    PlGame *copy = pl_game_copy(game);
    g_autoptr(PlTune) silence = pl_tune_new_silent(kit);
    g_autoptr(PlMidi) other = test_midi_new("tempo=150 C5:2 G4");

    if (way->copy == ALL_CLEARED)
        g_assert_true(pl_game_set_only_tune(copy, kit->id, silence, NULL));
    else if (way->copy == CLEARED)
        g_assert_true(pl_game_set_tune(copy, kit->id, silence, NULL));
    else if (way->copy == REPLACED)
        pl_arrangement_free(test_arrange(copy, kit->id, other, NULL));
    return copy;
}

/* Returns: (transfer full): for each note of @voice, as it is played, what else it sounds by */
static char *describe_sound(const PlTune *tune, PlVoice voice)
{
    GString *text = g_string_new(NULL);

    for (guint place = 0; place < tune->order->len; place++) {
        const PlPattern *pattern = pl_tune_get_played(tune, place);
        const GArray *steps = pattern->voices[voice];
        guint end = pl_pattern_count_frames(pattern, PL_SPEED_USUAL), sweeps = 0;

        for (guint i = 0, frame = 0; steps != NULL && i < steps->len && frame < end; i++) {
            sweeps |= pl_steps_get(steps, i)->marks & PL_MARK_SWEEPS;
            if (pl_steps_get(steps, i)->pitch != PL_REST)
                g_string_append_printf(text, "%u",
                                       voice == PL_VOICE_WAVE ? pattern->timbre : sweeps);
            frame += pl_steps_get(steps, i)->length.frames[PL_SPEED_USUAL];
        }
    }
    return g_string_free(text, FALSE);
}

static void assert_same_sound(const PlTune *tune, const PlTune *original)
{
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        g_autofree char *sound = describe_sound(tune, voice),
                        *wanted = describe_sound(original, voice);

        g_assert_cmpstr(sound, ==, wanted);
    }
}

static void assert_hurries_as_well(const PlTune *tune, const PlTune *original)
{
    double usual = pl_tune_find_start(tune, tune->order->len, PL_SPEED_USUAL);
    double hurried = pl_tune_find_start(tune, tune->order->len, PL_SPEED_HURRIED);
    double own_pace = pl_tune_find_start(original, original->order->len, PL_SPEED_HURRIED) / usual;
    guint spread = test_tune_measure_spread(original);

    /* Europe's row does not add up, so its own voices come apart, by how their rests are spelt. */
    g_assert_cmpuint(test_tune_measure_spread(tune), <=, spread + (spread > PL_MOST_DRIFT));
    /* Some of Europe's do not hurry at all. */
    if (pl_pace_is_hurried(own_pace))
        g_assert_cmpfloat_with_epsilon(hurried / usual, own_pace, 0.1);
    else
        g_assert_cmpfloat(hurried / usual, <=, own_pace);
}

static void check_tune(const PlGame *game, const PlMusic *music, PlTuneId id)
{
    const PlTune *original = pl_music_get_tune(music, id);
    const PlKit *kit = pl_music_get_kit(music, id);
    g_autoptr(GBytes) file = pl_tune_export_midi(original, kit);
    g_autoptr(PlMidi) exported = test_midi_read(file);
    guint frames = test_music_count_two_loops(original, kit, PL_SPEED_USUAL);
    g_autoptr(GArray) expected = test_music_hear(game, id, PL_SPEED_USUAL, frames);
    guint once = pl_tune_find_start(original, original->order->len, PL_SPEED_USUAL);

    g_assert_cmpuint(expected->len, >, 0);
    for (const Way *way = ways; way < ways + G_N_ELEMENTS(ways); way++) {
        g_autofree char *what = g_strdup_printf("%s, %s", pl_tune_id_get_name(id), way->name);
        g_autoptr(PlMidi) saved = save_again(exported, way);
        g_autoptr(PlGame) copy = make_copy(game, kit, way);
        g_autoptr(PlArrangement) arrangement = test_arrange(
            copy, id, way->ticks_per_beat > 0 || way->is_bare ? saved : exported, NULL);
        /* Only a marker can say where the loop starts. */
        gboolean loses_loop = way->is_bare && original->loop > 0;
        g_autoptr(GArray) first_time =
            loses_loop ? test_music_hear(game, id, PL_SPEED_USUAL, once) : NULL;
        g_autoptr(GArray) heard =
            test_music_hear(copy, id, PL_SPEED_USUAL, loses_loop ? once : frames);

        g_test_message("%s: %u of %u bytes", what, arrangement->space.used,
                       arrangement->space.size);
        if (arrangement->notes[0] != NULL)
            g_error("%s: %s", what, g_strjoinv(" ", arrangement->notes));
        test_music_assert_notes(heard, loses_loop ? first_time : expected, what);
        assert_hurries_as_well(arrangement->tune, original);
        if (way->is_bare)
            continue;
        assert_same_sound(arrangement->tune, original);
        g_assert_cmpuint(arrangement->tune->loop, ==, original->loop);
        g_assert_cmpuint(arrangement->tune->order->len, ==, original->order->len);
    }
}

static void test_round_trip(PlGame *game)
{
    g_autoptr(PlMusic) music = pl_music_new(game, NULL);

    for (PlTuneId id = 0; id < PL_N_GAME_TUNES; id++) {
        if (pl_music_lists(music, id))
            check_tune(game, music, id);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/round-trip", test_round_trip);
    test_add_for_europe("/round-trip", test_round_trip);
    return g_test_run();
}
