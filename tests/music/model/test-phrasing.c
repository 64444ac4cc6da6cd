/* The steps that some notes become, case by case. */
#include "music/model/pl-phrasing.h"

#include "music/model/test-steps.h"

#define NOTE(start, frames)            \
    {                                  \
        start, frames, 60, PL_NEW_NOTE \
    }
#define TRY(tune, kit, voice, error, ...)                  \
    try_notes(tune, kit, voice, (PlNote[]){ __VA_ARGS__ }, \
              sizeof((PlNote[]){ __VA_ARGS__ }) / sizeof(PlNote), error)
#define SET(tune, kit, voice, ...) g_assert_true(TRY(tune, kit, voice, NULL, __VA_ARGS__))

static gboolean try_notes(PlTune *tune, const PlKit *kit, PlVoice voice, const PlNote *notes,
                          guint count, GError **error)
{
    g_autoptr(GArray) array = g_array_new(FALSE, FALSE, sizeof(PlNote));

    return pl_tune_set_notes(tune, kit, 0, voice, g_array_append_vals(array, notes, count), error);
}

static PlTune *make_settled(const PlKit *kit, const char *melody, const char *harmony,
                            const char *bass)
{
    PlTune *tune = test_make_tune(melody, harmony, bass);

    pl_tune_settle(tune, kit);
    g_assert_true(pl_tune_check(tune, kit, NULL));
    return tune;
}

static PlStep *get_step(const PlTune *tune, PlVoice voice, guint index)
{
    return pl_steps_get(pl_tune_get_pattern(tune, 0)->voices[voice], index);
}

static void test_settling(void)
{
    PlKit kit = test_make_kit(0);
    g_autoptr(PlTune) tune = test_make_tune("12/8 12/8 24/16", NULL, "48/32 6/4");

    for (guint i = 0; i < 3; i++)
        get_step(tune, PL_VOICE_MELODY, i)->marks = i == 0 ? PL_MARK_INHERITS : PL_MARK_RESTATES;
    pl_tune_settle(tune, &kit);
    test_assert_steps(tune, PL_VOICE_HARMONY, PL_SPEED_USUAL, "-48");
    test_assert_steps(tune, PL_VOICE_BASS, PL_SPEED_USUAL, "48");
    for (guint i = 0; i < 3; i++)
        g_assert_cmpuint(get_step(tune, PL_VOICE_MELODY, i)->marks, ==,
                         i == 1 ? PL_MARK_RESTATES : 0);
}

static void test_filling_drums(void)
{
    PlKit kit = test_make_kit(0);
    g_autoptr(PlTune) tune = test_make_tune("40/29", NULL, NULL);

    pl_pattern_take_voice(pl_tune_get_pattern(tune, 0), PL_VOICE_DRUMS,
                          test_make_steps("-10/7 10/7 -10/7 10/7"));
    pl_tune_settle(tune, &kit);
    test_assert_steps(tune, PL_VOICE_DRUMS, PL_SPEED_USUAL, "-10 10 -10 10 -10");
}

static void test_ready_row(void)
{
    PlKit kit = test_make_kit(0);
    g_autoptr(PlTune) tune = make_settled(&kit, "-48/32 -48/32", NULL, "48/32 48/32");

    SET(tune, &kit, PL_VOICE_MELODY, NOTE(0, 12), NOTE(48, 24));
    test_assert_steps(tune, PL_VOICE_MELODY, PL_SPEED_USUAL, "12 -12 -24 24 -24");
    test_assert_steps(tune, PL_VOICE_MELODY, PL_SPEED_HURRIED, "8 -8 -16 16 -16");
}

static void test_new_length_keeps_pace(void)
{
    PlKit kit = test_make_kit(0);
    g_autoptr(PlTune) tune = make_settled(&kit, "-48/32", NULL, "24/16 24/16");

    SET(tune, &kit, PL_VOICE_MELODY, NOTE(0, 16), NOTE(16, 32));
    test_assert_steps(tune, PL_VOICE_MELODY, PL_SPEED_HURRIED, "11 21");
    test_assert_steps(tune, PL_VOICE_BASS, PL_SPEED_HURRIED, "16 16");
}

