/* Starting, arriving, rewinding and resuming in wide areas. */
#include "game/io/pl-expand.h"
#include "game/model/pl-areas.h"
#include "game/model/pl-stages.h"
#include "play/pl-enemy-cursor.h"
#include "play/pl-playtest.h"
#include "play/pl-resume.h"
#include "support/test-run.h"
#include "support/test-support.h"
#include "support/test-walker.h"
#include "support/test-wide.h"

#define N_PAGES 28
#define N_COLUMNS (N_PAGES * PL_PAGE_COLUMNS)
#define FLOOR_ROW 11
#define RUN (PL_NES_BUTTON_RIGHT | PL_NES_BUTTON_B)
#define LATE_COLUMN 333
#define LATE_PAGE 19
#define HALFWAY_PAGE 14
#define IN_VIEW 7       /* columns ahead of the player */
#define OUT_OF_SIGHT 19 /* and past what the game has read */

static PlArea *edit(PlGame *game)
{
    return pl_game_edit_area(game, test_game_place(game, "1-1").area);
}

/* Records that leave no trace, one a column. */
static void fill_enemies(PlArea *area, int first, int end)
{
    for (int column = first; column < end; column++) {
        PlId id = test_run_add_enemy(area, PL_ENEMY_GOOMBA, column, 0);

        pl_area_find_enemy(area, id)->hard_only = TRUE;
    }
}

static PlGame *make_dense_game(const PlGame *game)
{
    PlGame *expanded = test_game_expand(game);
    g_autoptr(GRand) rand = test_rand_new();
    PlArea *area = test_run_clear_first_level(expanded);

    test_wide_fill(area, rand, N_PAGES, 1000, 300);
    fill_enemies(area, 0, N_COLUMNS);
    return expanded;
}

static PlRun *start_at(const PlGame *game, guint column)
{
    return test_run_start(game, "1-1",
                          (PlStartOptions){ PL_START_COLUMN, column, .invincible = TRUE });
}

/* Runs on for two pages, with the screen as the editor shows it. Returns: how many beetles came */
static guint run_on(PlRun *run)
{
    int end = pl_run_get_player(run).x + 2 * PL_RUN_PAGE;
    guint count = 0, last = 0;

    for (guint frame = 0; pl_run_get_player(run).x < end; frame++) {
        guint now = 0;

        test_run_hold(run, RUN, 1);
        for (guint slot = 0; slot < PL_ENEMY_SLOTS; slot++)
            now += pl_run_get_at(run, PL_SYMBOL_ENEMY_ACTIVE, slot) &&
                   pl_run_get_at(run, PL_SYMBOL_ENEMY_ID, slot) == PL_ENEMY_BUZZY_BEETLE;
        count += now > last ? now - last : 0;
        last = now;
        if (frame % 50 == 0)
            g_assert_cmpuint(test_run_count_wrong_cells(run), ==, 0);
        g_assert_cmpuint(frame, <, 600);
    }
    return count;
}

static void add_beetle(PlGame *game, int column)
{
    test_run_add_enemy(edit(game), PL_ENEMY_BUZZY_BEETLE, column, FLOOR_ROW);
}

static void test_any_column(PlGame *game)
{
    static const int columns[] = { 12, 70, 161, LATE_COLUMN, N_COLUMNS - 20 };
    g_autoptr(PlGame) dense = make_dense_game(game);

    for (gsize i = 0; i < G_N_ELEMENTS(columns); i++)
        add_beetle(dense, columns[i] + IN_VIEW);
    for (gsize i = 0; i < G_N_ELEMENTS(columns); i++) {
        g_autoptr(PlRun) run = start_at(dense, columns[i]);

        g_assert_cmpint(pl_run_get_player(run).x / PL_RUN_CELL, ==, columns[i]);
        g_assert_cmpint(ABS(test_run_find_enemy(run, PL_ENEMY_BUZZY_BEETLE) -
                            (columns[i] + IN_VIEW) * PL_RUN_CELL),
                        <=, 1);
        g_assert_cmpuint(run_on(run), ==, 1);
    }
}

/* Many frames on the way there run late. */
static void test_through_lag(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);
    PlArea *area = test_run_clear_first_level(expanded);

    for (int i = 0; i < 100 * PL_WIDE_SLOTS; i++)
        test_run_add_object(area, PL_OBJECT_SOLID_COLUMN, PL_PAGE_COLUMNS + i / PL_WIDE_SLOTS, 0,
                            1 + i % 7);
    for (int column = PL_PAGE_COLUMNS; column < 100; column += 2)
        test_run_add_enemy(area, PL_ENEMY_GOOMBA, column, FLOOR_ROW);

    for (guint column = 60; column < 100; column += 13) {
        g_autoptr(PlRun) run = start_at(expanded, column);

        g_assert_cmpint(pl_run_get_player(run).x / PL_RUN_CELL, ==, column);
        run_on(run);
    }
}

