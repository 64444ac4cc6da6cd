#include "support/test-wide.h"

#include "game/io/pl-expand.h"

#define FREE_ROW 7 /* and those below it */
#define MAX_LENGTH 3

PlGame *test_game_expand(const PlGame *game)
{
    g_autoptr(GError) error = NULL;
    PlGame *expanded = pl_game_expand(game, &error);

    g_assert_no_error(error);
    g_assert_true(pl_game_get_layout(expanded)->is_lifted);
    return expanded;
}

void test_wide_fill(PlArea *area, GRand *rand, int n_pages, int n_objects, int n_tiles)
{
    static const PlObjectKind kinds[] = { PL_OBJECT_BRICK_ROW, PL_OBJECT_SOLID_ROW,
                                          PL_OBJECT_COIN_ROW, PL_OBJECT_QUESTION_COIN,
                                          PL_OBJECT_USED_BLOCK };
    /* Scenery and solid blocks that every game has. */
    static const guint8 metatiles[] = { 0x02, 0x16, 0x4D, 0x80, 0x86, 0x88, 0x89 };
    int n_columns = n_pages * PL_PAGE_COLUMNS;

    for (int i = 0; i < n_objects; i++) {
        PlObject object = pl_object_make(kinds[g_rand_int_range(rand, 0, G_N_ELEMENTS(kinds))],
                                         i * n_columns / n_objects, 0);

        object.row = g_rand_int_range(rand, 0, FREE_ROW);
        object.length = g_rand_int_range(rand, 1, MIN(object.length, MAX_LENGTH) + 1);
        pl_area_add_object(area, &object);
    }
    for (int i = 0; i < n_tiles; i++) {
        PlObject tile = pl_object_make(PL_OBJECT_TILE, g_rand_int_range(rand, 0, n_columns), 0);

        tile.row = g_rand_int_range(rand, 0, FREE_ROW);
        tile.metatile = metatiles[g_rand_int_range(rand, 0, G_N_ELEMENTS(metatiles))];
        pl_area_add_object(area, &tile);
    }
}
