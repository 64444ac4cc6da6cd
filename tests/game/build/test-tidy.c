/* Tidy rewrites objects, and the game plays as before. */
#include "game/build/pl-likeness.h"
#include "game/build/pl-tidy.h"
#include "game/io/pl-save.h"
#include "game/storage/pl-space.h"
#include "support/test-console.h"
#include "support/test-game.h"
#include "support/test-level.h"
#include "support/test-support.h"
#include "support/test-wide.h"

#define COLLISION_GRID 0x500
#define COLLISION_GRID_SIZE (2 * PL_ROWS * PL_PAGE_COLUMNS)

static void test_joins_objects(PlGame *game)
{
    PlId id = test_game_place(game, "1-1").area;
    gssize before = 0;

    g_array_unref(pl_game_tidy(game, NULL));
    before = pl_game_get_free_space(game);
    for (int column = 0; column < 4; column++)
        test_add_object(pl_game_edit_area(game, id), PL_OBJECT_SOLID_ROW, column, 1, 1);
    g_array_unref(pl_game_tidy(game, NULL));
    g_assert_cmpint(pl_game_get_free_space(game), >=, before - PL_RECORD_SIZE);
}

static void assert_same_tiles(const PlGame *game, const PlArea *before, const PlArea *after)
{
    PlContext context =
        pl_area_get_context(before, pl_game_get_first_place(game, before->id).world);
    g_autoptr(PlScene) was = pl_scene_new(game, before, &context, PL_BUILDER_CARTRIDGE, 0);
    g_autoptr(PlScene) is =
        pl_scene_new(game, after, &context, PL_BUILDER_CARTRIDGE, was->grid->n_columns);

    g_assert_cmpuint(pl_grid_count_differences(was->grid, is->grid), ==, 0);
    g_assert_cmpuint(before->loops->len, ==, after->loops->len);
}

static void test_same_tiles_once_saved(PlGame *game)
{
    g_autoptr(PlGame) tidied = pl_game_copy(game);
    gint64 start = g_get_monotonic_time();
    g_autoptr(GArray) tidyings = pl_game_tidy(tidied, NULL);
    gint64 time = g_get_monotonic_time() - start;
    g_autoptr(PlGame) saved = test_game_reopen(tidied);

    g_test_message("%u areas, %zd bytes, %d ms", tidyings->len,
                   pl_game_get_free_space(tidied) - pl_game_get_free_space(game),
                   (int)(time / G_TIME_SPAN_MILLISECOND));
    for (guint i = 0; i < tidyings->len; i++) {
        int index = pl_game_find_index(game, g_array_index(tidyings, PlTidying, i).area);

        assert_same_tiles(game, pl_game_get_area_at(game, index),
                          pl_game_get_area_at(saved, index));
    }
}

static PlId add_tile(PlArea *area, int column, int row, guint8 metatile)
{
    PlId id = test_add_object(area, PL_OBJECT_TILE, column, row, 1);

    pl_area_find_object(area, id)->metatile = metatile;
    return id;
}

static void test_tiles(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(PlArea) few = pl_area_new(PL_AREA_OVERWORLD);
    g_autoptr(PlArea) many = pl_area_new(PL_AREA_OVERWORLD);
    const PlMetatiles *metatiles = pl_game_get_catalogue(game)->metatiles;
    PlId first = test_game_place(expanded, "1-1").area,
         other = test_game_place(expanded, "1-3").area;
    PlId odd = add_tile(few, 4, 4, metatiles->trunk);

    add_tile(few, 5, 4, 0);
    for (int column = 6; column < 12; column++)
        add_tile(few, column, 3, metatiles->question_block);
    test_wide_fill(many, rand, 4, 200, 100);
    pl_game_replace_area(expanded, first, few);
    pl_game_replace_area(expanded, other, many);

    g_autoptr(PlGame) tidied = pl_game_copy(expanded);
    g_array_unref(pl_game_tidy(tidied, NULL));
    g_assert_cmpuint(pl_game_get_area(tidied, first)->objects->len, <, 6);
    g_assert_true(pl_area_has_kind(pl_game_get_area(tidied, first), PL_OBJECT_QUESTION_ROW_HIGH));
    g_assert_nonnull(pl_area_find_object(pl_game_get_area(tidied, first), odd));
    g_assert_cmpuint(pl_game_get_area(tidied, other)->objects->len, <, many->objects->len);
    assert_same_tiles(expanded, pl_game_get_area(expanded, first), pl_game_get_area(tidied, first));
    assert_same_tiles(expanded, pl_game_get_area(expanded, other), pl_game_get_area(tidied, other));
}

