/* Small files of our own, brought into the demo and heard in the console. */
#include <math.h>

#include "music/midi/pl-smf-writer.h"
#include "music/model/pl-notes.h"
#include "support/test-arranging.h"
#include "support/test-game.h"
#include "support/test-midi.h"
#include "support/test-support.h"

#define FRAME_RATE 60.0988
#define A_FRAME 1.05
#define TUNE "E5:1 G5 D5:1/2 E5 C5:1 A4 B4 C5:2"

typedef struct {
    PlGame *game;
    PlMidi *midi;
    PlArrangement *arrangement;
    GArray *heard;
} Import;

static void clear_import(Import *import)
{
    pl_game_free(import->game);
    pl_midi_free(import->midi);
    pl_arrangement_free(import->arrangement);
    g_array_unref(import->heard);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Import, clear_import)

/* Returns: (transfer full): the demo, with all its room for one tune */
static PlGame *new_roomy_game(void)
{
    PlGame *game = test_demo_game();
    g_autoptr(PlMusic) music = pl_music_new(game, NULL);
    g_autoptr(PlTune) silence = pl_tune_new_silent(pl_music_get_kit(music, PL_TUNE_OVERWORLD));

    g_assert_true(pl_game_set_only_tune(game, PL_TUNE_OVERWORLD, silence, NULL));
    return game;
}

/* Takes @midi. Whatever else a test asks, all that is heard must be in the file. */
static Import import_midi(PlTuneId id, PlMidi *midi, const PlArrangerChoices *choices)
{
    Import import = { new_roomy_game(), midi };
    g_autoptr(PlMusic) music = pl_music_new(import.game, NULL);

    import.arrangement = test_arrange(import.game, id, midi, choices);
    import.heard = test_arrangement_hear(import.arrangement, import.game, id);
    for (char **note = import.arrangement->notes; *note != NULL; note++)
        g_test_message("%s", *note);
    test_arrangement_assert_true(import.arrangement, midi, pl_music_get_kit(music, id),
                                 import.heard);
    return import;
}

static Import import_as(PlTuneId id, const char *score)
{
    return import_midi(id, test_midi_new(score), NULL);
}

static Import import(const char *score)
{
    return import_as(PL_TUNE_OVERWORLD, score);
}

static guint count_heard(const Import *import, PlVoice voice)
{
    guint count = 0;

    for (guint i = 0; i < import->heard->len; i++)
        count += g_array_index(import->heard, TestNote, i).voice == voice;
    return count;
}

static void assert_voice(const Import *import, PlVoice voice, const char *expected)
{
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint i = 0; i < import->heard->len; i++) {
        const TestNote *note = &g_array_index(import->heard, TestNote, i);
        g_autofree char *name = pl_pitch_name(note->voice, note->pitch);

        if (note->voice == voice)
            g_string_append_printf(text, "%s%s", text->len > 0 ? " " : "", name);
    }
    g_assert_cmpstr(text->str, ==, expected);
}

static void assert_says(const Import *import, const char *words)
{
    if (!test_arrangement_says(import->arrangement, words))
        g_error("“%s” is not in: %s", words, g_strjoinv(" ", import->arrangement->notes));
}

static guint find_start(const Import *import, guint place)
{
    return pl_tune_find_start(import->arrangement->tune, place, PL_SPEED_USUAL);
}

static guint count_frames(const Import *import)
{
    return find_start(import, import->arrangement->tune->order->len);
}

/* Adds a line of notes that never repeats. */
static void add_wandering(GString *score, GRand *rand, int lowest, guint count, const char *length)
{
    for (guint i = 0; i < count; i++)
        g_string_append_printf(score, "%d:%s ", lowest + g_rand_int_range(rand, 0, PL_OCTAVE),
                               length);
}

/* Voices */

static void test_band(void)
{
    g_auto(Import) band = import("name=Pad C4+E4+G4:4 C4+F4+A4\n"
                                 "program=33 C3:2 G2 F2 G2\n"
                                 "name=Echo velocity=40 E4:1 G4 D4:1/2 E4 C4:1 A3 B3 C4:2\n"
                                 "program=73 " TUNE "\n"
                                 "channel=10 36:2 38 36 46\n"
                                 "channel=10 42:1 42 42 42 42 42 42 44");

    assert_voice(&band, PL_VOICE_MELODY, "E5 G5 D5 E5 C5 A4 B4 C5");
    assert_voice(&band, PL_VOICE_BASS, "C3 G2 F2 G2");
    assert_voice(&band, PL_VOICE_HARMONY, "G4 A4");
    assert_voice(&band, PL_VOICE_DRUMS, "low short long short low short long short");
    assert_says(&band, "1 part has no voice, and is left out: 3: Echo (8 notes).");
    assert_says(&band, "4 notes of chords are left out, in bars 1–2");
    assert_says(&band, "Drums: 4 strokes are left out");
}

