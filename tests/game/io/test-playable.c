/* Playing a game that is over its budget, and cannot be expanded. */
#include "game/io/pl-expand.h"
#include "game/io/pl-playable.h"
#include "game/io/pl-save.h"
#include "game/model/pl-stages.h"
#include "game/storage/pl-space.h"
#include "support/test-disk-game.h"
#include "support/test-hack.h"
#include "support/test-images.h"
#include "support/test-level.h"
#include "support/test-run.h"

#define ROW 1

/* Adds blocks to @level until the game is over its budget. */
static void overfill(PlGame *game, const char *level)
{
    PlId id = test_game_place(game, level).area;

    for (int column = 8; pl_game_get_free_space(game) >= 0; column++)
        test_add_object(pl_game_edit_area(game, id), PL_OBJECT_USED_BLOCK, column, ROW, 1);
    g_assert_null(pl_game_build_playable_rom(game, NULL));
}

static void assert_plays(const PlGame *game, const char *level)
{
    g_autoptr(PlRun) run = test_run_start(game, level, (PlStartOptions){ 0 });

    g_assert_cmpuint(test_run_count_wrong_cells(run), ==, 0);
    g_assert_cmphex(pl_run_get_cell(run, 8, ROW), ==,
                    test_find_metatile(pl_game_get_catalogue(game), PL_METATILE_USED_BLOCK));
}

static void test_unused_areas_go_first(void)
{
    g_autoptr(PlGame) game = test_disk_game();
    PlPlace place = test_game_place(game, "2-1");
    g_autofree char *names = NULL;

    pl_game_free(pl_game_fit_for_play(game, &place, &names));
    g_assert_null(names);
    overfill(game, "2-1");

    g_autoptr(PlGame) played = pl_game_fit_for_play(game, &place, &names);
    g_autoptr(PlGame) saved = test_game_reopen(played);
    g_assert_cmpstr(names, ==, "Area $25");
    for (PlId id = 1; id <= pl_game_get_n_areas(game); id++)
        g_assert_cmpint(test_streams_equal(saved, game, id), ==,
                        id != test_game_place(game, "0x25").area);
}

static void test_cartridge(void)
{
    g_autoptr(PlGame) game = test_game_that_cannot_grow();

    overfill(game, "1-2");
    assert_plays(game, "1-2");
}

static void test_each_file(PlGame *clean)
{
    static const char *const levels[] = { "1-1", "5-1" };
    g_autoptr(PlGame) all = pl_game_copy(clean);

    for (gsize i = 0; i < G_N_ELEMENTS(levels); i++) {
        g_autoptr(PlGame) game = pl_game_copy(clean);
        PlId id = test_game_place(game, levels[i]).area;

        /* One area cannot hold all that a file has left. */
        for (guint world = 1; pl_game_get_free_space_for(game, id) > 40; world++) {
            PlId other = pl_game_get_worlds(game)->worlds[4 * i + world].stages[0].area;

            for (int n = 0; n < 25 && pl_game_get_free_space_for(game, id) > 40; n++)
                test_add_enemy(pl_game_edit_area(game, other), PL_ENEMY_GOOMBA, 40 + n, 5);
        }
        overfill(game, levels[i]);
        assert_plays(game, levels[i]);
    }

    /* Worlds of two files can only share what fits between the files. */
    PlId first = test_game_place(all, "1-1").area;
    test_add_object(pl_game_edit_area(all, first), PL_OBJECT_USED_BLOCK, 8, ROW, 1);
    pl_game_set_stage_area(all, (PlStagePosition){ 4, 0 }, first);
    g_assert_false(pl_game_fits(all));
    assert_plays(all, "1-1");
    assert_plays(all, "5-1");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/playable/unused-areas-go-first", test_unused_areas_go_first);
    g_test_add_func("/playable/cartridge", test_cartridge);
    test_add_for_sequels("/playable/each-file", test_each_file);
    return g_test_run();
}
