/* An exported tune, read again, has each note on its frame. */
#include "game/music/pl-music.h"
#include "music/midi/pl-midi-export.h"
#include "music/model/pl-notes.h"
#include "support/test-game.h"
#include "support/test-midi.h"

/* In frames. */
#define TOLERANCE 0.2

static PlMidi *export(const PlTune *tune, const PlKit *kit)
{
    g_autoptr(GBytes) file = pl_tune_export_midi(tune, kit);

    return test_midi_read(file);
}

static void expect_frame(const PlMidi *midi, const PlKit *kit, guint64 time, guint frame)
{
    g_assert_cmpfloat_with_epsilon(pl_midi_get_seconds(midi, time) * kit->frame_rate, frame,
                                   TOLERANCE);
}

static const PlMidiPart *find_part(const PlMidi *midi, PlVoice voice)
{
    for (guint i = 0; i < midi->parts->len; i++) {
        const PlMidiPart *part = &g_array_index(midi->parts, PlMidiPart, i);

        if (g_str_equal(part->name, pl_voice_get_label(voice)))
            return part;
    }
    return NULL;
}

static void check_voice(const PlMidi *midi, const PlTune *tune, const PlKit *kit, PlVoice voice)
{
    const PlMidiPart *part = find_part(midi, voice);
    guint count = 0;

    for (guint place = 0, start = 0; place < tune->order->len; place++) {
        const PlPattern *pattern = pl_tune_get_played(tune, place);
        g_autoptr(GArray) notes = pl_pattern_list_notes(pattern, kit, voice, PL_SPEED_USUAL);

        for (guint i = 0; i < notes->len; i++, count++) {
            g_assert_true(part != NULL && count < part->notes->len);

            const PlNote *note = &g_array_index(notes, PlNote, i);
            const PlMidiNote *theirs = &g_array_index(part->notes, PlMidiNote, count);
            g_assert_cmpuint(theirs->pitch, ==, note->pitch);
            expect_frame(midi, kit, theirs->start, start + note->start);
            expect_frame(midi, kit, theirs->end, start + note->start + note->frames);
        }
        start += pl_pattern_count_frames(pattern, PL_SPEED_USUAL);
    }
    if (part == NULL)
        return;
    g_assert_cmpuint(part->notes->len, ==, count);
    g_assert_cmpint(part->channel == PL_MIDI_DRUM_CHANNEL, ==, voice == PL_VOICE_DRUMS);
}

static void check_tune(const PlTune *tune, const PlKit *kit)
{
    g_autoptr(PlMidi) midi = export(tune, kit);

    expect_frame(midi, kit, midi->end, pl_tune_find_start(tune, tune->order->len, PL_SPEED_USUAL));
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
        check_voice(midi, tune, kit, voice);
}

static void test_games(PlGame *game)
{
    g_autoptr(PlMusic) music = pl_music_new(game, NULL);

    g_assert_nonnull(music);
    for (PlTuneId id = 0; id < PL_N_GAME_TUNES; id++)
        check_tune(pl_music_get_tune(music, id), pl_music_get_kit(music, id));
}

static const PlKit plain_kit = { .frame_rate = 60.0988, .has_order = TRUE, .loops = TRUE };

static GArray *new_steps(guint count, guint frames)
{
    GArray *steps = pl_steps_new();

    for (guint i = 0; i < count; i++)
        g_array_append_vals(steps, &(PlStep){ 60 + i % 12, { { frames, frames } } }, 1);
    return steps;
}

static PlPattern *append_pattern(PlTune *tune, guint count, guint frames)
{
    PlPattern *pattern = pl_pattern_new();

    pl_pattern_take_voice(pattern, PL_VOICE_MELODY, new_steps(count, frames));
    pl_tune_append(tune, pattern);
    return pattern;
}

/* Days of it, in which a tempo that is rounded once would be whole frames out. */
static void test_longest(void)
{
    g_autoptr(PlTune) tune = pl_tune_new();

    append_pattern(tune, 250, 248);
    while (tune->order->len < PL_MAX_ORDER)
        g_byte_array_append(tune->order, &(guint8){ 0 }, 1);
    check_tune(tune, &plain_kit);
}

/* No number of ticks suits all of their beats, and the bass waits longer than one event can. */
static void test_many_beats(void)
{
    static const guint lengths[] = { 19, 23, 29, 31, 37, 41, 17 };
    g_autoptr(PlTune) tune = pl_tune_new();

    for (guint i = 0; i < G_N_ELEMENTS(lengths); i++)
        append_pattern(tune, 250, lengths[i]);
    while (tune->order->len < PL_MAX_ORDER - 1)
        g_byte_array_append(tune->order, &(guint8){ 2 }, 1);
    pl_pattern_take_voice(append_pattern(tune, 4, 24), PL_VOICE_BASS, new_steps(2, 48));
    check_tune(tune, &plain_kit);
}

static char *describe_texts(const PlMidi *midi, const GArray *texts)
{
    GString *all = g_string_new(NULL);

    for (guint i = 0; i < texts->len; i++) {
        const PlMidiText *text = &g_array_index(texts, PlMidiText, i);

        g_string_append_printf(all, "%s@%g,", text->text,
                               (double)text->time / midi->ticks_per_beat);
    }
    return g_string_free(all, FALSE);
}

static void test_structure(void)
{
    g_autoptr(PlTune) tune = pl_tune_new();
    PlPattern *first = append_pattern(tune, 8, 24), *second = append_pattern(tune, 6, 24);

    pl_pattern_take_voice(first, PL_VOICE_HARMONY, new_steps(8, 24));
    pl_steps_get(first->voices[PL_VOICE_HARMONY], 2)->marks = PL_MARK_SWEEPS;
    pl_pattern_take_voice(second, PL_VOICE_WAVE, new_steps(6, 24));
    first->timbre = 1;
    second->timbre = 2;
    tune->loop = 1;

    g_autoptr(PlMidi) midi = export(tune, &plain_kit);
    g_autofree char *markers = describe_texts(midi, midi->markers);
    g_autofree char *sweeps = describe_texts(midi, find_part(midi, PL_VOICE_HARMONY)->texts);
    g_autofree char *timbres = describe_texts(midi, find_part(midi, PL_VOICE_WAVE)->texts);

    g_assert_cmpstr(markers, ==, "Pattern A@0,loopStart@8,Pattern B@8,loopEnd@14,");
    g_assert_cmpstr(sweeps, ==, "sweep@2,");
    g_assert_cmpstr(timbres, ==, "timbre 1@0,timbre 2@8,");
    g_assert_cmpuint(midi->tempos->len, ==, 1);
    g_assert_cmpuint(midi->metres->len, ==, 2);
    g_assert_cmpuint(g_array_index(midi->metres, PlMidiMetre, 1).beats, ==, 3);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/midi-export/longest", test_longest);
    g_test_add_func("/midi-export/many-beats", test_many_beats);
    g_test_add_func("/midi-export/structure", test_structure);
    test_add_for_europe("/midi-export/games", test_games);
    test_add_for_all("/midi-export/games", test_games);
    return g_test_run();
}