static void test_piano(void)
{
    g_auto(Import) piano = import("C3+G4+E5:1 D5 G2+B4+G5 F5 C3+E4+C5:2 G2:1 C3");

    assert_voice(&piano, PL_VOICE_MELODY, "E5 D5 G5 F5 C5");
    assert_voice(&piano, PL_VOICE_HARMONY, "G4 B4 E4");
    assert_voice(&piano, PL_VOICE_BASS, "C3 G2 C3 G2 C3");
}

/* The lower voice moves while the upper holds its note. */
static void test_held_tune(void)
{
    PlSmfWriter *writer = pl_smf_writer_new(TEST_MIDI_BEAT);

    pl_smf_writer_add_note(writer, 0, 2 * TEST_MIDI_BEAT, 0, 79, 100);
    pl_smf_writer_add_note(writer, 2 * TEST_MIDI_BEAT, 4 * TEST_MIDI_BEAT, 0, 76, 100);
    for (guint beat = 0; beat < 4; beat++)
        pl_smf_writer_add_note(writer, beat * TEST_MIDI_BEAT, (beat + 1) * TEST_MIDI_BEAT, 0,
                               72 - beat, 100);
    pl_smf_writer_end_track(writer, 0);

    g_autoptr(GBytes) file = pl_smf_writer_finish(writer);
    g_auto(Import) both = import_midi(PL_TUNE_OVERWORLD, test_midi_read(file), NULL);

    assert_voice(&both, PL_VOICE_MELODY, "G5 E5");
    assert_voice(&both, PL_VOICE_HARMONY, "C5 B4 A#4 A4");
}

static void test_names(void)
{
    g_auto(Import) tracker =
        import("name=Square_1 E5 F5\n name=Pulse_2 C4 D4\n name=Triangle G4 A4\n"
               "name=Noise 20 40\n name=DPCM C4");
    g_auto(Import) second = import("name=Square_1 C4 D4\n name=Square_2 E5 F5");
    g_auto(Import) low = import("name=Square_1 E4 F4\n name=Square_2 C3 D3");

    assert_voice(&tracker, PL_VOICE_MELODY, "E5 F5");
    assert_voice(&tracker, PL_VOICE_HARMONY, "C4 D4");
    assert_voice(&tracker, PL_VOICE_BASS, "G4 A4");
    assert_voice(&tracker, PL_VOICE_DRUMS, "low short");
    assert_says(&tracker, "5: DPCM (1 note)");
    assert_voice(&second, PL_VOICE_MELODY, "E5 F5");
    /* The harmony lacks these pitches. */
    assert_voice(&low, PL_VOICE_MELODY, "C3 D3");
}

static void test_passing_tune(void)
{
    g_auto(Import) passed = import(TUNE " " TUNE " r:8\n r:16 G5:2 F5 E5 D5\n [ C3:4 G2 ]3");

    assert_voice(&passed, PL_VOICE_MELODY,
                 "E5 G5 D5 E5 C5 A4 B4 C5 E5 G5 D5 E5 C5 A4 B4 C5 G5 F5 E5 D5");
    assert_voice(&passed, PL_VOICE_HARMONY, "");
    assert_says(&passed, "Melody: 4 notes come from other parts while its own rests, in bars 5–6.");
    g_assert_false(test_arrangement_says(passed.arrangement, "left out"));
}

static void test_silent_voice(void)
{
    g_auto(Import) castle = import_as(PL_TUNE_CASTLE, TUNE " bend=96\n channel=10 [ 36 ]8");

    g_assert_cmpint(castle.arrangement->choices.voices[PL_VOICE_DRUMS].part, ==, PL_NO_PART);
    assert_says(&castle, "2: Drums (8 notes)");
    assert_says(&castle, "1 pitch bend is left out");
}

/* Pitches */

