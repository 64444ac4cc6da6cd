/* Recording the title's demo, held against a console that is only switched on and left alone. */
#include "game/layout/pl-recording-symbols.h"
#include "game/parts/pl-keys.h"
#include "play/pl-playtest.h"
#include "support/test-nestopia.h"
#include "support/test-run.h"
#include "support/test-support.h"

#define A PL_NES_BUTTON_A
#define B PL_NES_BUTTON_B
#define DOWN PL_NES_BUTTON_DOWN
#define LEFT PL_NES_BUTTON_LEFT
#define RIGHT PL_NES_BUTTON_RIGHT

#define SECOND 60
#define PATIENCE (100 * SECOND)
#define LONGEST_MOVE 40
#define N_RANDOM_DEMOS 3
#define N_LOST_ROWS 120
#define HOLE_COLUMN 8

typedef struct {
    guint64 cycles;
    guint8 ram[PL_NES_RAM_SIZE];
} Frame;

/* A recording, with the console's state after each of its frames. */
typedef struct {
    PlPlaytest *playtest;
    const PlAttract *demo;
    const PlLayout *layout;
    guint64 first; /* the frames before it */
    GArray *frames;
    guint n_missed;
} Take;

static Take take_begin(const PlGame *game)
{
    g_autoptr(GError) error = NULL;
    PlPlaytest *playtest = pl_playtest_new_for_demo(game, TRUE, &error);

    g_assert_no_error(error);
    return (Take){ playtest, pl_playtest_get_demo(playtest), pl_game_get_layout(game),
                   pl_nes_get_frame_count(pl_playtest_get_console(playtest)),
                   g_array_new(FALSE, FALSE, sizeof(Frame)) };
}

static void take_clear(Take *take)
{
    pl_playtest_unref(take->playtest);
    g_array_unref(take->frames);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Take, take_clear)

/* While a step is being recorded, nobody knows how much of it is to come. */
static Frame observe(PlNes *nes, const PlLayout *layout)
{
    Frame frame = { pl_nes_get_cycle_count(nes) };

    memcpy(frame.ram, pl_nes_get_ram(nes), sizeof frame.ram);
    frame.ram[pl_layout_address(layout, PL_SYMBOL_RECORDING_COUNTDOWN)] = 0;
    return frame;
}

static void hold(Take *take, guint8 buttons, guint n_frames)
{
    PlNes *nes = pl_playtest_get_console(take->playtest);

    pl_playtest_set_buttons(take->playtest, buttons);
    for (guint i = 0; i < n_frames && take->demo->state == PL_ATTRACT_RUNNING; i++) {
        pl_playtest_step(take->playtest);
        g_array_set_size(take->frames, pl_nes_get_frame_count(nes) - take->first);
        g_array_index(take->frames, Frame, take->frames->len - 1) = observe(nes, take->layout);
        take->n_missed += take->demo->n_missed > 0;
    }
}

static void go_back(Take *take, guint n_frames)
{
    for (guint i = 0; i < n_frames; i++)
        pl_playtest_step_back(take->playtest);
}

static void set_steps(PlGame *game, const PlRecording *recording)
{
    g_autofree char *steps = pl_recording_spell(recording);

    g_assert_true(pl_game_set(game, PL_RECORDING_KEY, steps, NULL));
}

static void assert_plays_back(const Take *take, const PlGame *game)
{
    g_autoptr(PlGame) kept = pl_game_copy(game);

    set_steps(kept, &take->demo->recording);
    g_assert_cmpuint(take->frames->len, >=, take->demo->frame);

    g_autoptr(PlRun) run = pl_run_new(kept, NULL);
    test_run_hold(run, 0, take->first);
    for (guint i = 0; i < take->frames->len; i++) {
        const Frame *played = &g_array_index(take->frames, Frame, i);

        pl_nes_run_frame(run->nes, NULL, NULL);

        Frame shown = observe(run->nes, run->layout);
        g_assert_cmpuint(shown.cycles, ==, played->cycles);
        g_assert_cmpmem(shown.ram, sizeof shown.ram, played->ram, sizeof played->ram);
    }
}

/* Start and Select are among the buttons. */
static void play_at_random(Take *take, GRand *rand)
{
    while (take->demo->state == PL_ATTRACT_RUNNING) {
        if (g_rand_int_range(rand, 0, 4) == 0)
            go_back(take, g_rand_int_range(rand, 1, LONGEST_MOVE));
        hold(take, RIGHT | (g_rand_int(rand) & ~(guint)(LEFT | DOWN)),
             g_rand_int_range(rand, 1, LONGEST_MOVE));
    }
    g_assert_cmpint(take->demo->state, !=, PL_ATTRACT_FAILED);
}

static void test_plays_back_exactly(PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();
    g_auto(Take) take = take_begin(game);
    int x = take.demo->player.x;

    play_at_random(&take, rand);
    g_assert_cmpint(take.demo->player.x, >, x);
    assert_plays_back(&take, game);
}

/* With firebars to turn, the game takes more than a frame to throw away the records that find no
 * slot. */
