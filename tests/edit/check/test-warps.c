/* Warp pipes as the console plays them, beside what Problems says. */
#include "edit/check/pl-checker.h"
#include "game/model/pl-areas.h"
#include "game/model/pl-mazes.h"
#include "game/model/pl-stages.h"
#include "game/model/pl-warps.h"
#include "level/model/pl-links.h"
#include "play/pl-steering.h"
#include "support/test-disk-game.h"
#include "support/test-level.h"
#include "support/test-other-editors.h"
#include "support/test-run.h"

#define ZONE_COLUMN 54
#define MIDDLE_PIPE_COLUMN 39
#define PIPE_ROW 9
#define PIPE_FRAMES 60
#define LAST_CHECK_PAGE 6
#define PATIENCE 900

static guint count_kind(const PlGame *game, PlProblemKind kind, gboolean is_error)
{
    g_autoptr(GArray) problems = pl_game_check(game);
    guint count = 0;

    for (guint i = 0; i < problems->len; i++) {
        const PlProblem *problem = pl_problem_at(problems, i);

        count += problem->kind == kind && pl_problem_is_error(problem) == is_error;
    }
    return count;
}

/* Makes 1-1 a floor with a warp zone that has only its middle pipe, and empties any other zone.
 * Returns: that pipe's entry of the table of destinations */
static guint build_zone(PlGame *game)
{
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        PlArea *area = pl_game_edit_area(game, pl_game_get_area_at(game, i)->id);

        for (guint j = area->objects->len; j-- > 0;) {
            if (pl_area_find_warp_zone(area, pl_area_object(area, j)) != NULL)
                g_array_remove_index(area->objects, j);
        }
    }

    PlPlace place = test_game_place(game, "1-1");
    PlArea *area = test_run_clear_first_level(game);
    PlWarpZone zone = pl_game_find_warp_zone(game, &place);

    test_add_object(area, PL_OBJECT_WARP_ZONE, ZONE_COLUMN, 0, 1);
    test_add_object(area, PL_OBJECT_ENTERABLE_PIPE, MIDDLE_PIPE_COLUMN, PIPE_ROW, 2);
    return zone.first + pl_warp_zone_find_pipe(&zone, MIDDLE_PIPE_COLUMN);
}

static PlRun *start_on_pipe(const PlGame *game)
{
    return test_run_start(game, "1-1", (PlStartOptions){ PL_START_COLUMN, MIDDLE_PIPE_COLUMN });
}

/* Returns: the game's number for the world that the pipe leads to, from 1 */
static guint8 go_down(PlRun *run)
{
    pl_run_set_position(run, PL_SYMBOL_PLAYER_PAGE, 0,
                        MIDDLE_PIPE_COLUMN * PL_RUN_CELL + PL_RUN_CELL / 2);
    for (guint frame = 0; frame < PIPE_FRAMES && pl_run_get(run, PL_SYMBOL_WORLD) == 0; frame++)
        test_run_hold(run, PL_NES_BUTTON_DOWN, 1);

    guint8 world = pl_run_get(run, PL_SYMBOL_WORLD) + 1;
    for (guint frame = 0; frame < PATIENCE && pl_run_get_player(run).status != PL_PLAYER_IN_CONTROL;
         frame++)
        pl_run_frame(run, NULL, NULL);
    return world;
}

static guint8 take_pipe(const PlGame *game, PlId *area)
{
    g_autoptr(PlRun) run = start_on_pipe(game);
    guint8 world = go_down(run);

    *area = pl_run_get_player(run).area;
    return world;
}

static void test_untouched(PlGame *game)
{
    g_assert_cmpuint(count_kind(game, PL_PROBLEM_JUNK_WARP, TRUE), ==, 0);
    g_assert_cmpuint(count_kind(game, PL_PROBLEM_JUNK_WARP, FALSE), ==, 0);
}

static void test_past_the_last_world(PlGame *game)
{
    static const guint8 junk[] = { 0, 0x24 };
    guint entry = build_zone(game);
    PlId area = PL_NO_ID;

    /* The entries of pipes that are not there lead nowhere. */
    memset(pl_game_edit_worlds(game)->warps, 0, pl_game_count_warps(game));
    pl_game_edit_worlds(game)->warps[entry] = 2;
    g_assert_cmpuint(count_kind(game, PL_PROBLEM_JUNK_WARP, TRUE), ==, 0);
    g_assert_cmpuint(take_pipe(game, &area), ==, 2);
    g_assert_cmpuint(area, ==, pl_game_get_worlds(game)->worlds[1].stages[0].area);

    for (gsize i = 0; i < G_N_ELEMENTS(junk); i++) {
        pl_game_edit_worlds(game)->warps[entry] = junk[i];
        g_assert_cmpuint(count_kind(game, PL_PROBLEM_JUNK_WARP, TRUE), ==, 1);
        g_assert_cmpuint(take_pipe(game, &area), ==, junk[i]);
    }
}

static void test_removed_world(PlGame *game)
{
    guint last = pl_game_get_n_worlds(game) - 1;
    guint entry = build_zone(game);
    PlId area = PL_NO_ID;

    pl_game_edit_worlds(game)->warps[entry] = last + 1;
    g_assert_cmpuint(count_kind(game, PL_PROBLEM_JUNK_WARP, TRUE), ==, 0);
    pl_game_edit_worlds(game)->last_world = last - 1;
    g_assert_cmpuint(count_kind(game, PL_PROBLEM_JUNK_WARP, TRUE), ==, 1);
    while (pl_game_get_n_worlds(game) > last)
        g_assert_true(pl_game_remove_stage(game, (PlStagePosition){ last, 0 }, NULL));
    g_assert_cmpuint(count_kind(game, PL_PROBLEM_JUNK_WARP, TRUE), ==, 1);
    g_assert_cmpuint(take_pipe(game, &area), >, pl_game_get_n_worlds(game));
}

