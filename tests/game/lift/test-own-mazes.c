/* Maze checks that are an area's own, played on an expanded ROM. */
#include "game/io/pl-expand.h"
#include "game/io/pl-save.h"
#include "game/model/pl-mazes.h"
#include "game/parts/pl-own-checks.h"
#include "game/parts/pl-parts.h"
#include "play/pl-resume.h"
#include "support/test-run.h"
#include "support/test-wide.h"

#define ON_FLOOR (11 * PL_LOOP_ROW_HEIGHT)
#define IN_THE_AIR (7 * PL_LOOP_ROW_HEIGHT)
#define N_PAGES 10
#define LAST_COLUMN ((N_PAGES - 1) * PL_PAGE_COLUMNS)
#define RUN (PL_NES_BUTTON_RIGHT | PL_NES_BUTTON_B)
#define MAX_FRAMES 2000
#define FRAMES_A_PAGE 100
#define NEVER (-1)

/* Each page looks different. Returns: the area */
static PlId lay_out(PlGame *game, const char *level, gboolean is_wide)
{
    PlId id = test_game_place(game, level).area;

    pl_game_clear_area(game, id);

    PlArea *area = pl_game_edit_area(game, id);
    area->header = (PlHeader){ .timer = 1, .entrance = 2, .floor = 1 };
    for (int page = 0; page < N_PAGES; page++) {
        test_run_add_object(area, PL_OBJECT_SOLID_ROW, page * PL_PAGE_COLUMNS + 3, page % 5, 4);
        /* So many that no offset of one byte reaches the restart. */
        for (int i = 0; is_wide && i < 5 * PL_PAGE_COLUMNS; i++)
            test_run_add_object(area, PL_OBJECT_USED_BLOCK, page * PL_PAGE_COLUMNS + i / 5,
                                i % 5 + page % 2, 1);
    }
    g_assert_cmpint(pl_game_get_stream(game, id, PL_STREAM_OBJECTS)->is_wide, ==, is_wide);
    return id;
}

/* Returns: the page to which a runner is sent back, or NEVER */
static int run_through(PlRun *run)
{
    pl_nes_set_buttons(run->nes, 0, RUN);
    for (int frame = 0; frame < MAX_FRAMES; frame++) {
        if (pl_run_frame(run, NULL, NULL) == PL_EVENT_LOOP)
            return pl_run_get(run, PL_SYMBOL_BUILD_PAGE);
        if (pl_run_get_player(run).x >= LAST_COLUMN * PL_RUN_CELL)
            return NEVER;
    }
    g_assert_not_reached();
}

static int play(const PlGame *game, const char *level)
{
    g_autoptr(PlRun) run = test_run_start(game, level, (PlStartOptions){ 0 });

    return run_through(run);
}

static void assert_maze_works(const PlGame *game, const char *level, gboolean is_wide)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);
    PlId area = lay_out(expanded, level, is_wide);
    guint world = test_game_place(game, level).world;
    PlId check = pl_maze_set_check(expanded, area, PL_NO_ID, world, 7, ON_FLOOR);

    g_assert_cmpint(play(expanded, level), ==, NEVER);
    pl_maze_set_check(expanded, area, check, world, 7, IN_THE_AIR);

    g_autoptr(PlGame) saved = test_game_reopen(expanded);
    g_autoptr(PlRun) run = test_run_start(saved, level, (PlStartOptions){ 0 });
    g_assert_cmpint(pl_game_get_stream(saved, area, PL_STREAM_OBJECTS)->is_wide, ==, is_wide);
    for (int round = 0; round < 2; round++) {
        g_assert_cmpint(run_through(run), ==, 3);
        test_run_hold(run, RUN, 2 * FRAMES_A_PAGE);
        g_assert_cmpuint(test_run_count_wrong_cells(run), ==, 0);
    }
}

static void test_plain(PlGame *game)
{
    assert_maze_works(game, "1-1", FALSE);
}

