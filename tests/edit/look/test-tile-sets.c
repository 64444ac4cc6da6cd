/* The sets of tiles through drawing, undo, files, recovery, merging and folders. */
#include "edit/check/pl-checker.h"
#include "edit/folder/pl-packing.h"
#include "edit/folder/pl-unpacking.h"
#include "edit/look/pl-assets.h"
#include "edit/look/pl-easel.h"
#include "edit/look/pl-setups.h"
#include "game/art/pl-tiles.h"
#include "game/io/pl-edits-file.h"
#include "game/io/pl-expand.h"
#include "game/io/pl-merge.h"
#include "support/test-folder.h"
#include "support/test-game.h"
#include "support/test-wide.h"

#define TILE 0x10
#define OTHER_TILE 0x11

static void draw(PlGame *game, guint set, guint tile, guint8 pattern)
{
    PlTileChange change = { tile };

    memset(change.planes, pattern, sizeof change.planes);
    g_assert_true(pl_game_set_tiles(game, (PlTileView){ .set = set }, &change, 1, NULL));
}

static guint8 read_pattern(const PlGame *game, guint set, guint tile)
{
    return *pl_tile_view_get_planes((PlTileView){ .set = set }, pl_game_get_layout(game), tile);
}

static gboolean has_set(const PlGame *game, guint set)
{
    return pl_layout_has_set(pl_game_get_layout(game), set);
}

static gboolean have_same_tiles(const PlGame *a, const PlGame *b)
{
    return pl_game_get_part(a, PL_PART_TILES)->matches(a, b);
}

/* Returns: (transfer full): @game expanded and saved, with set 2 in 1-1 and a spare set 3 */
static PlGame *make_hack(const PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);
    PlPlace place = test_game_place(expanded, "1-1");

    g_assert_true(pl_setup_assign(expanded, &place, &(PlAssignment){ "tile-set", "new" }, NULL));
    draw(expanded, 1, TILE, 0x51);
    g_assert_cmpuint(pl_game_add_tile_set(expanded, 1, NULL), ==, 2);
    return test_game_reopen(expanded);
}

static void test_unused_are_blank(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);
    g_autoptr(PlGame) hack = make_hack(game);
    PlExtent sets = pl_layout_locate_sets(pl_game_get_layout(hack));
    g_autofree guint8 *zeros = g_malloc0(sets.end - sets.start);

    g_assert_cmpuint(sets.end - sets.start, ==, (gsize)(PL_N_TILE_SETS - 1) * PL_TILES_SIZE);
    /* All Night Nippon's sprites come eight times more, for its ending and its guests. */
    g_assert_cmpuint(pl_game_count_sheets(hack), <=, pl_game_count_sheets(game) == 1 ? 1 : 5);
    g_assert_cmpuint(read_pattern(hack, 2, TILE), ==, 0x51);
    g_assert_false(have_same_tiles(hack, expanded));
    pl_game_remove_tile_set(hack, 1);
    pl_game_remove_tile_set(hack, 2);
    g_assert_true(have_same_tiles(hack, expanded));
    g_assert_cmpuint(pl_game_count_tile_set_users(hack, 1), ==, 0);
    g_assert_true(memcmp(pl_game_get_rom_data(hack) + sets.start, zeros, sets.end - sets.start) ==
                  0);
    g_assert_true(
        memcmp(pl_game_get_rom_data(expanded) + sets.start, zeros, sets.end - sets.start) == 0);
}