static void test_behind_a_flagpole(PlGame *game)
{
    guint entry = build_zone(game);
    guint count = 0;

    pl_game_edit_worlds(game)->warps[entry] = 0;
    test_add_object(pl_game_edit_area(game, test_game_place(game, "1-1").area), PL_OBJECT_FLAGPOLE,
                    MIDDLE_PIPE_COLUMN / 2, 0, 1);

    g_autoptr(GArray) problems = pl_game_check(game);
    for (guint i = 0; i < problems->len; i++) {
        const PlProblem *problem = pl_problem_at(problems, i);

        count += problem->kind == PL_PROBLEM_JUNK_WARP && !pl_problem_is_error(problem) &&
                 g_str_has_suffix(problem->message, "No player gets there.");
    }
    g_assert_cmpuint(count, ==, 1);
}

static void test_behind_a_lock(PlGame *game)
{
    guint entry = build_zone(game);

    pl_game_edit_worlds(game)->warps[entry] = 0;
    test_add_object(pl_game_edit_area(game, test_game_place(game, "1-1").area),
                    PL_OBJECT_SCROLL_LOCK, 2, 0, 1);
    g_assert_cmpuint(count_kind(game, PL_PROBLEM_JUNK_WARP, TRUE), ==, 0);
}

static void test_disk(void)
{
    g_autoptr(PlGame) game = test_disk_game();
    guint entry = build_zone(game);

    pl_game_edit_worlds(game)->warps[entry] = 4;
    g_assert_cmpuint(count_kind(game, PL_PROBLEM_JUNK_WARP, TRUE), ==, 1);
    pl_game_edit_worlds(game)->warps[entry] = 0xA;
    g_assert_cmpuint(count_kind(game, PL_PROBLEM_JUNK_WARP, TRUE), ==, 0);
    g_assert_cmpuint(count_kind(game, PL_PROBLEM_JUNK_LINK, TRUE), ==, 1);
}

/* jGreatEd's mazes */

static void add_check(PlGame *game, const char *level, guint page)
{
    PlPlace place = test_game_place(game, level);

    pl_maze_set_check(game, place.area, PL_NO_ID, place.world, page, PL_LOOP_NEVER);
}

/* Returns: the page whose check sends back a player who has warped, or 0 */
static guint find_jump_after_warp(const PlGame *game)
{
    g_autoptr(PlRun) run = start_on_pipe(game);

    g_assert_cmpuint(go_down(run), ==, 2);
    for (guint frame = 0, column = 0; column <= LAST_CHECK_PAGE * PL_PAGE_COLUMNS + 1; frame++) {
        g_assert_cmpuint(frame, <, 2 * PATIENCE);
        test_run_hold(run, PL_NES_BUTTON_RIGHT | PL_NES_BUTTON_B, 1);
        if (pl_run_get_build_column(run) < column)
            return (column + 1) / PL_PAGE_COLUMNS;
        column = pl_run_get_build_column(run);
    }
    return 0;
}

static guint count_at_pipe(const PlGame *game, PlProblemKind kind)
{
    g_autoptr(GArray) problems = pl_game_check(game);
    guint count = 0;

    for (guint i = 0; i < problems->len; i++) {
        const PlProblem *problem = pl_problem_at(problems, i);

        count +=
            problem->kind == kind && problem->column == MIDDLE_PIPE_COLUMN && !problem->is_harmless;
    }
    return count;
}

static void test_kept_maze(PlGame *game)
{
    gboolean has_code = pl_layout_has(pl_game_get_layout(game), PL_SYMBOL_BUILD_COLUMN);
    PlId second = test_game_place(game, "2-1").area;

    pl_game_edit_worlds(game)->warps[build_zone(game)] = 2;
    if (has_code)
        pl_game_clear_area(game, test_game_place(game, "3-4").area);
    pl_game_clear_area(game, second);
    pl_game_edit_area(game, second)->header = (PlHeader){ .timer = 1, .entrance = 2, .floor = 1 };
    g_assert_cmpuint(count_at_pipe(game, PL_PROBLEM_UNARMED_LOOP), ==, 0);

    add_check(game, "2-1", LAST_CHECK_PAGE - 1);
    g_assert_cmpuint(count_at_pipe(game, PL_PROBLEM_UNARMED_LOOP), ==, 1);
    g_assert_cmpuint(count_at_pipe(game, PL_PROBLEM_STRAY_LOOP), ==, 0);
    g_assert_true(!has_code || find_jump_after_warp(game) == 0);

    add_check(game, "1-1", LAST_CHECK_PAGE);
    g_assert_cmpuint(count_at_pipe(game, PL_PROBLEM_STRAY_LOOP), ==, 1);
    g_assert_true(!has_code || find_jump_after_warp(game) == LAST_CHECK_PAGE);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/warps/untouched", test_untouched);
    test_add_for_all("/warps/past-the-last-world", test_past_the_last_world);
    test_add_for_games("/warps/removed-world", test_removed_world);
    test_add_for_games("/warps/behind-a-lock", test_behind_a_lock);
    test_add_for_games("/warps/behind-a-flagpole", test_behind_a_flagpole);
    g_test_add_func("/warps/disk", test_disk);
    test_add_for("/warps/kept-maze", "disk", test_disk_game_keyed_by_level, test_kept_maze);
    test_add_for("/warps/kept-maze", "jgreated", test_jgreated_game, test_kept_maze);
    return g_test_run();
}
