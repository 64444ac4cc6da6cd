/* The demo's driver does what the editor takes any driver of the format to do. */
#include "game/io/pl-expand.h"
#include "music/model/pl-notes.h"
#include "support/test-game.h"
#include "support/test-music.h"

#define MIDDLE_C 60
#define BEAT 24 /* frames; long enough for the bass to hold */
#define FIRST_REGISTER 0x4000
#define SWEEP_REGISTER 0x4001
#define SWEEP_ON 0x80
#define SWEEP_UP 0x08
#define N_ADDED_ROWS 6

#define NOTE(frames)           \
    {                          \
        MIDDLE_C,              \
        {                      \
            {                  \
                frames, frames \
            }                  \
        }                      \
    }
#define REST(frames)           \
    {                          \
        PL_REST,               \
        {                      \
            {                  \
                frames, frames \
            }                  \
        }                      \
    }

static PlMusic *open_music(const PlGame *game)
{
    g_autoptr(GError) error = NULL;
    PlMusic *music = pl_music_new(game, &error);

    g_assert_no_error(error);
    return music;
}

static void assert_all_play_as_read(const PlGame *game)
{
    g_autoptr(PlMusic) music = open_music(game);

    for (guint i = 0; i < PL_N_GAME_TUNES * PL_N_SPEEDS; i++) {
        PlTuneId id = i / PL_N_SPEEDS;
        PlSpeed speed = i % PL_N_SPEEDS;
        const PlTune *tune = pl_music_get_tune(music, id);
        const PlKit *kit = pl_music_get_kit(music, id);
        guint n_frames = test_music_count_two_loops(tune, kit, speed) + BEAT;
        g_autoptr(GArray) heard = test_music_hear(game, id, speed, n_frames);
        g_autoptr(GArray) expected = test_music_expect(tune, kit, speed, n_frames);

        g_assert_true(pl_tune_check(tune, kit, NULL));
        test_music_assert_notes(heard, expected, pl_tune_id_get_name(id));
    }
}

static void test_own_tunes(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(PlMusic) music = open_music(game);
    PlMusicSpace space;

    assert_all_play_as_read(game);
    for (PlTuneId id = 0; id < PL_N_GAME_TUNES; id++)
        g_assert_cmpint(pl_music_lists(music, id), ==,
                        id != PL_TUNE_AREA_SILENCE && id != PL_TUNE_SILENCE && id != PL_TUNE_SPARE);
    /* As src/demo/README.md says. */
    g_assert_true(pl_music_measure(music, PL_TUNE_OVERWORLD, NULL, &space, NULL));
    g_assert_cmpuint(space.size, ==, 1700);
    g_assert_cmpfloat_with_epsilon(space.size - space.used, 280, 30);
}

static void test_ranges(void)
{
    static const guint ranges[][2] = {
        [PL_VOICE_MELODY] = { 43, 103 },
        [PL_VOICE_HARMONY] = { 52, 81 },
        [PL_VOICE_BASS] = { 31, 91 },
    };
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(PlMusic) music = open_music(game);

    for (PlVoice voice = 0; voice < G_N_ELEMENTS(ranges); voice++) {
        for (guint pitch = 1; pitch < PL_N_PITCHES; pitch++)
            g_assert_cmpint(pl_kit_has_pitch(pl_music_get_kit(music, PL_TUNE_STAR), voice, pitch),
                            ==, pitch >= ranges[voice][0] && pitch <= ranges[voice][1]);
    }
}

static void set_tune(PlGame *game, PlTuneId id, PlTune *tune)
{
    g_autoptr(PlMusic) music = open_music(game);
    g_autoptr(GError) error = NULL;

    for (guint i = 0; i < tune->patterns->len; i++)
        pl_pattern_fill(pl_tune_get_pattern(tune, i), pl_music_get_kit(music, id));
    pl_game_set_tune(game, id, tune, &error);
    g_assert_no_error(error);
}