static void test_octaves(void)
{
    g_auto(Import) high = import("E8 G8 D8 C8 F7 G7");
    g_auto(Import) stray = import("E5 G5 D5 C5 A7 B4 C5 D5");

    g_assert_cmpint(high.arrangement->choices.transposition, ==, 0);
    assert_voice(&high, PL_VOICE_MELODY, "E7 G7 D7 C7 F6 G6");
    assert_says(&high, "Melody: It is played 1 octave lower");
    assert_voice(&stray, PL_VOICE_MELODY, "E5 G5 D5 C5 A6 B4 C5 D5");
    assert_says(&stray, "Melody: 1 note is moved to another octave, in bar 2.");
}

/* One octave would bring all but the first note within reach. */
static void test_further_octave(void)
{
    g_auto(Import) high = import("A8:1/2 [ E8 G8 D8 C8 ]4");

    g_assert_cmpint(high.arrangement->choices.transposition, ==, 0);
    g_assert_cmpuint(high.arrangement->n_moved, ==, 0);
}

/* The demo's harmony goes from E3 to A5. */
static void test_key(void)
{
    g_auto(Import) wide = import("name=Melody r:1/4 C5:8\n name=Harmony [ D#3:1/2 G5 D#3 E5 ]4");

    g_assert_cmpint(abs(wide.arrangement->choices.transposition), ==, 1);
    g_assert_cmpuint(wide.arrangement->n_moved, ==, 0);
    assert_says(&wide, "transposed by");
}

static void test_swap(void)
{
    g_auto(Import) duet = import("name=Melody E5 D5 C5 E5 G5 E5\n name=Harmony C4 B3 C3 C4 E4 G4");

    assert_voice(&duet, PL_VOICE_MELODY, "E5 D5 C3 E5 G5 E5");
    assert_voice(&duet, PL_VOICE_HARMONY, "C4 B3 C5 C4 E4 G4");
    assert_says(&duet, "1 note changes places");
}

/* Times */

static void assert_keeps_time(const char *tempo, const char *const *lengths, guint n_notes)
{
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(GString) score = g_string_new(tempo);

    for (guint i = 0; i < n_notes; i++)
        add_wandering(score, rand, 67, 1, lengths[i % g_strv_length((GStrv)lengths)]);
    g_string_append_c(score, '\n');
    add_wandering(score, rand, 43, 16, "1");

    g_auto(Import) piece = import(score->str);
    g_assert_cmpuint(count_heard(&piece, PL_VOICE_MELODY), ==, n_notes);
    g_assert_cmpfloat(piece.arrangement->stretch, ==, 1);
    g_assert_cmpfloat(piece.arrangement->largest_shift, <=, 1.5 * A_FRAME);
    g_assert_cmpuint(test_tune_measure_spread(piece.arrangement->tune), <=, 2);
    g_assert_cmpuint(pl_tune_find_start(piece.arrangement->tune,
                                        piece.arrangement->tune->order->len, PL_SPEED_HURRIED),
                     <, 0.85 * count_frames(&piece));
    g_assert_false(test_arrangement_says(piece.arrangement, "grid"));
}

static void test_tempos(void)
{
    static const char *const tempos[] = { "tempo=120 ", "tempo=97 ", "tempo=133 ", "tempo=176 " };
    static const char *const rhythms[][9] = {
        { "1/4", "1/4", "1/2", "1", "3/4", "1/4", "1" },
        { "1/3", "1/3", "1/3", "1/2", "1/4", "1/4", "2" },
        { "0.6", "0.4", "0.6", "0.4", "1" },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(tempos); i++) {
        for (gsize j = 0; j < G_N_ELEMENTS(rhythms); j++)
            assert_keeps_time(tempos[i], rhythms[j], 140);
    }
}

static void test_tempo_changes(void)
{
    g_auto(Import) piece = import("tempo=100 " TUNE " tempo=163 " TUNE
                                  " tempo=140 C5:1 tempo=120 D5 tempo=90 E5 tempo=70 C5");

    g_assert_cmpuint(count_heard(&piece, PL_VOICE_MELODY), ==, 20);
    g_assert_cmpfloat(piece.arrangement->stretch, ==, 1);
    g_assert_cmpfloat(piece.arrangement->largest_shift, <=, 2 * A_FRAME);
    g_assert_cmpfloat_with_epsilon(piece.arrangement->beats_a_minute, 100, 0.01);
}