/* The ROM is of the first expanded layout until the set is made. */
static void test_drawing(PlGame *game)
{
    g_autoptr(PlDocument) document = pl_document_new(pl_game_expand_room(game, NULL));
    g_autoptr(PlEasel) easel = pl_easel_new(document);

    g_assert_true(pl_command_set_setup(document, "tile-set", "new", NULL));
    g_assert_cmpuint(pl_document_get_tile_set(document), ==, 1);
    pl_easel_set_motif(easel, &(PlMotif){ PL_MOTIF_TILE, TILE });
    pl_easel_set_colour(easel, 3);
    pl_easel_set_tool(easel, PL_EASEL_LINE);
    pl_easel_press(easel, 0, 0);
    pl_easel_point(easel, PL_TILE_SIZE - 1, 0);
    pl_easel_release(easel);
    g_assert_cmphex(read_pattern(pl_document_get_game(document), 1, TILE), ==, 0xFF);
    g_assert_cmphex(read_pattern(pl_document_get_game(document), 0, TILE), !=, 0xFF);

    pl_command_remove_tile_set(document);
    g_assert_false(has_set(pl_document_get_game(document), 1));
    pl_document_undo(document);
    g_assert_cmphex(pl_easel_get_sketch(easel)->pieces[0].planes[0], ==, 0xFF);
    pl_document_undo(document);
    pl_document_undo(document);
    g_assert_false(pl_document_is_modified(document));
    g_assert_false(pl_game_get_layout(pl_document_get_game(document))->is_lifted);
}

static void test_files(PlGame *game)
{
    static const char *const names[] = { "set.png", "set.chr" };
    g_autoptr(PlGame) hack = make_hack(game);
    const PlAsset *second = pl_asset_find("tile-set-2"), *ninth = pl_asset_find("Tile-Set-9");
    g_autoptr(GString) notes = g_string_new(NULL);

    g_assert_null(pl_asset_export(ninth, hack, NULL, NULL));
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(PlGame) edited = pl_game_copy(hack);
        g_autoptr(GBytes) file = pl_asset_export(second, hack, names[i], NULL);
        g_autoptr(GBytes) cut = g_bytes_new_from_bytes(file, 0, 100);
        g_autoptr(PlGame) plain = pl_game_copy(game);

        g_assert_false(pl_asset_import(ninth, plain, file, notes, NULL));
        g_assert_false(pl_asset_import(ninth, edited, cut, notes, NULL));
        g_assert_false(pl_game_is_edited(edited));
        g_assert_true(pl_asset_import(ninth, edited, file, notes, NULL));
        g_assert_cmpmem(pl_layout_get_set(pl_game_get_layout(edited), 8), PL_TILES_SIZE,
                        pl_layout_get_set(pl_game_get_layout(hack), 1), PL_TILES_SIZE);
    }

    g_autoptr(PlGame) other = test_game_expand(game);
    g_assert_true(pl_asset_take(second, other, hack, notes, NULL));
    g_assert_cmphex(read_pattern(other, 1, TILE), ==, 0x51);
    g_assert_cmpstr(notes->str, ==, "");
}

static void test_recovery(PlGame *game)
{
    g_autoptr(PlGame) hack = make_hack(game);

    draw(hack, 1, OTHER_TILE, 0x33);
    g_assert_true(pl_game_provide_tile_set(hack, 7, 1, NULL));
    pl_game_remove_tile_set(hack, 2);

    g_autofree char *json = pl_game_to_json(hack);
    g_autoptr(PlGame) recovered = pl_game_from_json(pl_game_get_original(hack), json, NULL);
    g_assert_true(pl_game_equal(recovered, hack));
}

static PlGame *merge(const PlGame *ours, const PlGame *base, const PlGame *edited,
                     PlMergeChoice choice)
{
    g_autoptr(PlGame) theirs = test_game_reopen(edited);

    return pl_merge(ours, pl_game_get_rom(base), theirs, choice, NULL);
}

static void test_merging(PlGame *game)
{
    g_autoptr(PlGame) base = make_hack(game);
    g_autoptr(PlGame) ours = pl_game_copy(base);
    g_autoptr(PlGame) theirs = pl_game_copy(base);

    draw(ours, 1, TILE, 0x11);
    g_assert_true(pl_game_provide_tile_set(ours, 5, 0, NULL));
    draw(theirs, 1, OTHER_TILE, 0x22);
    pl_game_remove_tile_set(theirs, 2);

    g_autoptr(PlGame) merged = merge(ours, base, theirs, PL_MERGE_ASK);
    g_assert_cmphex(read_pattern(merged, 1, TILE), ==, 0x11);
    g_assert_cmphex(read_pattern(merged, 1, OTHER_TILE), ==, 0x22);
    g_assert_true(has_set(merged, 5) && !has_set(merged, 2));

    /* We draw in the set that they remove. */
    draw(ours, 2, TILE, 0x44);
    g_assert_null(merge(ours, base, theirs, PL_MERGE_ASK));

    g_autoptr(PlGame) kept = merge(ours, base, theirs, PL_MERGE_KEEP_OURS);
    g_assert_cmphex(read_pattern(kept, 2, TILE), ==, 0x44);
    g_assert_cmphex(read_pattern(kept, 1, OTHER_TILE), ==, 0x22);
}

