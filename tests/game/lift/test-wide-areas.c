/* Areas that the game's own reader cannot hold, played on an expanded ROM. */
#include "game/io/pl-expand.h"
#include "game/model/pl-areas.h"
#include "support/test-run.h"
#include "support/test-support.h"
#include "support/test-wide.h"

#define N_PAGES 24
#define N_OBJECTS 1000
#define N_ENEMIES 500
#define N_TILES 300
#define FRAMES_A_LOOK 40

static PlGame *make_dense_game(const PlGame *game)
{
    PlGame *expanded = test_game_expand(game);
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    PlArea *area = test_run_clear_first_level(expanded);

    test_wide_fill(area, rand, N_PAGES, N_OBJECTS, N_TILES);
    for (int i = 0; i < N_ENEMIES; i++)
        test_run_add_enemy(area, PL_ENEMY_STOP_FRENZY, 2 * PL_PAGE_COLUMNS + i * 2 / 3, 0);
    test_run_add_enemy(area, PL_ENEMY_BUZZY_BEETLE, (N_PAGES - 1) * PL_PAGE_COLUMNS, 11);
    return expanded;
}

static void test_reads_back(PlGame *game)
{
    g_autoptr(PlGame) dense = make_dense_game(game);
    g_autoptr(PlGame) saved = test_game_reopen(dense);
    const PlArea *area = pl_game_get_area(saved, test_game_place(saved, "1-1").area);

    g_assert_cmpuint(area->objects->len, ==, N_OBJECTS + N_TILES);
    g_assert_cmpuint(area->enemies->len, ==, N_ENEMIES + 1);
    g_assert_false(pl_game_is_edited(saved));
}

static void test_played_through(PlGame *game)
{
    g_autoptr(PlGame) dense = make_dense_game(game);
    g_autoptr(PlRun) run = test_run_start(dense, "1-1", (PlStartOptions){ .invincible = TRUE });
    gboolean has_met_last = FALSE;

    for (int last = -1; pl_run_get_player(run).x < N_PAGES * PL_RUN_PAGE;) {
        test_run_hold(run, PL_NES_BUTTON_RIGHT | PL_NES_BUTTON_B, FRAMES_A_LOOK / 2);
        has_met_last |= test_run_find_enemy(run, PL_ENEMY_BUZZY_BEETLE) >= 0;
        test_run_hold(run, PL_NES_BUTTON_RIGHT | PL_NES_BUTTON_B, FRAMES_A_LOOK / 2);
        g_assert_cmpuint(test_run_count_wrong_cells(run), ==, 0);
        g_assert_cmpint(pl_run_get_player(run).x, >, last);
        last = pl_run_get_player(run).x;
    }
    g_assert_true(has_met_last);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_games("/wide-areas/reads-back", test_reads_back);
    test_add_for_games("/wide-areas/played-through", test_played_through);
    return g_test_run();
}