static void test_missed_frames(PlGame *game)
{
    PlArea *area = test_run_clear_first_level(game);

    for (guint i = 0; i < N_LOST_ROWS; i++)
        test_run_add_object(area, PL_OBJECT_COIN_ROW, 2 * PL_PAGE_COLUMNS - 2, 0, 1);
    for (int i = 0; i < PL_ENEMY_SLOTS; i++)
        test_run_add_enemy(area, PL_ENEMY_FIREBAR, PL_PAGE_COLUMNS + 2 + i, 1);

    g_auto(Take) take = take_begin(game);
    for (guint i = 0; i < 8; i++)
        hold(&take, RIGHT | B | (i % 2 * A), SECOND / 2);
    g_assert_cmpuint(take.n_missed, >, 0);
    g_assert_cmpuint(take.demo->frame + take.n_missed, ==, take.frames->len);
    assert_plays_back(&take, game);
}

static void test_steps_run_out(PlGame *game)
{
    test_run_clear_first_level(game);

    g_auto(Take) take = take_begin(game);
    hold(&take, LEFT, PL_MAX_RECORDED_STEP_FRAMES + 1);
    g_assert_cmpuint(take.demo->recording.n_steps, ==, 2);
    for (guint i = 2; i < take.demo->room; i++)
        hold(&take, i % 2 ? A : B, 2);
    g_assert_cmpint(take.demo->state, ==, PL_ATTRACT_RUNNING);
    hold(&take, RIGHT, 1);
    g_assert_cmpint(take.demo->state, ==, PL_ATTRACT_OVER);
    g_assert_cmpuint(take.demo->recording.n_steps, ==, take.demo->room);
    assert_plays_back(&take, game);
}

static void test_death_can_be_rewound(PlGame *game)
{
    test_run_add_object(test_run_clear_first_level(game), PL_OBJECT_HOLE, HOLE_COLUMN, 0, 4);

    g_auto(Take) take = take_begin(game);
    hold(&take, RIGHT, PATIENCE);
    g_assert_cmpint(take.demo->state, ==, PL_ATTRACT_DIED);
    g_assert_cmpint(take.demo->player.x / PL_RUN_CELL - HOLE_COLUMN, <, 4);
    go_back(&take, take.demo->frame - 10);
    hold(&take, LEFT, SECOND);
    g_assert_cmpint(take.demo->state, ==, PL_ATTRACT_RUNNING);

    g_autofree char *steps = pl_recording_spell(&take.demo->recording);
    g_assert_cmpstr(steps, ==, "right:10 left:60");
}

static void test_pipe_ends_it(PlGame *game)
{
    test_run_add_object(test_run_clear_first_level(game), PL_OBJECT_WATER_PIPE, HOLE_COLUMN, 9, 1);

    g_auto(Take) take = take_begin(game);
    hold(&take, RIGHT, 10 * SECOND);
    g_assert_cmpint(take.demo->state, ==, PL_ATTRACT_LEFT);
    assert_plays_back(&take, game);
}

static void test_going_back_to_moments(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_auto(Take) take = take_begin(game);

    hold(&take, A, 5);
    g_assert_true(pl_playtest_restart(take.playtest, NULL));
    hold(&take, RIGHT, 20);
    pl_playtest_quick_save(take.playtest);
    hold(&take, LEFT, 20);
    g_assert_true(pl_playtest_stop_recording(take.playtest));
    g_assert_true(pl_playtest_quick_load(take.playtest, NULL));
    hold(&take, RIGHT, 5);

    g_autofree char *steps = pl_recording_spell(&take.demo->recording);
    g_assert_cmpstr(steps, ==, "right:25");
    assert_plays_back(&take, game);
}

static guint tick_a_while(PlPlaytest *playtest, gint64 *time)
{
    guint n_frames = 0;

    for (guint i = 0; i < 10; i++)
        n_frames += pl_playtest_tick(playtest, *time += G_TIME_SPAN_SECOND / SECOND);
    return n_frames;
}

static void test_starts_with_a_button(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_auto(Take) take = take_begin(game);
    gint64 time = 0;

    pl_playtest_set_buttons(take.playtest, PL_NES_BUTTON_START);
    g_assert_cmpuint(tick_a_while(take.playtest, &time), ==, 0);
    g_assert_false(pl_playtest_stop_recording(take.playtest));
    pl_playtest_set_buttons(take.playtest, RIGHT);
    g_assert_cmpuint(tick_a_while(take.playtest, &time), >, 0);
    g_assert_true(pl_playtest_stop_recording(take.playtest));
    g_assert_cmpuint(tick_a_while(take.playtest, &time), ==, 0);
}