/* A loop command arms checks from when the record before it starts. */
static void test_earlier_arming_differs(PlGame *game)
{
    g_autoptr(PlArea) area = pl_area_new(PL_AREA_CASTLE);
    PlId far = test_add_object(area, PL_OBJECT_BRICK_ROW, 70, 3, 1);
    PlId near = test_add_object(area, PL_OBJECT_BRICK_ROW, 82, 3, 1);
    PlEntry entry = { 0 };

    test_add_object(area, PL_OBJECT_LOOP, 85, 0, 1);

    g_autoptr(PlArea) without_far = pl_area_copy(area);
    g_autoptr(PlArea) without_near = pl_area_copy(area);
    pl_area_remove(without_far, far);
    pl_area_remove(without_near, near);
    g_assert_true(pl_entry_has_same_maze(game, area, without_far, &entry));
    g_assert_false(pl_entry_has_same_maze(game, area, without_near, &entry));
}

static void assert_same_bytes(PlNes *plain, PlNes *tidied, guint address, guint size)
{
    for (guint i = address; i < address + size; i++)
        g_assert_cmphex(pl_nes_peek(plain, i), ==, pl_nes_peek(tidied, i));
}

static void test_movie(gconstpointer name)
{
    /* The mode, the world and level, the player's page, x and y */
    static const guint16 variables[] = { 0x770, 0x75F, 0x760, 0x6D, 0x86, 0xCE };
    g_autoptr(PlGame) game = test_smb_game();
    g_autoptr(PlMovie) movie = game != NULL ? test_shared_movie(name) : NULL;

    if (movie == NULL)
        return;

    g_autoptr(PlNes) plain = test_console_new(pl_rom_get_bytes(pl_game_get_rom(game)));
    g_autoptr(GArray) tidyings = pl_game_tidy(game, NULL);
    g_autoptr(PlRom) rom = pl_game_build_rom(game, NULL);
    g_autoptr(PlNes) tidied = test_console_new(pl_rom_get_bytes(rom));

    g_assert_cmpuint(tidyings->len, >, 0);
    for (gsize record = 0; record < pl_movie_get_length(movie); record++) {
        pl_movie_apply(movie, record, plain);
        pl_movie_apply(movie, record, tidied);
        pl_nes_run_frame(plain, NULL, NULL);
        pl_nes_run_frame(tidied, NULL, NULL);
        if (pl_nes_get_registers(plain).pc != pl_nes_get_registers(tidied).pc)
            continue;
        for (gsize i = 0; i < G_N_ELEMENTS(variables); i++)
            assert_same_bytes(plain, tidied, variables[i], 1);
    }
    assert_same_bytes(plain, tidied, COLLISION_GRID, COLLISION_GRID_SIZE);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for("/tidy/joins-objects", "demo", test_tight_game, test_joins_objects);
    test_add_for_all("/tidy/same-tiles-once-saved", test_same_tiles_once_saved);
    test_add_for("/tidy/earlier-arming-differs", "demo", test_tight_game,
                 test_earlier_arming_differs);
    test_add_for_games("/tidy/tiles", test_tiles);
    g_test_add_data_func("/tidy/movie/warps", "smb-warps.fm2", test_movie);
    g_test_add_data_func("/tidy/movie/warpless", "smb-warpless.fm2", test_movie);
    return g_test_run();
}