static void test_merging_with_first_layout(PlGame *game)
{
    g_autoptr(PlGame) base = pl_game_expand_room(game, NULL);
    g_autoptr(PlGame) ours = pl_game_copy(base);
    g_autoptr(PlGame) theirs = pl_game_copy(base);

    g_assert_cmpuint(pl_game_add_tile_set(ours, 0, NULL), ==, 1);
    draw(ours, 1, TILE, 0x11);
    draw(theirs, 0, TILE, 0x22);
    g_assert_true(pl_game_set(theirs, "colour.sky.overworld", "0x24", NULL));

    g_autoptr(PlGame) merged = merge(ours, base, theirs, PL_MERGE_ASK);
    g_autofree char *sky = pl_game_get(merged, "colour.sky.overworld", NULL);
    g_assert_cmphex(read_pattern(merged, 1, TILE), ==, 0x11);
    g_assert_cmphex(read_pattern(merged, 0, TILE), ==, 0x22);
    g_assert_cmpstr(sky, ==, "0x24");
}

static void assert_packs(const PlGame *hack, const PlGame *base)
{
    g_autoptr(GFile) folder = test_file("hack");
    g_autoptr(PlUnpacking) unpacking = pl_unpacking_new(hack, folder, NULL);

    g_assert_true(pl_unpacking_write(unpacking, NULL));

    g_autoptr(PlPacking) packing = pl_packing_new(base, folder, NULL);
    g_assert_true(have_same_tiles(packing->game, hack));
    g_assert_cmpuint(pl_game_count_tile_set_users(packing->game, 1), ==, 1);
}

static void test_folder_of_sets(PlGame *game)
{
    g_autoptr(PlGame) hack = make_hack(game);

    assert_packs(hack, game);
    g_assert_true(test_exists("hack/tile-set-3.png"));
    g_assert_false(test_exists("hack/tile-set-4.png") || test_exists("hack/chr-2.png"));
    pl_game_remove_tile_set(hack, 2);
    assert_packs(hack, pl_game_get_original(hack));
    g_assert_false(test_exists("hack/tile-set-3.png"));
}

static guint count_missing_sets(const PlGame *game)
{
    g_autoptr(PlChecker) checker = pl_checker_new();
    g_autoptr(GArray) problems = pl_checker_run(checker, game);
    guint count = 0;

    for (guint i = 0; i < problems->len; i++)
        count += g_array_index(problems, PlProblem, i).kind == PL_PROBLEM_MISSING_TILE_SET;
    return count;
}

static void test_problem(PlGame *game)
{
    g_autoptr(PlGame) hack = make_hack(game);

    g_assert_cmpuint(count_missing_sets(hack), ==, 0);
    pl_game_edit_area(hack, test_game_place(hack, "1-1").area)->header.setup.tile_set = 9;
    g_assert_cmpuint(count_missing_sets(hack), ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    test_add_for_all("/tile-sets/unused-are-blank", test_unused_are_blank);
    test_add_for_games("/tile-sets/drawing", test_drawing);
    test_add_for_games("/tile-sets/files", test_files);
    test_add_for_all("/tile-sets/recovery", test_recovery);
    test_add_for_all("/tile-sets/merging", test_merging);
    test_add_for_games("/tile-sets/merging-with-first-layout", test_merging_with_first_layout);
    test_add_for_games("/tile-sets/folder", test_folder_of_sets);
    test_add_for("/tile-sets/problem", "demo", test_demo_game, test_problem);
    return g_test_run();
}