static void test_wide(PlGame *game)
{
    assert_maze_works(game, "1-1", TRUE);
}

static void test_lettered_world(PlGame *game)
{
    assert_maze_works(game, "B-1", FALSE);
    assert_maze_works(game, "C-1", TRUE);
}

static void test_groups(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);
    PlId area = lay_out(expanded, "1-1", FALSE);
    PlId checks[5];

    for (guint i = 0; i < G_N_ELEMENTS(checks); i++)
        checks[i] =
            pl_maze_set_check(expanded, area, PL_NO_ID, 0, 5 + i, i == 0 ? IN_THE_AIR : ON_FLOOR);
    for (int i = 0; i < PL_LOOP_PAGES; i++) {
        g_assert_cmpint(play(expanded, "1-1"), ==, 1 + i);
        pl_maze_toggle_join(expanded, area, checks[i]);
    }
    /* A fifth would lead back to the first, and not before it. */
    g_assert_cmpint(play(expanded, "1-1"), ==, 4);
    pl_maze_toggle_join(expanded, area, checks[1]);
    g_assert_cmpint(play(expanded, "1-1"), ==, 2);
    pl_maze_set_check(expanded, area, checks[0], 0, 5, ON_FLOOR);
    g_assert_cmpint(play(expanded, "1-1"), ==, NEVER);
}

static void test_belong_to_area_and_world(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);
    PlId first = lay_out(expanded, "1-1", FALSE), other = lay_out(expanded, "1-4", FALSE);

    pl_maze_set_check(expanded, first, PL_NO_ID, 0, 6, IN_THE_AIR);
    pl_maze_set_check(expanded, other, PL_NO_ID, 0, 6, ON_FLOOR);
    pl_maze_set_check(expanded, other, PL_NO_ID, 1, 7, IN_THE_AIR);
    g_assert_cmpint(play(expanded, "1-1"), ==, 2);
    g_assert_cmpint(play(expanded, "1-4"), ==, NEVER);
}

static void test_added_during_play(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);
    PlId area = lay_out(expanded, "1-1", FALSE);
    g_autoptr(PlRun) run = test_run_start(expanded, "1-1", (PlStartOptions){ 0 });

    pl_maze_set_check(expanded, area, PL_NO_ID, 0, 5, IN_THE_AIR);
    g_assert_cmpint(pl_resume(run, expanded, NULL), !=, PL_RESUME_FAILED);
    g_assert_cmpint(run_through(run), ==, 1);
}

static void test_capacity(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);
    g_autoptr(GError) error = NULL;
    PlId id = lay_out(expanded, "1-1", FALSE);
    PlArea *area = pl_game_edit_area(expanded, id);

    for (guint i = 0; pl_game_count_loops(expanded) < PL_MAX_OWN_CHECKS - 1; i++)
        pl_area_add_loop(area, &(PlLoop){ 0, 1 + i / N_PAGES, PL_LOOP_PAGES + i % N_PAGES, ON_FLOOR,
                                          i % N_PAGES });
    pl_maze_set_check(expanded, id, PL_NO_ID, 0, 6, IN_THE_AIR);
    g_assert_cmpint(play(expanded, "1-1"), ==, 2);
    pl_maze_set_check(expanded, id, PL_NO_ID, 0, 8, IN_THE_AIR);
    g_assert_null(pl_game_build_rom(expanded, &error));
    g_assert_error(error, PL_GAME_ERROR, PL_GAME_ERROR_TABLE_FULL);
}

static void assert_same_checks(const PlGame *a, const PlGame *b)
{
    for (guint i = 0; i < pl_game_get_n_areas(a); i++) {
        const PlArea *area = pl_game_get_area_at(a, i), *other = pl_game_get_area_at(b, i);

        g_assert_cmpuint(area->loops->len, ==, other->loops->len);
        for (guint j = 0; j < area->loops->len; j++)
            g_assert_true(pl_loop_equal(pl_area_loop(area, j), pl_area_loop(other, j)));
    }
}

