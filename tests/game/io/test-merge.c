/* Merges in which a side has changed the shape of the game. test-parts.c has the plain ones. */
#include "game/art/pl-tiles.h"
#include "game/io/pl-expand.h"
#include "game/io/pl-merge.h"
#include "game/parts/pl-parts.h"
#include "support/test-game.h"

#define TILE 0x110

static const guint8 *get_tile(const PlGame *game)
{
    return pl_game_get_layout(game)->tile_sets[PL_AREA_OVERWORLD].bytes +
           (gsize)TILE * PL_TILE_BYTES;
}

static void invert_tile_row(PlGame *game, guint row)
{
    PlTileChange change = { TILE };

    memcpy(change.planes, get_tile(game), sizeof change.planes);
    change.planes[row] = ~change.planes[row];
    g_assert_true(pl_game_set_tiles(game, PL_USUAL_TILES, &change, 1, NULL));
}

static void test_one_tile_after_expanding(PlGame *game)
{
    g_autoptr(PlGame) ours = pl_game_expand(game, NULL);
    g_autoptr(PlGame) drawn = pl_game_copy(game);
    g_autoptr(GError) error = NULL;
    PlRom *base = pl_game_get_rom(game);

    invert_tile_row(ours, 0);
    invert_tile_row(drawn, 1);

    g_autoptr(PlGame) theirs = test_game_reopen(drawn);
    g_assert_null(pl_merge(ours, base, theirs, PL_MERGE_ASK, &error));
    g_assert_error(error, PL_MERGE_ERROR, PL_MERGE_ERROR_CONFLICT);

    g_autoptr(PlGame) kept = pl_merge(ours, base, theirs, PL_MERGE_KEEP_OURS, NULL);
    g_autoptr(PlGame) taken = pl_merge(ours, base, theirs, PL_MERGE_TAKE_THEIRS, NULL);
    g_assert_cmpmem(get_tile(kept), PL_TILE_BYTES, get_tile(ours), PL_TILE_BYTES);
    g_assert_cmpmem(get_tile(taken), PL_TILE_BYTES, get_tile(theirs), PL_TILE_BYTES);
    g_assert_true(pl_game_is_expanded(taken));
}

static void toggle_timer(PlGame *game, guint index)
{
    pl_game_edit_area(game, pl_game_get_area_at(game, index)->id)->header.timer ^= 1;
}

static void test_both_expanded(PlGame *game)
{
    g_autoptr(PlGame) ours = pl_game_expand(game, NULL);
    g_autoptr(PlGame) edited = pl_game_copy(ours);

    toggle_timer(ours, 0);
    toggle_timer(edited, 1);

    g_autoptr(PlGame) theirs = test_game_reopen(edited);
    g_autoptr(PlGame) merged = pl_merge(ours, pl_game_get_rom(game), theirs, PL_MERGE_ASK, NULL);
    toggle_timer(edited, 0);
    g_assert_nonnull(merged);
    g_assert_true(pl_game_is_expanded(merged));
    g_assert_true(pl_part_areas.matches(merged, edited));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_games("/merge/one-tile-after-expanding", test_one_tile_after_expanding);
    test_add_for_games("/merge/both-expanded", test_both_expanded);
    return g_test_run();
}