static void test_played_by_hand(void)
{
    g_autoptr(GRand) rand = test_rand_new();
    PlSmfWriter *writer = pl_smf_writer_new(TEST_MIDI_BEAT);

    for (guint i = 0; i < 32; i++) {
        guint start = (i + 8) * TEST_MIDI_BEAT / 2 + g_rand_int_range(rand, -20, 21);

        pl_smf_writer_add_note(writer, start, start + g_rand_int_range(rand, 150, 260), 0,
                               60 + i % 17, 100);
    }
    pl_smf_writer_end_track(writer, 0);

    g_autoptr(GBytes) file = pl_smf_writer_finish(writer);
    g_auto(Import) piece = import_midi(PL_TUNE_OVERWORLD, test_midi_read(file), NULL);
    g_assert_cmpuint(piece.heard->len, ==, 32);
    for (guint i = 0; i < piece.heard->len; i++)
        g_assert_cmpfloat_with_epsilon(g_array_index(piece.heard, TestNote, i).frame,
                                       i * FRAME_RATE / 4, A_FRAME);
    assert_says(&piece, "put on a grid");
    assert_says(&piece, "Notes start up to");
}

static void test_articulation(void)
{
    g_auto(Import) smooth = import(TUNE), short_notes = import("gate=60 " TUNE);

    g_assert_cmpuint(short_notes.arrangement->space.used, ==, smooth.arrangement->space.used);
}

static void test_staccato(void)
{
    g_auto(Import) piece = import_as(PL_TUNE_WATER, "gate=30 C5 D5 E5 F5");
    g_autoptr(PlMusic) music = pl_music_new(piece.game, NULL);
    g_autoptr(GArray) notes = pl_pattern_list_notes(pl_tune_get_pattern(piece.arrangement->tune, 0),
                                                    pl_music_get_kit(music, PL_TUNE_WATER),
                                                    PL_VOICE_MELODY, PL_SPEED_USUAL);

    g_assert_cmpuint(notes->len, ==, 4);
    for (guint i = 0; i < notes->len; i++)
        g_assert_cmpfloat(g_array_index(notes, PlNote, i).frames, <=, FRAME_RATE / 4 + A_FRAME);
}

static void test_nothing_to_say(void)
{
    g_auto(Import) piece = import("tempo=97 " TUNE " G5:8");

    g_assert_cmpstr(piece.arrangement->notes[0], ==, NULL);
}

/* Where the bass holds, a long note goes on through its rests, and must end at a real one. */
static void test_long_notes(void)
{
    g_auto(Import) piece = import_as(PL_TUNE_WATER, "tempo=60 C5:12 D5:4\n C3:10 r:4 G2:2");
    g_autoptr(PlMusic) music = pl_music_new(piece.game, NULL);
    g_autoptr(GArray) notes = pl_pattern_list_notes(pl_tune_get_pattern(piece.arrangement->tune, 0),
                                                    pl_music_get_kit(music, PL_TUNE_WATER),
                                                    PL_VOICE_BASS, PL_SPEED_USUAL);

    assert_voice(&piece, PL_VOICE_MELODY, "C5 D5");
    assert_voice(&piece, PL_VOICE_BASS, "C3 G2");
    g_assert_cmpfloat_with_epsilon(g_array_index(notes, PlNote, 0).frames, 10 * FRAME_RATE,
                                   FRAME_RATE);
}

/* Bars and loops; at this tempo a beat is 30.05 frames. */

static void test_start_and_end(void)
{
    g_auto(Import) late = import("r:8 C5:1 D5 E5 F5 G5");
    g_auto(Import) pickup = import("r:7 G4:1 C5 D5 E5 F5 G5:3");
    g_auto(Import) full = import("r:3 G4:1 C5 D5 E5 F5 G5:3 B4:1");
    g_auto(Import) jingle = import_as(PL_TUNE_LEVEL_CLEAR, "r:5 C5:1 D5:1/2");

    g_assert_cmpint(late.arrangement->choices.first_bar, ==, 3);
    g_assert_cmpfloat_with_epsilon(count_frames(&late), 240.4, A_FRAME);
    g_assert_cmpuint(g_array_index(pickup.heard, TestNote, 0).frame, ==, 0);
    g_assert_cmpfloat_with_epsilon(count_frames(&pickup), 240.4, A_FRAME);
    g_assert_cmpfloat_with_epsilon(
        count_frames(&full) - find_start(&full, full.arrangement->tune->loop), 240.4, A_FRAME);
    g_assert_cmpuint(find_start(&full, full.arrangement->tune->loop), ==, 30);
    g_assert_cmpfloat_with_epsilon(count_frames(&jingle), 45, A_FRAME);
}

