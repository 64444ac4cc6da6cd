/* The links from area to area, in the demo's own levels. */
#include "test-bob.h"

#define PAGE (PL_PAGE_COLUMNS * CELL)
#define CASTLE_BRIDGE 0x89
#define AIR 0x00

static void assert_at(const PlNes *nes, guint8 area, int page)
{
    g_assert_cmphex(bob_get_area(nes), ==, area);
    g_assert_cmpint(bob_get_x(nes, BOB) / PAGE, ==, page);
}

static void fall_to_death(PlNes *nes)
{
    bob_place(nes, bob_get_x(nes, BOB) / CELL, PL_ROWS + 1);
    bob_hold_until(nes, 0, "player_state", STATE_DYING);
}

static void test_start_begins_the_game(void)
{
    g_autoptr(PlNes) nes = bob_new();

    bob_hold(nes, A | B | RIGHT, SECOND);
    g_assert_cmpuint(bob_get(nes, "mode"), ==, MODE_TITLE);
    g_assert_true(bob_says(nes, "PRESS START"));

    bob_hold(nes, START, 1);
    bob_hold(nes, 0, SECOND);
    g_assert_true(bob_says(nes, "WORLD 1-1"));
    bob_hold_until(nes, 0, "task", TASK_RUN);
    g_assert_cmpuint(bob_get(nes, "mode"), ==, MODE_PLAY);
    g_assert_cmpuint(bob_get(nes, "player_state"), ==, STATE_CONTROL);
    g_assert_cmpuint(bob_get_digits(nes, "timer_digits", 3), ==, 400);
    assert_at(nes, MEADOW, 0);
}

static void test_writes_start_play_during_play(void)
{
    g_autoptr(PlNes) nes = bob_new_at(&(BobStart){ .pointer = FOUNDRY });

    fall_to_death(nes);
    bob_write_start(pl_nes_get_ram(nes), &(BobStart){ SNOWFIELD, .world = 1, .level = 1, .page = 3,
                                                      .power = POWER_FIRE });
    bob_await_area(nes, 0);
    assert_at(nes, SNOWFIELD, 3);
    g_assert_true(bob_says(nes, "2-2"));
    g_assert_cmpuint(bob_get(nes, "player_power"), ==, POWER_FIRE);
    g_assert_cmpuint(bob_get_digits(nes, "timer_digits", 3), ==, 300);
}

static void visit_vault(PlNes *nes, int column, int row)
{
    bob_set(nes, "star_timer", 20); /* against what lives in the pipe */
    bob_carry(nes, column, row);
    bob_hold(nes, RIGHT, 8);
    bob_await_area(nes, DOWN);
    assert_at(nes, VAULT, 0);
    bob_place(nes, 11, FLOOR_ROW);
    bob_await_area(nes, RIGHT);
}

static void test_pipes_and_shared_area(void)
{
    g_autoptr(PlNes) first = bob_new_at(&(BobStart){ .pointer = MEADOW });
    g_autoptr(PlNes) second = bob_new_at(&(BobStart){ SNOWFIELD, .world = 1, .level = 1 });

    visit_vault(first, 44, 8);
    assert_at(first, MEADOW, 4);
    visit_vault(second, 32, 9);
    assert_at(second, SNOWFIELD, 3);
}

static void test_plain_pipe_is_shut(void)
{
    g_autoptr(PlNes) nes = bob_new_at(&(BobStart){ .pointer = MEADOW });

    bob_carry(nes, 12, 9);
    bob_hold(nes, RIGHT, 8);
    bob_hold(nes, DOWN, SECOND);
    g_assert_cmpuint(bob_get(nes, "player_state"), ==, STATE_CONTROL);
    g_assert_cmpint(bob_get_y(nes, BOB), ==, 9 * CELL);
}

static void test_water_pipe(void)
{
    g_autoptr(PlNes) nes = bob_new_at(&(BobStart){ REEF, .level = 2, .page = 6 });

    bob_carry(nes, 117, 8);
    bob_await_area(nes, RIGHT);
    assert_at(nes, SHORE, 0);
}

static void test_vine_and_cloud_fall(void)
{
    g_autoptr(PlNes) nes = bob_new_at(&(BobStart){ MEADOW, .page = 5 });

    bob_carry(nes, 88, 7);
    bob_jump(nes, 0);
    bob_hold(nes, 0, SECOND);
    bob_place(nes, 88, 3);
    bob_hold_until(nes, UP, "player_motion", MOTION_CLIMBING);
    bob_await_area(nes, UP);
    assert_at(nes, CLOUDS, 0);

    bob_hold(nes, 0, SECOND);
    g_assert_cmpint(bob_get_y(nes, BOB), ==, FLOOR_ROW * CELL);
    bob_carry(nes, 62, FLOOR_ROW);
    bob_await_area(nes, 0);
    assert_at(nes, MEADOW, 6);
    g_assert_cmpuint(bob_get(nes, "lives"), ==, 3);
}

static void test_halfway_point(void)
{
    g_autoptr(PlNes) nes = bob_new_at(&(BobStart){ .pointer = MEADOW });

    bob_carry(nes, 98, FLOOR_ROW);
    fall_to_death(nes);
    bob_await_area(nes, 0);
    assert_at(nes, MEADOW, 0);

    bob_carry(nes, 105, FLOOR_ROW);
    fall_to_death(nes);
    bob_await_area(nes, 0);
    assert_at(nes, MEADOW, 6);
    g_assert_cmpuint(bob_get(nes, "lives"), ==, 1);
}