static void test_edits_replay_it(void)
{
    g_autoptr(PlGame) game = test_demo_game();

    test_run_clear_first_level(game);

    g_auto(Take) take = take_begin(game);
    hold(&take, A, 10);
    hold(&take, RIGHT, 3 * SECOND);
    g_assert_cmpint(take.demo->player.x, >, HOLE_COLUMN * PL_RUN_CELL);

    test_run_add_object(test_run_clear_first_level(game), PL_OBJECT_SOLID_COLUMN, HOLE_COLUMN, 7,
                        4);
    g_assert_true(pl_playtest_update(take.playtest, game, NULL));
    g_assert_cmpint(take.demo->player.x / PL_RUN_CELL, ==, HOLE_COLUMN - 1);

    g_autofree char *steps = pl_recording_spell(&take.demo->recording);
    g_assert_cmpstr(steps, ==, "a:10 right:180");
}

static void wait_for_step(PlRun *run, gboolean is_playing)
{
    for (guint i = 0; (pl_run_get(run, PL_SYMBOL_RECORDING_STEP) != 0) != is_playing; i++) {
        g_assert_cmpuint(i, <, PATIENCE);
        pl_nes_run_frame(run->nes, NULL, NULL);
    }
}

/* The first has no steps at all, and the others hold opposite directions too. */
static void test_no_demo_hangs(PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();
    guint room = pl_recording_get_room(pl_game_get_layout(game));

    for (guint i = 0; i < N_RANDOM_DEMOS; i++) {
        PlRecording recording = { i > 0 ? room : 0 };

        for (guint j = 0; j < recording.n_steps; j++)
            recording.steps[j] = (PlRecordedStep){ g_rand_int(rand) & PL_STEP_BUTTONS,
                                                   g_rand_int_range(rand, 1, LONGEST_MOVE) };
        set_steps(game, &recording);

        g_autoptr(PlRun) run = pl_run_new(game, NULL);
        wait_for_step(run, TRUE);
        wait_for_step(run, FALSE);
        test_run_hold(run, 0, 2 * SECOND);
        test_run_hold(run, PL_NES_BUTTON_START, 2);
        test_run_hold(run, 0, 5 * SECOND);
        g_assert_true(pl_run_is_in_area(run));
    }
}

static void test_in_nestopia(PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();
    g_auto(Take) take = take_begin(game);
    g_autoptr(PlGame) kept = pl_game_copy(game);

    play_at_random(&take, rand);
    set_steps(kept, &take.demo->recording);

    g_autoptr(PlRun) run = pl_run_new(kept, NULL);
    g_autoptr(TestNestopia) nestopia = test_nestopia_new(pl_rom_get_bytes(run->rom));
    if (nestopia == NULL) {
        g_test_skip("Nestopia's libretro core is not installed");
        return;
    }

    const guint8 *ram = test_nestopia_get_ram(nestopia);
    for (guint i = 0; ram[pl_layout_address(take.layout, PL_SYMBOL_RECORDING_STEP)] != 1; i++) {
        g_assert_cmpuint(i, <, PATIENCE);
        test_nestopia_run_frame(nestopia, 0);
    }
    for (guint i = 0; i < take.frames->len; i++) {
        for (PlSymbol symbol = PL_SYMBOL_PLAYER_PAGE; symbol <= PL_SYMBOL_SCREEN_X; symbol++) {
            guint address = pl_layout_address(take.layout, symbol);

            g_assert_cmpuint(ram[address], ==, g_array_index(take.frames, Frame, i).ram[address]);
        }
        test_nestopia_run_frame(nestopia, 0);
    }
}

static void test_start_ends_the_cartridges_demo(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(PlRun) run = pl_run_new(game, NULL);

    wait_for_step(run, TRUE);
    test_run_hold(run, 0, 5 * SECOND);
    g_assert_cmpint(pl_run_get_player_in(run, PL_MODE_TITLE).screen_x, >, PL_RUN_PAGE);
    g_assert_cmpuint(test_run_count_wrong_cells(run), ==, 0);
    test_run_hold(run, PL_NES_BUTTON_START, 1);
    test_run_hold(run, 0, 3 * SECOND);
    g_assert_cmpint(pl_run_get_player(run).status, ==, PL_PLAYER_IN_CONTROL);
    g_assert_cmpint(pl_run_get_player(run).screen_x, ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/attract/plays-back-exactly", test_plays_back_exactly);
    test_add_for_hacks("/attract/plays-back-exactly", test_plays_back_exactly);
    test_add_for_games("/attract/missed-frames", test_missed_frames);
    test_add_for_all("/attract/steps-run-out", test_steps_run_out);
    test_add_for_all("/attract/death-can-be-rewound", test_death_can_be_rewound);
    test_add_for_all("/attract/pipe-ends-it", test_pipe_ends_it);
    test_add_for_all("/attract/no-demo-hangs", test_no_demo_hangs);
    test_add_for_games("/attract/in-nestopia", test_in_nestopia);
    g_test_add_func("/attract/going-back-to-moments", test_going_back_to_moments);
    g_test_add_func("/attract/starts-with-a-button", test_starts_with_a_button);
    g_test_add_func("/attract/edits-replay-it", test_edits_replay_it);
    g_test_add_func("/attract/start-ends-the-cartridges-demo", test_start_ends_the_cartridges_demo);
    return g_test_run();
}