/* What reaches in from the left would be missing, as it is in any area. */
static void clear_columns(PlArea *area, int first, int end)
{
    for (guint i = area->objects->len; i-- > 0;) {
        if (pl_area_object(area, i)->column >= first && pl_area_object(area, i)->column < end)
            pl_area_remove(area, pl_area_object(area, i)->id);
    }
}

static void test_empty_halfway_page(PlGame *game)
{
    g_autoptr(PlGame) dense = make_dense_game(game);
    int first = HALFWAY_PAGE * PL_PAGE_COLUMNS;

    clear_columns(edit(dense), first - PL_PAGE_COLUMNS, first + PL_PAGE_COLUMNS);
    add_beetle(dense, first + IN_VIEW);
    add_beetle(dense, first + PL_PAGE_COLUMNS + 1);
    pl_game_set_halfway(dense, 0, 0, HALFWAY_PAGE);

    g_autoptr(PlRun) run =
        test_run_start(dense, "1-1", (PlStartOptions){ PL_START_HALFWAY, .invincible = TRUE });
    g_assert_cmpint(pl_run_get_player(run).screen_x, ==, HALFWAY_PAGE * PL_RUN_PAGE);
    g_assert_cmpuint(run_on(run), ==, 1);
}

static void add_link(PlGame *game, int column, const char *level, guint world, guint page)
{
    PlEnemy link = pl_enemy_make(PL_ENEMY_LINK, column, 0);
    PlId target = test_game_place(game, level).area;

    link.link = (PlLink){ pl_game_get_pointer(game, target) % PL_N_POINTERS, target, world, page };
    pl_area_add_enemy(edit(game), &link);
}

static void test_arrival_by_link(PlGame *game)
{
    g_autoptr(PlGame) dense = make_dense_game(game);
    int first = LATE_PAGE * PL_PAGE_COLUMNS;

    clear_columns(edit(dense), 0, PL_PAGE_COLUMNS);
    clear_columns(edit(dense), first - PL_PAGE_COLUMNS, first);
    test_run_add_object(edit(dense), PL_OBJECT_ENTERABLE_PIPE, 8, 9, 2);
    add_link(dense, 1, "1-1", 0, LATE_PAGE);
    add_link(dense, 100, "1-3", 0, 2);
    add_link(dense, 200, "1-4", 1, 3); /* for another world */
    add_link(dense, N_COLUMNS, "1-4", 0, 4);
    add_beetle(dense, first + PL_PAGE_COLUMNS + 1);

    g_autoptr(PlRun) run = start_at(dense, 8);
    pl_run_set_position(run, PL_SYMBOL_PLAYER_PAGE, 0, 8 * PL_RUN_CELL + PL_RUN_CELL / 2);
    test_run_hold(run, PL_NES_BUTTON_DOWN, 200);
    g_assert_cmpint(pl_run_get_player(run).screen_x, ==, LATE_PAGE * PL_RUN_PAGE);
    g_assert_cmpuint(pl_run_get(run, PL_SYMBOL_ENTRY_PAGE), ==, 2);
    g_assert_cmpuint(pl_game_find_pointer(dense, pl_run_get(run, PL_SYMBOL_AREA_POINTER)), ==,
                     test_game_place(dense, "1-3").area);
    g_assert_cmpuint(run_on(run), ==, 1);
}

/* Returns: (transfer full): the last picture */
static GBytes *play(PlPlaytest *playtest, guint n_frames)
{
    pl_playtest_set_buttons(playtest, RUN);
    for (guint i = 0; i < n_frames; i++)
        pl_playtest_step(playtest);
    return g_bytes_new(pl_playtest_get_picture(playtest), sizeof(PlNesPicture));
}

static void test_rewinding(PlGame *game)
{
    const guint n_frames = 150;
    g_autoptr(PlGame) dense = make_dense_game(game);
    PlPlace place = test_game_place(dense, "1-1");
    PlStartOptions options = { PL_START_COLUMN, LATE_COLUMN, .invincible = TRUE };

    add_beetle(dense, LATE_COLUMN + OUT_OF_SIGHT);

    g_autoptr(PlPlaytest) playtest = pl_playtest_new(dense, &place, &options, NULL);
    g_autoptr(GBytes) first = play(playtest, n_frames);

    for (guint i = 1; i < n_frames; i++)
        g_assert_true(pl_playtest_step_back(playtest));
    g_assert_cmpint(pl_playtest_get_player(playtest).x / PL_RUN_CELL, ==, LATE_COLUMN);

    g_autoptr(GBytes) second = play(playtest, n_frames - 1);
    g_assert_cmpint(pl_playtest_get_player(playtest).x / PL_RUN_CELL, >, LATE_COLUMN + IN_VIEW);
    g_assert_true(g_bytes_equal(first, second));
}