static void test_shared_row(void)
{
    PlKit kit = test_make_kit(0);
    g_autoptr(PlTune) tune = test_make_tune("-35/25 -35/25", NULL, NULL);
    PlLengths lengths = { 0 };

    pl_tune_append(tune,
                   test_make_pattern("7/5 14/10 21/15 28/20 35/25 42/30 70/50 84/60", NULL, NULL));
    pl_tune_settle(tune, &kit);
    SET(tune, &kit, PL_VOICE_MELODY, NOTE(56, 14));
    g_assert_true(pl_lengths_add_pattern(&lengths, pl_tune_get_pattern(tune, 0)));
    g_assert_true(pl_lengths_add_pattern(&lengths, pl_tune_get_pattern(tune, 1)));
}

static void test_twin(void)
{
    PlKit kit = test_make_kit(0);
    g_autoptr(PlTune) tune = make_settled(&kit, "12/8 -6/4 -6/4 24/16", NULL, "12/8 12/8 24/16");

    SET(tune, &kit, PL_VOICE_BASS, NOTE(0, 12), NOTE(24, 24));
    test_assert_steps(tune, PL_VOICE_BASS, PL_SPEED_USUAL, "12 -6 -6 24");
}

static void test_freeing_a_length(void)
{
    PlKit kit = test_make_kit(0);
    const char *harmony = "3/2 6/4 9/6 12/8 15/10 18/12 21/14 -60/40 3/2";
    g_autoptr(PlTune) tune = make_settled(&kit, "-60/40 -60/40 -21/14 -6/4", harmony, NULL);
    g_autoptr(PlTune) before = NULL;
    g_autoptr(GError) error = NULL;

    SET(tune, &kit, PL_VOICE_MELODY, NOTE(0, 24));
    test_assert_steps(tune, PL_VOICE_HARMONY, PL_SPEED_USUAL, "3 6 9 12 15 18 21 -24 -24 -12 3");
    before = pl_tune_copy(tune);
    g_assert_false(TRY(tune, &kit, PL_VOICE_MELODY, &error, NOTE(0, 24), NOTE(24, 27)));
    g_assert_error(error, PL_MUSIC_ERROR, PL_MUSIC_ERROR_INVALID);
    g_assert_true(pl_tune_equal(tune, before));
    g_assert_true(try_notes(tune, &kit, PL_VOICE_MELODY, NULL, 0, NULL));
    test_assert_steps(tune, PL_VOICE_MELODY, PL_SPEED_USUAL, "-147");
}

static void test_ties(void)
{
    PlKit kit = test_make_kit(16);
    g_autoptr(PlTune) tune = make_settled(&kit, "-48/32 -48/32 -48/32 -48/32", NULL, NULL);

    SET(tune, &kit, PL_VOICE_BASS, NOTE(0, 96), NOTE(120, 24));
    test_assert_steps(tune, PL_VOICE_BASS, PL_SPEED_USUAL, "48 -48 -12 -12 24 stop");
}

static void test_longest_is_not_held(void)
{
    PlKit kit = test_make_kit(16);
    g_autoptr(PlTune) tune = make_settled(&kit, "-128 -128 -128", NULL, "128 -256");
    g_autoptr(GArray) notes =
        pl_pattern_list_notes(pl_tune_get_pattern(tune, 0), &kit, PL_VOICE_BASS, PL_SPEED_USUAL);

    g_assert_cmpuint(g_array_index(notes, PlNote, 0).frames, ==, 128);
    SET(tune, &kit, PL_VOICE_BASS, NOTE(0, 256));
    test_assert_steps(tune, PL_VOICE_BASS, PL_SPEED_USUAL, "128 -128 stop");
}

static void test_no_silence(void)
{
    PlKit kit = test_make_kit(0);
    g_autoptr(PlTune) tune = make_settled(&kit, "-48/32 -48/32", NULL, NULL);

    kit.voices[PL_VOICE_MELODY].ties_from = 1;
    SET(tune, &kit, PL_VOICE_MELODY, NOTE(24, 5), NOTE(48, 5));
    test_assert_steps(tune, PL_VOICE_MELODY, PL_SPEED_USUAL, "-24 24 48");
}