static void test_markers(void)
{
    static const char score[] = "C5:4 marker=loopStart " TUNE " marker=loopEnd G4:8";
    g_auto(Import) looped = import(score), single = import_as(PL_TUNE_WATER, score);
    g_auto(Import) stale = import(TUNE " marker=loopStart r:4 marker=loopEnd");
    g_auto(Import) cut = import("marker=Pattern_A C5:4 marker=Pattern_B D5 marker=Pattern_B E5");

    g_assert_cmpuint(find_start(&looped, looped.arrangement->tune->loop), ==, 120);
    g_assert_cmpfloat_with_epsilon(count_frames(&looped), 360.6, A_FRAME);
    assert_says(&looped, "loop ends before bar");
    assert_says(&single, "goes back to its start, and not to bar 2");
    g_assert_cmpuint(stale.arrangement->tune->loop, ==, 0);
    g_assert_cmpuint(stale.heard->len, ==, 8);
    g_assert_cmpuint(cut.arrangement->tune->patterns->len, ==, 3);
}

static void test_folding(void)
{
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(GString) a = g_string_new(NULL), b = g_string_new(NULL);

    add_wandering(a, rand, 67, 32, "1/2");
    add_wandering(b, rand, 67, 32, "1/2");

    g_autofree char *score =
        g_strdup_printf("tempo=133 %s %s %s %s\n channel=10 [ 36:1 42:1/2 42 38:1 42 ]16", a->str,
                        a->str, b->str, a->str);
    g_autofree char *thrice = g_strdup_printf("r:3 [ %s ]3", a->str);
    g_auto(Import) piece = import(score), single = import_as(PL_TUNE_UNDERGROUND, thrice);
    g_assert_cmpmem(piece.arrangement->tune->order->data, piece.arrangement->tune->order->len,
                    "\0\0\1\0", 4);
    g_assert_cmpuint(count_heard(&piece, PL_VOICE_MELODY), ==, 128);
    g_assert_cmpuint(count_heard(&piece, PL_VOICE_DRUMS), ==, 80);
    g_assert_cmpfloat(piece.arrangement->largest_shift, <=, 2 * A_FRAME);
    g_assert_cmpfloat_with_epsilon(piece.arrangement->beats_a_minute, 133, 0.2);
    g_assert_cmpuint(single.heard->len, ==, 32);
    g_assert_false(test_arrangement_says(single.arrangement, "ends early"));
}

/* Room */

static PlMidi *new_band(guint n_bars)
{
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(GString) score = g_string_new("tempo=150 name=Lead ");

    add_wandering(score, rand, 72, 4 * n_bars, "1");
    g_string_append_c(score, '\n');
    add_wandering(score, rand, 59, 8 * n_bars, "1/2");
    g_string_append_c(score, '\n');
    add_wandering(score, rand, 43, 2 * n_bars, "2");
    g_string_append(score, "\n channel=10 ");
    add_wandering(score, rand, 35, 8 * n_bars, "1/2");
    return test_midi_new(score->str);
}

static void test_giving_up(void)
{
    static const struct {
        guint n_bars, harmony_a_bar;
        const char *words;
    } steps[] = {
        { 8, 8, NULL },
        { 13, 8, "is played throughout" },
        { 24, 2, "Harmony: For want of room, 144 notes are left out, in bars 1–24." },
        { 32, 0, "Harmony: For want of room, all its 256 notes are left out." },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(steps); i++) {
        guint n_bars = steps[i].n_bars;
        g_auto(Import) piece = import_midi(PL_TUNE_STAR, new_band(n_bars), NULL);

        g_assert_cmpuint(count_heard(&piece, PL_VOICE_MELODY), ==, 4 * n_bars);
        g_assert_cmpuint(count_heard(&piece, PL_VOICE_BASS), ==, 2 * n_bars);
        g_assert_cmpuint(count_heard(&piece, PL_VOICE_HARMONY), ==,
                         steps[i].harmony_a_bar * n_bars);
        g_assert_cmpuint(count_heard(&piece, PL_VOICE_DRUMS), ==, 8 * n_bars);
        if (steps[i].words != NULL)
            assert_says(&piece, steps[i].words);
        else
            g_assert_false(test_arrangement_says(piece.arrangement, "room"));
    }
}