/* Each pattern needs a whole row of its own, so the table's operand moves as far as it can. */
static void test_new_order_and_lengths(void)
{
    g_autoptr(PlGame) game = test_tight_game();
    g_autoptr(PlTune) tune = pl_tune_new();

    for (guint row = 0; row < N_ADDED_ROWS; row++) {
        PlPattern *pattern = pl_pattern_new();

        for (guint i = 0; i < PL_MAX_LENGTHS; i++) {
            guint frames = 2 + row * PL_MAX_LENGTHS + i;
            PlStep step = { MIDDLE_C + row + i, { { frames, frames - 1 } } };

            g_array_append_val(pattern->voices[PL_VOICE_MELODY], step);
        }
        pl_tune_append(tune, pattern);
    }
    tune->loop = 4;
    set_tune(game, PL_TUNE_OVERWORLD, tune);
    assert_all_play_as_read(game);

    g_autoptr(PlGame) expanded = pl_game_expand(game, NULL);
    g_autoptr(PlGame) saved = test_game_reopen(expanded);
    tune->loop = 1;
    set_tune(saved, PL_TUNE_OVERWORLD, tune);

    g_autoptr(PlGame) edited = test_game_reopen(saved);
    g_autoptr(PlMusic) music = open_music(edited);
    g_assert_true(pl_game_is_expanded(edited));
    g_assert_cmpuint(pl_music_get_tune(music, PL_TUNE_OVERWORLD)->loop, ==, 1);
    assert_all_play_as_read(edited);
}

/* What is heard between the starts of notes */

/* Tune @id becomes @steps in @voice, and rests in the others. The harmony is absent. */
static void write_voice(PlGame *game, PlTuneId id, PlVoice voice, const PlStep *steps, guint count)
{
    g_autoptr(PlTune) tune = pl_tune_new();
    PlPattern *pattern = pl_pattern_new();

    for (guint i = 0; i < count; i++)
        g_array_append_vals(pattern->voices[PL_VOICE_MELODY], &(PlStep){ PL_REST, steps[i].length },
                            1);
    pl_pattern_take_voice(pattern, voice, g_array_append_vals(pl_steps_new(), steps, count));
    pl_tune_append(tune, pattern);
    set_tune(game, id, tune);
}

/* Returns: the last value that @address is given up to @frame */
static guint8 find_value(const GArray *writes, guint16 address, guint frame)
{
    guint8 value = 0;

    for (guint i = 0; i < writes->len; i++) {
        const TestWrite *write = &g_array_index(writes, TestWrite, i);

        if (write->address == address && write->frame <= frame)
            value = write->value;
    }
    return value;
}

static gboolean sounds(const GArray *writes, PlVoice voice, guint frame)
{
    static const guint registers[] = {
        [PL_VOICE_HARMONY] = 0, [PL_VOICE_MELODY] = 4, [PL_VOICE_BASS] = 8, [PL_VOICE_DRUMS] = 12
    };

    return (find_value(writes, FIRST_REGISTER + registers[voice], frame) &
            (voice == PL_VOICE_BASS ? 0x7F : 0x0F)) != 0;
}

static void check_ties(PlTuneId id, PlVoice voice, guint frames)
{
    const PlStep steps[] = { NOTE(frames), REST(frames), REST(frames), NOTE(1) };
    g_autoptr(PlGame) game = test_tight_game();

    write_voice(game, id, voice, steps, G_N_ELEMENTS(steps));

    g_autoptr(PlMusic) music = open_music(game);
    guint ties_from = pl_music_get_kit(music, id)->voices[voice].ties_from;
    g_autoptr(GArray) writes = test_music_record(game, id, PL_SPEED_USUAL, 3 * frames);

    g_test_message("%s, %s, %u", pl_tune_id_get_name(id), pl_voice_get_name(voice), frames);
    g_assert_true(sounds(writes, voice, 0));
    g_assert_cmpint(sounds(writes, voice, frames), ==, ties_from > 0 && frames >= ties_from);
    g_assert_cmpint(sounds(writes, voice, 3 * frames - 1), ==, sounds(writes, voice, frames));
}