static void test_game_over(void)
{
    g_autoptr(PlNes) nes = bob_new_at(&(BobStart){ .pointer = MEADOW });

    bob_set(nes, "lives", 1);
    bob_set(nes, "timer_digits", 0); /* the hundreds of 400 */
    bob_hold_until(nes, 0, "mode", MODE_GAME_OVER);
    bob_hold(nes, 0, 2 * SECOND);
    g_assert_true(bob_says(nes, "GAME OVER"));
    bob_hold(nes, START, 1);
    g_assert_cmpuint(bob_get(nes, "mode"), ==, MODE_TITLE);
}

/* Returns: the column that Bob is in after running along a corridor of the maze */
static int run_maze(int row)
{
    g_autoptr(PlNes) nes = bob_new_at(&(BobStart){ FOUNDRY, .level = 3, .page = 5 });

    bob_place(nes, 84, row);
    bob_hold(nes, RIGHT | B, 2 * SECOND);
    return bob_get_x(nes, BOB) / CELL;
}

static void test_maze(void)
{
    int passed = run_maze(4);

    g_assert_cmpint(passed, >, 96);
    g_assert_cmpint(run_maze(FLOOR_ROW), ==, passed - PL_LOOP_PAGES * PL_PAGE_COLUMNS);
}

static void test_warp_zone(void)
{
    g_autoptr(PlNes) nes = bob_new_at(&(BobStart){ CELLAR, .level = 1, .page = 6 });

    bob_set(nes, "star_timer", 20); /* against what lives in the pipes */
    bob_carry(nes, 113, 4);
    bob_hold(nes, RIGHT, 8);
    bob_await_area(nes, DOWN);
    assert_at(nes, JUNCTION, 0);

    bob_carry(nes, 23, 8);
    bob_hold(nes, RIGHT, 8);
    bob_hold(nes, 0, SECOND);
    g_assert_true(bob_says(nes, "PICK A PIPE!"));
    bob_await_area(nes, DOWN);
    assert_at(nes, FAIRGROUND, 0);
    g_assert_true(bob_says(nes, "2-1"));
}

static void test_flagpole(void)
{
    g_autoptr(PlNes) nes = bob_new_at(&(BobStart){ MEADOW, .page = 10 });

    bob_place(nes, 165, 5);
    bob_hold_until(nes, RIGHT, "player_state", STATE_POLE);
    bob_await_area(nes, 0);
    assert_at(nes, CELLAR, 0);
    /* 50 for each tick that was left */
    g_assert_cmpuint(bob_get_digits(nes, "score_digits", 6), >, 390 * 50);
}

static void take_axe(PlNes *nes)
{
    bob_carry(nes, 173, 6);
    bob_hold_until(nes, 0, "player_state", STATE_COLLAPSE);
    g_assert_true(bob_shows(nes, 168, 8, CASTLE_BRIDGE));
    g_assert_cmpint(bob_find_body(nes, PL_ENEMY_BOWSER), >=, 0);

    bob_hold_until(nes, 0, "player_state", STATE_RESCUE);
    g_assert_true(bob_shows(nes, 168, 8, AIR));
    g_assert_cmpint(bob_find_body(nes, PL_ENEMY_BOWSER), ==, -1);
    g_assert_cmpint(bob_get_y(nes, BOB), ==, 7 * CELL);
    bob_hold(nes, 0, 4 * SECOND);
    g_assert_true(bob_says(nes, "THANKS, BOB!"));
}

static void test_castle_ends_the_world(void)
{
    g_autoptr(PlNes) nes = bob_new_at(&(BobStart){ FOUNDRY, .level = 3, .page = 9 });

    take_axe(nes);
    bob_await_area(nes, 0);
    assert_at(nes, FAIRGROUND, 0);
}

static void test_last_castle_ends_the_game(void)
{
    g_autoptr(PlNes) nes = bob_new_at(&(BobStart){ FOUNDRY, .world = 1, .level = 2, .page = 9 });

    take_axe(nes);
    bob_hold_until(nes, 0, "mode", MODE_ENDING);
    bob_hold(nes, 0, 2 * SECOND);
    g_assert_true(bob_says(nes, "EVERYTHING IS PLUMB."));

    bob_await_area(nes, START);
    assert_at(nes, MEADOW, 0);
    g_assert_cmpuint(bob_get(nes, "mode"), ==, MODE_PLAY);
    g_assert_true(bob_get(nes, "hard_mode"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/demo/journey/start-begins-the-game", test_start_begins_the_game);
    g_test_add_func("/demo/journey/writes-start-play-during-play",
                    test_writes_start_play_during_play);
    g_test_add_func("/demo/journey/pipes-and-shared-area", test_pipes_and_shared_area);
    g_test_add_func("/demo/journey/plain-pipe-is-shut", test_plain_pipe_is_shut);
    g_test_add_func("/demo/journey/water-pipe", test_water_pipe);
    g_test_add_func("/demo/journey/vine-and-cloud-fall", test_vine_and_cloud_fall);
    g_test_add_func("/demo/journey/halfway-point", test_halfway_point);
    g_test_add_func("/demo/journey/game-over", test_game_over);
    g_test_add_func("/demo/journey/maze", test_maze);
    g_test_add_func("/demo/journey/warp-zone", test_warp_zone);
    g_test_add_func("/demo/journey/flagpole", test_flagpole);
    g_test_add_func("/demo/journey/castle-ends-the-world", test_castle_ends_the_world);
    g_test_add_func("/demo/journey/last-castle-ends-the-game", test_last_castle_ends_the_game);
    return g_test_run();
}