static void test_ending_early(void)
{
    g_auto(Import) piece = import_midi(PL_TUNE_STAR, new_band(100), NULL);

    g_assert_cmpint(piece.arrangement->choices.last_bar, ==, 32);
    g_assert_cmpuint(piece.arrangement->n_bars, ==, 100);
    g_assert_cmpuint(count_heard(&piece, PL_VOICE_MELODY), ==, 4 * 32);
    assert_says(&piece, "ends early, without bars 33–100.");
    assert_says(&piece, "All of it would take about");
}

static void test_no_room(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(PlMidi) long_piece = new_band(400);
    g_autoptr(PlArrangement) filling = test_arrange(game, PL_TUNE_OVERWORLD, long_piece, NULL);
    g_autofree char *score = test_midi_wander(TEST_MIDI_MANY_BARS);
    g_autofree char *long_bars = g_strconcat("metre=48/4 ", score, NULL);
    g_autoptr(PlMidi) midi = test_midi_new(long_bars);
    g_autoptr(PlMusic) music = pl_music_new(game, NULL);
    g_autoptr(PlArrangement) refused = pl_arrange_midi(midi, music, PL_TUNE_PIPE, NULL, NULL);

    g_assert_null(filling->shortage);
    g_assert_true(g_str_has_prefix(refused->shortage, "Not even one bar fits. All of it would"));
    g_assert_nonnull(strstr(refused->shortage, "clear other tunes to get up to 256. Expand"));
    g_assert_true(test_arrangement_says(refused, refused->shortage));
}

/* One after the other, so that room and rows run short. */
static void test_every_tune(PlGame *original)
{
    g_autoptr(PlGame) game = pl_game_copy(original);

    for (PlTuneId id = 0; id < PL_N_GAME_TUNES; id++) {
        g_autoptr(PlMusic) music = pl_music_new(game, NULL);
        g_autofree char *score = g_strdup_printf("tempo=%u " TUNE "\n C3:2 G2 F2 G2", 91 + 7 * id);
        g_autoptr(PlMidi) midi = test_midi_new(score);

        if (!pl_music_lists(music, id))
            continue;

        g_autoptr(PlArrangement) arrangement = test_arrange(game, id, midi, NULL);
        g_autoptr(GArray) heard = test_arrangement_hear(arrangement, game, id);
        test_arrangement_assert_true(arrangement, midi, pl_music_get_kit(music, id), heard);
    }
}

/* Choices */

static void test_choices(void)
{
    PlArrangerChoices choices = pl_arranger_choices_default();

    choices.voices[PL_VOICE_MELODY] = (PlVoiceChoice){ 1, PL_LINE_SECOND, 1 };
    choices.voices[PL_VOICE_HARMONY].part = 0;
    choices.voices[PL_VOICE_BASS].part = PL_NO_PART;
    choices.transposition = -2;
    choices.tempo = 200;
    choices.first_bar = choices.last_bar = 2;

    g_auto(Import) piece = import_midi(
        PL_TUNE_OVERWORLD, test_midi_new(TUNE " D5:4\n C4+E4+G4:4 C4+F4+A4 G4"), &choices);
    assert_voice(&piece, PL_VOICE_MELODY, "D#5");
    assert_voice(&piece, PL_VOICE_HARMONY, "G4 A4 A#4");
    assert_voice(&piece, PL_VOICE_BASS, "");
    g_assert_cmpuint(count_frames(&piece), ==, 60);
    g_assert_cmpfloat_with_epsilon(piece.arrangement->beats_a_minute, 240, 0.01);
    g_assert_false(test_arrangement_says(piece.arrangement, "transposed"));
}