static void test_ties(void)
{
    for (PlTuneId id = 0; id < PL_N_GAME_TUNES; id++) {
        check_ties(id, PL_VOICE_MELODY, BEAT);
        check_ties(id, PL_VOICE_HARMONY, BEAT);
        check_ties(id, PL_VOICE_BASS, 17);
        check_ties(id, PL_VOICE_BASS, 18);
    }
    check_ties(PL_TUNE_WATER, PL_VOICE_BASS, PL_MAX_STEP_FRAMES);
}

static void test_stop_and_inherited_length(void)
{
    PlStep steps[] = { NOTE(PL_MAX_STEP_FRAMES), REST(PL_MAX_STEP_FRAMES),
                       NOTE(PL_MAX_STEP_FRAMES) };
    g_autoptr(PlGame) game = test_tight_game();

    steps[0].marks = PL_MARK_INHERITS;
    steps[1].marks = PL_MARK_STOPS;
    write_voice(game, PL_TUNE_WATER, PL_VOICE_BASS, steps, G_N_ELEMENTS(steps));
    assert_all_play_as_read(game);

    g_autoptr(GArray) writes =
        test_music_record(game, PL_TUNE_WATER, PL_SPEED_USUAL, 2 * PL_MAX_STEP_FRAMES);
    g_assert_true(sounds(writes, PL_VOICE_BASS, PL_MAX_STEP_FRAMES - 1));
    g_assert_false(sounds(writes, PL_VOICE_BASS, PL_MAX_STEP_FRAMES));
}

static void test_sweep_lasts_for_its_pattern(void)
{
    PlStep steps[] = { NOTE(BEAT), NOTE(BEAT), NOTE(BEAT) };
    g_autoptr(PlGame) game = test_tight_game();

    steps[1].marks = PL_MARK_SWEEPS;
    write_voice(game, PL_TUNE_STAR, PL_VOICE_HARMONY, steps, G_N_ELEMENTS(steps));

    g_autoptr(GArray) writes = test_music_record(game, PL_TUNE_STAR, PL_SPEED_USUAL, 4 * BEAT);
    g_assert_false(find_value(writes, SWEEP_REGISTER, 0) & SWEEP_ON);
    g_assert_cmphex(find_value(writes, SWEEP_REGISTER, BEAT) & (SWEEP_ON | SWEEP_UP), ==, SWEEP_ON);
    g_assert_true(find_value(writes, SWEEP_REGISTER, 2 * BEAT) & SWEEP_ON);
    g_assert_false(find_value(writes, SWEEP_REGISTER, 3 * BEAT) & SWEEP_ON);
}

static void test_absent_harmony(void)
{
    const PlStep step = NOTE(BEAT);

    for (PlTuneId id = PL_TUNE_WATER; id < PL_N_GAME_TUNES; id++) {
        g_autoptr(PlGame) game = test_tight_game();

        write_voice(game, id, PL_VOICE_MELODY, &step, 1);

        g_autoptr(PlMusic) music = open_music(game);
        const PlKit *before = pl_music_get_kit(music, PL_TUNE_OVERWORLD),
                    *kit = pl_music_get_kit(music, id);
        g_autoptr(PlBand) band = pl_band_new(game, kit);

        pl_band_ask(band, before, PL_SPEED_USUAL);
        g_assert_true(pl_band_skip_frame(band));
        pl_band_ask(band, kit, PL_SPEED_USUAL);

        g_autoptr(GArray) writes = test_band_record(band, 1);
        g_assert_cmpint(sounds(writes, PL_VOICE_HARMONY, 0), ==, !kit->needs_no_harmony);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/demo/sound/own-tunes", test_own_tunes);
    g_test_add_func("/demo/sound/ranges", test_ranges);
    g_test_add_func("/demo/sound/new-order-and-lengths", test_new_order_and_lengths);
    g_test_add_func("/demo/sound/ties", test_ties);
    g_test_add_func("/demo/sound/stop-and-inherited-length", test_stop_and_inherited_length);
    g_test_add_func("/demo/sound/sweep-lasts-for-its-pattern", test_sweep_lasts_for_its_pattern);
    g_test_add_func("/demo/sound/absent-harmony", test_absent_harmony);
    return g_test_run();
}