/* Edits during play */

static void resume(PlRun *run, const PlGame *game, PlResumeResult expected)
{
    g_autoptr(GError) error = NULL;
    PlPlayer before = pl_run_get_player(run);

    g_assert_cmpint(pl_resume(run, game, &error), ==, expected);
    g_assert_no_error(error);
    g_assert_cmpint(pl_run_get_player(run).x, ==, before.x);
    g_assert_cmpuint(test_run_count_wrong_cells(run), ==, 0);
}

static int get_column(const PlRun *run)
{
    return pl_run_get_player(run).x / PL_RUN_CELL;
}

static PlId add_tile(PlGame *game, int column)
{
    PlObject tile = pl_object_make(PL_OBJECT_TILE, column, 8);

    tile.metatile = 0x88;
    return pl_area_add_object(edit(game), &tile);
}

static void test_edits(PlGame *game)
{
    g_autoptr(PlGame) dense = make_dense_game(game);

    /* This one has just come, and must not come again. */
    add_beetle(dense, LATE_COLUMN + 11);

    g_autoptr(PlRun) run = start_at(dense, LATE_COLUMN);
    add_tile(dense, LATE_COLUMN + 3);
    test_run_add_object(edit(dense), PL_OBJECT_COIN_ROW, 3, 3, 1);
    test_run_add_object(edit(dense), PL_OBJECT_SOLID_ROW, LATE_COLUMN + 5, 7, 9);
    add_beetle(dense, LATE_COLUMN + OUT_OF_SIGHT);
    resume(run, dense, PL_RESUME_PATCHED);
    g_assert_cmpuint(run_on(run), ==, 2);

    add_beetle(dense, get_column(run) + IN_VIEW);
    resume(run, dense, PL_RESUME_REENTERED);
    g_assert_cmpint(test_run_find_enemy(run, PL_ENEMY_BUZZY_BEETLE), >=, 0);
}

static void add_plain_objects(PlGame *game)
{
    PlArea *area = test_run_clear_first_level(game);

    for (int column = 2; column < N_COLUMNS; column += 7)
        test_run_add_object(area, PL_OBJECT_SOLID_ROW, column, column % 6, 10);
}

static void test_turning_wide_and_plain(PlGame *game)
{
    g_autoptr(PlGame) plain = test_game_expand(game);

    add_plain_objects(plain);
    fill_enemies(edit(plain), 20, 60);
    add_beetle(plain, 50 + OUT_OF_SIGHT);
    add_beetle(plain, 82 + OUT_OF_SIGHT);

    g_autoptr(PlGame) wide = pl_game_copy(plain);
    g_autoptr(PlRun) run = start_at(plain, 50);
    add_tile(wide, 53);
    fill_enemies(edit(wide), 200, N_COLUMNS);
    resume(run, wide, PL_RESUME_PATCHED);
    g_assert_true(pl_run_has_wide_enemies(run));
    g_assert_cmpuint(run_on(run), ==, 1);

    test_run_hold(run, 0, 30);
    resume(run, plain, PL_RESUME_PATCHED);
    g_assert_false(pl_run_has_wide_enemies(run));
    g_assert_cmpuint(run_on(run), ==, 1);
}

static void test_lifted_in_play(PlGame *game)
{
    g_autoptr(PlGame) roomy = pl_game_expand_room(game, NULL);

    add_plain_objects(roomy);

    g_autoptr(PlRun) run = start_at(roomy, 50);
    PlId tile = add_tile(roomy, 53);
    g_assert_false(run->layout->is_lifted);
    resume(run, roomy, PL_RESUME_REENTERED);
    g_assert_true(run->layout->is_lifted);
    run_on(run);

    pl_area_remove(edit(roomy), tile);
    resume(run, roomy, PL_RESUME_REENTERED);
    run_on(run);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/wide-play/any-column", test_any_column);
    test_add_for_games("/wide-play/through-lag", test_through_lag);
    test_add_for_all("/wide-play/empty-halfway-page", test_empty_halfway_page);
    test_add_for_all("/wide-play/arrival-by-link", test_arrival_by_link);
    test_add_for_games("/wide-play/rewinding", test_rewinding);
    test_add_for_all("/wide-play/edits", test_edits);
    test_add_for_all("/wide-play/turning-wide-and-plain", test_turning_wide_and_plain);
    test_add_for_games("/wide-play/lifted-in-play", test_lifted_in_play);
    return g_test_run();
}