static void test_old_mazes_stay(PlGame *game)
{
    g_autoptr(PlGame) expanded = pl_game_expand(game, NULL);

    if (expanded == NULL || !pl_game_get_layout(expanded)->is_lifted) {
        g_test_skip("it cannot be given the engine");
        return;
    }
    pl_game_edit_area(expanded, test_game_place(game, "1-1").area)->header.timer ^= 1;

    g_autoptr(PlGame) saved = test_game_reopen(expanded);
    g_assert_cmpint(pl_game_is_able(saved, PL_ABILITY_MAZES), ==,
                    pl_game_get_loop_capacity(game) > 0);
    g_assert_false(pl_game_has_own_mazes(saved));
    assert_same_checks(game, saved);
}

/* One tile makes each area of a maze wide, and so its checks its own. */
static void test_old_mazes_widen(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);

    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *area = pl_game_get_area_at(game, i);

        if (area->loops->len > 0)
            test_run_add_object(pl_game_edit_area(expanded, area->id), PL_OBJECT_TILE, 0, 0, 1);
    }

    g_autoptr(PlGame) saved = test_game_reopen(expanded);
    g_assert_true(pl_game_has_own_mazes(saved));
    assert_same_checks(game, saved);
    for (guint i = 0; i < pl_layout_size(pl_game_get_layout(saved), PL_SYMBOL_LOOP_WORLDS); i++)
        g_assert_cmpuint(pl_layout_read(pl_game_get_layout(saved), PL_SYMBOL_LOOP_WORLDS, i), ==,
                         PL_SPARE_BYTE);
}

static void test_start_past_check(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);
    PlId area = lay_out(expanded, "1-1", TRUE);

    pl_maze_set_check(expanded, area, PL_NO_ID, 0, 6, IN_THE_AIR);
    pl_maze_set_check(expanded, area, PL_NO_ID, 0, 9, IN_THE_AIR);

    g_autoptr(PlRun) run = test_run_start(expanded, "1-1", (PlStartOptions){ PL_START_COLUMN, 90 });
    g_assert_cmpint(pl_run_get_player(run).x / PL_RUN_CELL, ==, 90);
    g_assert_cmpint(run_through(run), ==, 5);
}

static void test_version_1_is_lifted(PlGame *game)
{
    g_autoptr(PlGame) old = pl_game_expand_room(game, NULL);

    pl_maze_set_check(old, lay_out(old, "1-1", FALSE), PL_NO_ID, 0, 6, IN_THE_AIR);

    g_autoptr(PlGame) saved = test_game_reopen(old);
    g_assert_true(pl_game_get_layout(saved)->is_lifted);
    g_assert_cmpint(play(saved, "1-1"), ==, 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/own-mazes/plain", test_plain);
    test_add_for_europe("/own-mazes/plain", test_plain);
    test_add_for_all("/own-mazes/wide", test_wide);
    test_add_for_sequels("/own-mazes/lettered-world", test_lettered_world);
    test_add_for_all("/own-mazes/groups", test_groups);
    test_add_for_all("/own-mazes/belong-to-area-and-world", test_belong_to_area_and_world);
    test_add_for_games("/own-mazes/added-during-play", test_added_during_play);
    test_add_for_all("/own-mazes/capacity", test_capacity);
    test_add_for_all("/own-mazes/old-mazes-stay", test_old_mazes_stay);
    test_add_for_hacks("/own-mazes/old-mazes-stay", test_old_mazes_stay);
    test_add_for_all("/own-mazes/old-mazes-widen", test_old_mazes_widen);
    test_add_for_all("/own-mazes/start-past-check", test_start_past_check);
    test_add_for_games("/own-mazes/version-1-is-lifted", test_version_1_is_lifted);
    return g_test_run();
}