static void test_fixed_and_too_large(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(PlMusic) music = pl_music_new(game, NULL);
    g_autoptr(PlMidi) midi = new_band(140);
    g_autoptr(GError) error = NULL;
    PlArrangerChoices choices = pl_arranger_choices_default();

    choices.last_bar = 140;
    choices.voices[PL_VOICE_HARMONY].part = 1;

    g_autoptr(PlArrangement) arrangement =
        pl_arrange_midi(midi, music, PL_TUNE_OVERWORLD, &choices, &error);
    g_assert_no_error(error);
    g_assert_cmpint(arrangement->choices.last_bar, ==, 140);
    g_assert_cmpint(arrangement->choices.voices[PL_VOICE_HARMONY].part, ==, 1);
    g_assert_cmpuint(arrangement->space.used, >, arrangement->space.size);
    g_assert_true(test_arrangement_says(arrangement, "more than there is room for"));
    g_assert_true(pl_game_set_only_tune(game, PL_TUNE_OVERWORLD, arrangement->tune, NULL));

    g_assert_null(pl_arrange_midi(midi, music, PL_TUNE_WATER, &choices, &error));
    g_assert_error(error, PL_MUSIC_ERROR, PL_MUSIC_ERROR_TOO_LONG);
}

static void assert_refused(const char *score, const PlArrangerChoices *choices, const char *words)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(PlMusic) music = pl_music_new(game, NULL);
    g_autoptr(PlMidi) midi = test_midi_new(score);
    g_autoptr(GError) error = NULL;

    g_assert_null(pl_arrange_midi(midi, music, PL_TUNE_OVERWORLD, choices, &error));
    g_assert_nonnull(strstr(error->message, words));
}

static void test_refusals(void)
{
    PlArrangerChoices part = pl_arranger_choices_default(), bar = part, empty = part, back = part,
                      tempo = part;

    part.voices[PL_VOICE_BASS].part = 1;
    bar.first_bar = 3;
    empty.first_bar = empty.last_bar = back.first_bar = 2;
    back.last_bar = 1;
    tempo.tempo = 0;
    assert_refused(TUNE, &part, "only 1 part");
    assert_refused(TUNE, &bar, "only 2 bars");
    assert_refused("C5:4 r:4 D5", &empty, "no notes in these bars");
    assert_refused(TUNE, &back, "cannot come before");
    assert_refused(TUNE, &tempo, "per cent");
    assert_refused("metre=255/1 tempo=4 C5 D5", NULL, "Bar 1 alone");
}

static void test_absurd_times(void)
{
    g_auto(Import) far = import("r:500000 " TUNE " r:500000 C5");

    g_assert_cmpint(far.arrangement->choices.first_bar, ==, 125001);
    g_assert_cmpuint(far.heard->len, ==, 8);
    assert_says(&far, "ends early");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/arranger/voices/band", test_band);
    g_test_add_func("/arranger/voices/piano", test_piano);
    g_test_add_func("/arranger/voices/held-tune", test_held_tune);
    g_test_add_func("/arranger/voices/names", test_names);
    g_test_add_func("/arranger/voices/passing-tune", test_passing_tune);
    g_test_add_func("/arranger/voices/silent", test_silent_voice);
    g_test_add_func("/arranger/pitches/octaves", test_octaves);
    g_test_add_func("/arranger/pitches/further-octave", test_further_octave);
    g_test_add_func("/arranger/pitches/key", test_key);
    g_test_add_func("/arranger/pitches/swap", test_swap);
    g_test_add_func("/arranger/times/tempos", test_tempos);
    g_test_add_func("/arranger/times/changes", test_tempo_changes);
    g_test_add_func("/arranger/times/by-hand", test_played_by_hand);
    g_test_add_func("/arranger/times/articulation", test_articulation);
    g_test_add_func("/arranger/times/staccato", test_staccato);
    g_test_add_func("/arranger/times/long-notes", test_long_notes);
    g_test_add_func("/arranger/times/nothing-to-say", test_nothing_to_say);
    g_test_add_func("/arranger/times/absurd", test_absurd_times);
    g_test_add_func("/arranger/bars/start-and-end", test_start_and_end);
    g_test_add_func("/arranger/bars/markers", test_markers);
    g_test_add_func("/arranger/bars/folding", test_folding);
    g_test_add_func("/arranger/room/giving-up", test_giving_up);
    g_test_add_func("/arranger/room/none", test_no_room);
    g_test_add_func("/arranger/room/ending-early", test_ending_early);
    test_add_for_all("/arranger/room/every-tune", test_every_tune);
    g_test_add_func("/arranger/choices/obeyed", test_choices);
    g_test_add_func("/arranger/choices/too-large", test_fixed_and_too_large);
    g_test_add_func("/arranger/choices/refused", test_refusals);
    return g_test_run();
}