static void test_repeating_drums(void)
{
    PlKit kit = test_make_kit(0);
    g_autoptr(PlTune) tune = make_settled(&kit, "-48/32 -48/32", NULL, NULL);

    SET(tune, &kit, PL_VOICE_DRUMS, NOTE(12, 99), NOTE(36, 1), NOTE(60, 0), NOTE(84, 12));
    test_assert_steps(tune, PL_VOICE_DRUMS, PL_SPEED_USUAL, "-12 12 -12 12 -12 12 -12 12");

    SET(tune, &kit, PL_VOICE_DRUMS, NOTE(0, 1), NOTE(6, 1), NOTE(24, 1), NOTE(30, 1), NOTE(48, 1),
        NOTE(54, 1), NOTE(72, 1), NOTE(78, 1));
    test_assert_steps(tune, PL_VOICE_DRUMS, PL_SPEED_USUAL, "6 12 -6 6 12 -6 6 12 -6 6 12 -6");
}

static void test_sweep(void)
{
    PlKit kit = test_make_kit(0);
    g_autoptr(PlTune) tune = make_settled(&kit, "-48/32", "12/8 12/8 24/16", NULL);

    kit.needs_no_harmony = TRUE;
    get_step(tune, PL_VOICE_HARMONY, 1)->marks = PL_MARK_SWEEPS;
    SET(tune, &kit, PL_VOICE_HARMONY, { 0, 24, 60, 0 }, { 24, 24, 60, 2 });
    g_assert_cmpuint(get_step(tune, PL_VOICE_HARMONY, 0)->marks, ==, 0);
    g_assert_cmpuint(get_step(tune, PL_VOICE_HARMONY, 1)->marks, ==, PL_MARK_SWEEPS);
    g_assert_true(try_notes(tune, &kit, PL_VOICE_HARMONY, NULL, 0, NULL));
    g_assert_cmpuint(get_step(tune, PL_VOICE_HARMONY, 0)->marks, ==, PL_MARK_SWEEPS);
}

static void test_coded_pitch(void)
{
    PlKit kit = test_make_kit(0);
    g_autoptr(PlTune) tune = make_settled(&kit, "24/16 -24/16", NULL, NULL);

    get_step(tune, PL_VOICE_MELODY, 0)->marks = PL_MARK_CODED;
    get_step(tune, PL_VOICE_MELODY, 0)->code = 60 + PL_N_PITCHES;
    SET(tune, &kit, PL_VOICE_MELODY, { 24, 24, 60, 0 });
    g_assert_cmpuint(get_step(tune, PL_VOICE_MELODY, 1)->code, ==, 60 + PL_N_PITCHES);
    SET(tune, &kit, PL_VOICE_MELODY, { 24, 24, 62, 1 });
    g_assert_cmpuint(get_step(tune, PL_VOICE_MELODY, 1)->marks, ==, 0);
    g_assert_cmpuint(get_step(tune, PL_VOICE_MELODY, 1)->code, ==, 0);
}

static void test_note_after_stop(void)
{
    PlKit kit = test_make_kit(0);
    g_autoptr(PlTune) tune = NULL;

    kit.hurries = FALSE;
    kit.n_ready_rows = 0;
    tune = make_settled(&kit, "-200 -92", NULL, "12 stop 24");
    SET(tune, &kit, PL_VOICE_BASS, NOTE(0, 12), NOTE(268, 12));
    test_assert_steps(tune, PL_VOICE_BASS, PL_SPEED_USUAL, "12 stop 12 stop");
    g_assert_cmpuint(get_step(tune, PL_VOICE_BASS, 2)->marks, ==, PL_MARK_RESTATES);
}

static void test_refusals(void)
{
    static const PlNote faulty[][2] = {
        { NOTE(0, 24), NOTE(12, 24) },   { NOTE(0, 24), NOTE(300, 48) },
        { NOTE(0, 0), NOTE(12, 24) },    { NOTE(0, 12), NOTE(12, 264) },
        { NOTE(0, 12), { 12, 12, 99 } },
    };
    PlKit kit = test_make_kit(0);
    g_autoptr(PlTune) tune = make_settled(&kit, "-240/160 -96/64", NULL, NULL);
    g_autoptr(PlTune) before = pl_tune_copy(tune);

    kit.voices[PL_VOICE_MELODY].codes[99] = PL_NO_NOTE_CODE;
    for (guint i = 0; i < G_N_ELEMENTS(faulty); i++) {
        g_autoptr(GError) error = NULL;

        g_assert_false(try_notes(tune, &kit, PL_VOICE_MELODY, faulty[i], 2, &error));
        g_assert_error(error, PL_MUSIC_ERROR, PL_MUSIC_ERROR_INVALID);
    }
    g_assert_false(TRY(tune, &kit, PL_VOICE_WAVE, NULL, NOTE(0, 12)));
    g_assert_false(pl_tune_set_pattern_frames(tune, &kit, 0, 0, NULL));
    g_assert_false(pl_tune_set_pattern_frames(tune, &kit, 0, G_MAXUINT, NULL));
    g_assert_false(pl_tune_set_beat(tune, &kit, 24, 0, NULL));
    g_assert_true(pl_tune_equal(tune, before));
}

