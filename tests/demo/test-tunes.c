/* The running game asks for the right tunes, and goes on whatever they are. */
#include "game/io/pl-expand.h"
#include "game/music/pl-music.h"
#include "game/parts/pl-keys.h"
#include "music/model/pl-notes.h"
#include "support/test-console.h"
#include "support/test-game.h"
#include "support/test-level.h"
#include "test-bob.h"

#define MIDDLE_C 60
#define LONGEST_WAIT 1024 /* frames, as in tasks.s */
#define FADING_FRAMES 10

static void assert_plays(PlNes *nes, PlTuneId id)
{
    gboolean is_jingle = pl_tune_id_is_jingle(id);

    bob_hold(nes, 0, 2);
    g_assert_cmphex(bob_get(nes, "area_playing"), ==, is_jingle ? 0 : pl_tune_id_get_bit(id));
    g_assert_cmphex(bob_get(nes, "jingle_playing"), ==, is_jingle ? pl_tune_id_get_bit(id) : 0);
}

static PlNes *start_in(const PlGame *game, const BobStart *start)
{
    g_autoptr(PlRom) rom = pl_game_build_playable_rom(game, NULL);
    PlNes *nes = test_console_new(pl_rom_get_bytes(rom));

    bob_hold_until(nes, 0, "task", TASK_RUN);
    bob_write_start(pl_nes_get_ram(nes), start);
    bob_hold_until(nes, 0, "task", TASK_RUN);
    return nes;
}

static void test_choices(void)
{
    static const struct {
        const char *key;
        PlTuneId tune;
        guint8 area;
    } choices[] = {
        { "tune.water", PL_TUNE_WATER, REEF },
        { "tune.overworld", PL_TUNE_OVERWORLD, MEADOW },
        { "tune.underground", PL_TUNE_UNDERGROUND, CELLAR },
        { "tune.castle", PL_TUNE_CASTLE, FOUNDRY },
        { "tune.cloud", PL_TUNE_CLOUD, CLOUDS },
        { "tune.pipe", PL_TUNE_PIPE, SHORE },
    };
    g_autoptr(PlGame) game = test_demo_game();
    PlId shore = test_game_place(game, "0x22").area;

    pl_game_edit_area(game, shore)->header.entrance = PL_FIRST_WALKING_ENTRANCE;
    for (gsize i = 0; i < G_N_ELEMENTS(choices); i++) {
        g_autoptr(PlNes) before = start_in(game, &(BobStart){ .pointer = choices[i].area });

        assert_plays(before, choices[i].tune);
        g_assert_true(pl_game_set(game, choices[i].key, "star", NULL));

        g_autoptr(PlNes) after = start_in(game, &(BobStart){ .pointer = choices[i].area });
        assert_plays(after, PL_TUNE_STAR);
    }
}

static void test_star(void)
{
    g_autoptr(PlArea) area = pl_area_new(PL_AREA_UNDERGROUND);

    test_add_object(area, PL_OBJECT_BRICK_STAR, 5, FLOOR_ROW - 4, 1);

    g_autoptr(PlNes) nes = bob_new_in(area, POWER_NONE);
    bob_place(nes, 5, FLOOR_ROW);
    bob_jump(nes, 0);
    bob_hold(nes, 0, SECOND);
    bob_place(nes, (bob_get_x(nes, ITEM) + CELL / 2) / CELL, bob_get_y(nes, ITEM) / CELL);
    assert_plays(nes, PL_TUNE_STAR);
    bob_hold_until(nes, 0, "star_timer", 0);
    assert_plays(nes, PL_TUNE_UNDERGROUND);
}

static void fall(PlNes *nes)
{
    bob_place(nes, bob_get_x(nes, BOB) / CELL, PL_ROWS + 1);
    bob_hold_until(nes, 0, "player_state", STATE_DYING);
}

static void run_low_on_time(PlNes *nes)
{
    bob_set(nes, "timer_digits", 1); /* the hundreds */
    bob_hold_until(nes, 0, "timer_digits", 0);
}

static void test_hurry_death_and_game_over(void)
{
    g_autoptr(PlNes) nes = bob_new_at(&(BobStart){ .pointer = CELLAR });

    run_low_on_time(nes);
    assert_plays(nes, PL_TUNE_HURRY);
    bob_hold_until(nes, 0, "jingle_playing", 0);
    bob_hold(nes, 0, SECOND);
    assert_plays(nes, PL_TUNE_UNDERGROUND);
    g_assert_cmpuint(bob_get(nes, "hurry_rows"), ==, PL_ROW_SIZE);

    bob_set(nes, "lives", 1);
    fall(nes);
    assert_plays(nes, PL_TUNE_DEATH);
    g_assert_cmpuint(bob_get(nes, "hurry_rows"), ==, 0);
    bob_hold_until(nes, 0, "mode", MODE_GAME_OVER);
    bob_hold(nes, 0, 2);
    assert_plays(nes, PL_TUNE_GAME_OVER);
}

static void test_castle_clear_and_ending(void)
{
    g_autoptr(PlNes) nes = bob_new_at(&(BobStart){ FOUNDRY, .world = 1, .level = 2, .page = 9 });

    bob_carry(nes, 173, 6);
    bob_hold_until(nes, 0, "player_state", STATE_RESCUE);
    assert_plays(nes, PL_TUNE_CASTLE_CLEAR);
    bob_hold_until(nes, 0, "mode", MODE_ENDING);
    bob_hold(nes, 0, 30 * SECOND);
    assert_plays(nes, PL_TUNE_ENDING);
    bob_await_area(nes, START);
    assert_plays(nes, PL_TUNE_OVERWORLD);
}

/* Jingles of any length */

static PlGame *make_jingles(guint n_notes)
{
    static const PlTuneId jingles[] = { PL_TUNE_DEATH, PL_TUNE_LEVEL_CLEAR, PL_TUNE_HURRY };
    const PlStep step = { MIDDLE_C, { { PL_MAX_STEP_FRAMES, PL_MAX_STEP_FRAMES } } };
    PlGame *game = test_demo_game();
    g_autoptr(PlMusic) music = pl_music_new(game, NULL);

    for (gsize i = 0; i < G_N_ELEMENTS(jingles); i++) {
        g_autoptr(PlTune) tune = pl_tune_new();

        pl_tune_append(tune, pl_pattern_new());
        for (guint note = 0; note < n_notes; note++)
            g_array_append_val(pl_tune_get_pattern(tune, 0)->voices[PL_VOICE_MELODY], step);
        pl_tune_settle(tune, pl_music_get_kit(music, jingles[i]));
        g_assert_true(pl_game_set_tune(game, jingles[i], tune, NULL));
    }
    return game;
}

/* The area is left once a jingle of @n_notes is over, unless it is very long. */
static void check_wait(PlNes *nes, PlTuneId id, guint n_notes)
{
    guint frames = 0, wait = MIN(n_notes * PL_MAX_STEP_FRAMES, LONGEST_WAIT);
    guint8 heard = 0;

    for (; bob_get(nes, "task") == TASK_RUN; frames++) {
        g_assert_cmpuint(frames, <, wait + 8 * SECOND);
        bob_hold(nes, 0, 1);
        heard |= bob_get(nes, "jingle_playing");
    }
    g_assert_cmpuint(frames, >=, wait);
    g_assert_cmphex(heard, ==, n_notes > 0 ? pl_tune_id_get_bit(id) : 0);
    bob_await_area(nes, 0);
}

static void test_jingle_length(gconstpointer data)
{
    guint n_notes = GPOINTER_TO_UINT(data);
    g_autoptr(PlGame) game = make_jingles(n_notes);
    g_autoptr(PlNes) nes = start_in(game, &(BobStart){ MEADOW, .page = 10 });

    bob_place(nes, 165, 5);
    bob_hold_until(nes, RIGHT, "player_state", STATE_POLE);
    check_wait(nes, PL_TUNE_LEVEL_CLEAR, n_notes);
    assert_plays(nes, PL_TUNE_UNDERGROUND);

    run_low_on_time(nes);
    assert_plays(nes, n_notes > 0 ? PL_TUNE_HURRY : PL_TUNE_UNDERGROUND);
    fall(nes);
    check_wait(nes, PL_TUNE_DEATH, n_notes);
    assert_plays(nes, PL_TUNE_UNDERGROUND);
}

/* Silence */

/* Returns: whether there is any sound in the next @n_frames */
static gboolean listen(PlNes *nes, guint n_frames)
{
    int least = G_MAXINT16, most = G_MININT16;
    PlNesSound sound;

    for (guint frame = 0; frame < n_frames; frame++) {
        pl_nes_run_frame(nes, NULL, &sound);
        for (guint i = 0; i < sound.n_samples; i++) {
            least = MIN(least, sound.samples[i]);
            most = MAX(most, sound.samples[i]);
        }
    }
    return most - least > G_MAXINT16 / 256;
}

static void test_title_is_silent(void)
{
    g_autoptr(PlNes) nes = bob_new();

    listen(nes, FADING_FRAMES);
    bob_set(nes, "jingle_queue", pl_tune_id_get_bit(PL_TUNE_ENDING));
    g_assert_false(listen(nes, 15 * SECOND));
    g_assert_cmpint(bob_get_x(nes, BOB), >, PL_PAGE_COLUMNS * CELL); /* the title's demo runs */
    bob_await_area(nes, START);
    assert_plays(nes, PL_TUNE_OVERWORLD);
}

static void test_pause(void)
{
    g_autoptr(PlNes) nes = bob_new_at(&(BobStart){ .pointer = REEF });

    bob_hold(nes, START, 1);
    listen(nes, FADING_FRAMES);
    g_assert_true(listen(nes, FADING_FRAMES / 2)); /* its effect */
    listen(nes, 2 * FADING_FRAMES);
    g_assert_false(listen(nes, SECOND));
    bob_hold(nes, 0, 1);
    bob_hold(nes, START, SECOND);
    g_assert_true(listen(nes, SECOND));
    assert_plays(nes, PL_TUNE_WATER);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/demo/tunes/choices", test_choices);
    g_test_add_func("/demo/tunes/star", test_star);
    g_test_add_func("/demo/tunes/hurry-death-and-game-over", test_hurry_death_and_game_over);
    g_test_add_func("/demo/tunes/castle-clear-and-ending", test_castle_clear_and_ending);
    g_test_add_data_func("/demo/tunes/empty-jingles", GUINT_TO_POINTER(0), test_jingle_length);
    g_test_add_data_func("/demo/tunes/long-jingles", GUINT_TO_POINTER(3), test_jingle_length);
    g_test_add_data_func("/demo/tunes/endless-jingles", GUINT_TO_POINTER(60), test_jingle_length);
    g_test_add_func("/demo/tunes/title-is-silent", test_title_is_silent);
    g_test_add_func("/demo/tunes/pause", test_pause);
    return g_test_run();
}