static void test_only_ready_rows(void)
{
    PlKit kit = test_make_kit(0);
    g_autoptr(PlTune) tune = make_settled(&kit, "24/16 -24/16 48/32", NULL, NULL);

    kit.takes_new_rows = FALSE;
    g_assert_false(TRY(tune, &kit, PL_VOICE_MELODY, NULL, NOTE(0, 18)));

    g_autoptr(GArray) lengths = pl_tune_list_note_lengths(tune, &kit, 0, 24);
    g_autoptr(GArray) beats = pl_tune_list_beats(tune, &kit, 24);
    g_assert_cmpmem(lengths->data, lengths->len * sizeof(guint), ((guint[]){ 6, 12, 24, 48 }),
                    4 * sizeof(guint));
    g_assert_cmpmem(beats->data, beats->len * sizeof(guint), ((guint[]){ 12, 16, 24, 32 }),
                    4 * sizeof(guint));
}

static void test_pattern_frames(void)
{
    PlKit kit = test_make_kit(0);
    g_autoptr(PlTune) tune = make_settled(&kit, "24/16 48/32 24/16", NULL, "12/8 12/8 24/16 48/32");

    g_assert_true(pl_tune_set_pattern_frames(tune, &kit, 0, 48, NULL));
    g_assert_true(pl_tune_set_pattern_frames(tune, &kit, 0, 96, NULL));
    test_assert_steps(tune, PL_VOICE_MELODY, PL_SPEED_USUAL, "24 24 -48");
    test_assert_steps(tune, PL_VOICE_BASS, PL_SPEED_USUAL, "12 12 24 stop");
}

static void test_tempo(void)
{
    PlKit kit = test_make_kit(0);
    g_autoptr(PlTune) tune = make_settled(&kit, "6/4 6/4 -12/8 24/16", NULL, "48/32");
    g_autoptr(PlTune) before = pl_tune_copy(tune);

    g_assert_true(pl_tune_set_beat(tune, &kit, 24, 32, NULL));
    test_assert_steps(tune, PL_VOICE_MELODY, PL_SPEED_HURRIED, "6 6 -12 24");
    g_assert_true(pl_tune_set_beat(tune, &kit, 32, 18, NULL));
    test_assert_steps(tune, PL_VOICE_MELODY, PL_SPEED_USUAL, "5 4 -9 18");
    g_assert_true(pl_tune_set_beat(tune, &kit, 18, 72, NULL));
    test_assert_steps(tune, PL_VOICE_MELODY, PL_SPEED_USUAL, "18 18 -36 72");
    g_assert_true(pl_tune_set_beat(tune, &kit, 72, 24, NULL));
    g_assert_true(pl_tune_equal(tune, before));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/phrasing/settling", test_settling);
    g_test_add_func("/phrasing/filling-drums", test_filling_drums);
    g_test_add_func("/phrasing/ready-row", test_ready_row);
    g_test_add_func("/phrasing/new-length-keeps-pace", test_new_length_keeps_pace);
    g_test_add_func("/phrasing/shared-row", test_shared_row);
    g_test_add_func("/phrasing/twin", test_twin);
    g_test_add_func("/phrasing/freeing-a-length", test_freeing_a_length);
    g_test_add_func("/phrasing/ties", test_ties);
    g_test_add_func("/phrasing/longest-is-not-held", test_longest_is_not_held);
    g_test_add_func("/phrasing/no-silence", test_no_silence);
    g_test_add_func("/phrasing/repeating-drums", test_repeating_drums);
    g_test_add_func("/phrasing/sweep", test_sweep);
    g_test_add_func("/phrasing/coded-pitch", test_coded_pitch);
    g_test_add_func("/phrasing/note-after-stop", test_note_after_stop);
    g_test_add_func("/phrasing/refusals", test_refusals);
    g_test_add_func("/phrasing/only-ready-rows", test_only_ready_rows);
    g_test_add_func("/phrasing/pattern-frames", test_pattern_frames);
    g_test_add_func("/phrasing/tempo", test_tempo);
    return g_test_run();
}
