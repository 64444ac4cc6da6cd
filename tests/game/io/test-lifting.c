/* Version 2 of the expanded layout: coming to it, and keeping work in it. */
#include "edit/files/pl-recovery-file.h"
#include "edit/folder/pl-fingerprint.h"
#include "edit/folder/pl-packing.h"
#include "edit/folder/pl-unpacking.h"
#include "game/build/pl-scene.h"
#include "game/io/pl-expand.h"
#include "game/io/pl-merge.h"
#include "game/io/pl-save.h"
#include "game/parts/pl-differences.h"
#include "game/storage/pl-space.h"
#include "level/format/pl-area-file.h"
#include "nes/pl-opcodes.h"
#include "rom/pl-bytes.h"
#include "rom/pl-patch.h"
#include "support/test-filed.h"
#include "support/test-run.h"
#include "support/test-support.h"
#include "support/test-wide.h"

#define CLOUD_BLOCK 0x88
#define RESET_VECTOR 0xFFFC

/* Commit 2cc4826 expanded its tight demo, imported a 1-1 with more coins, and exported that. */
static PlGame *open_version_1(void)
{
    g_autoptr(GBytes) image = test_read_gzip("game/io/expanded-1.nes.gz");

    return test_game_from_bytes(image);
}

static gboolean is_lifted(const PlGame *game)
{
    return pl_game_get_layout(game)->is_lifted;
}

static void add_tile(PlArea *area, int column)
{
    PlObject tile = pl_object_make(PL_OBJECT_TILE, column, 3);

    tile.metatile = CLOUD_BLOCK;
    pl_area_add_object(area, &tile);
}

static void assert_same_parts(const PlGame *a, const PlGame *b, PlPartId last)
{
    for (PlPartId id = 0; id <= last; id++)
        g_assert_true(pl_game_get_part(a, id)->matches(a, b));
}

static void assert_tile_is_played(const PlGame *game, int column)
{
    g_autoptr(PlRun) run = test_run_start(game, "1-1", (PlStartOptions){ 0 });

    g_assert_cmphex(pl_run_get_cell(run, column, 3), ==, CLOUD_BLOCK);
}

/* Version 1 */

static void test_old_files_open(PlGame *game)
{
    g_autoptr(GBytes) text = test_read_gzip("game/io/area-1.json.gz");
    const PlCatalogue *catalogue = pl_game_get_catalogue(game);
    g_autoptr(PlArea) area = pl_area_file_read(text, catalogue, NULL, NULL);
    g_autofree char *again = pl_area_file_write(test_level(game, "1-1"), catalogue);
    g_autoptr(PlRom) rom = pl_game_build_rom(game, NULL);

    g_assert_true(pl_area_equal(area, test_level(game, "1-1")));
    g_assert_cmpmem(again, strlen(again), g_bytes_get_data(text, NULL), g_bytes_get_size(text));
    g_assert_true(pl_game_is_expanded(game));
    g_assert_true(g_bytes_equal(pl_rom_get_bytes(rom), pl_rom_get_bytes(pl_game_get_rom(game))));
}

static void test_usual_edit_keeps_version(PlGame *game)
{
    test_run_add_object(test_edit_level(game, "1-2"), PL_OBJECT_USED_BLOCK, 0, 3, 1);

    g_autoptr(PlGame) saved = test_game_reopen(game);
    g_assert_false(is_lifted(saved));
    g_assert_cmpuint(pl_game_get_rom_size(saved), ==, pl_game_get_rom_size(game));
}

static void test_expand_lifts(PlGame *game)
{
    g_assert_true(pl_game_can_expand(game));

    g_autoptr(PlGame) lifted = test_game_expand(game);
    g_autoptr(PlGame) saved = test_game_reopen(lifted);
    g_autoptr(PlRun) run = test_run_start(saved, "1-1", (PlStartOptions){ 0 });

    g_assert_false(pl_game_can_expand(saved));
    assert_same_parts(game, saved, PL_PART_MAZES);
    g_assert_cmpuint(test_run_count_wrong_cells(run), ==, 0);
}

static void test_saving_lifts(PlGame *game)
{
    add_tile(test_edit_level(game, "1-1"), 4);

    g_autoptr(PlGame) saved = test_game_reopen(game);
    g_assert_true(is_lifted(saved));
    assert_tile_is_played(saved, 4);
}

static void test_edit_lifts_in_one_step(PlGame *game)
{
    g_autoptr(PlDocument) document = pl_document_new(pl_game_copy(game));

    add_tile(pl_document_begin_area_edit(document, "Tile"), 4);
    pl_document_commit(document);
    g_assert_true(is_lifted(pl_document_get_game(document)));
    pl_document_undo(document);
    g_assert_true(pl_game_equal(pl_document_get_game(document), game));
    g_assert_false(pl_document_is_modified(document));
}

/* Returns: (transfer full): @game with @code in the place of what its console starts with */
static PlGame *change_start(const PlGame *game, const guint8 *code, gsize size)
{
    const PlLayout *layout = pl_game_get_layout(game);
    guint8 *bytes = pl_game_copy_rom_data(game);
    g_autoptr(GBytes) image = g_bytes_new_take(bytes, pl_game_get_rom_size(game));

    memcpy(bytes + pl_layout_locate(layout, pl_read_word(layout->memory + RESET_VECTOR)), code,
           size);
    return test_game_from_bytes(image);
}

/* The engine would overwrite what such a hack keeps there, so it gets only the room. */
static void test_hack_with_cartridge_ram(PlGame *game)
{
    static const guint8 store[] = { PL_OPCODE_STA_ABSOLUTE, 0x00, 0x61, PL_OPCODE_RTS };
    g_autoptr(PlGame) hack = change_start(game, store, sizeof store);
    g_autoptr(PlGame) expanded = pl_game_expand(hack, NULL);

    g_assert_true(pl_game_is_expanded(expanded));
    g_assert_false(pl_game_is_able(expanded, PL_ABILITY_WIDE_AREAS));
}

/* The engine changes the code that this area takes for its objects. */
static void test_area_in_changed_code(PlGame *game)
{
    const PlLayout *layout = pl_game_get_layout(game);
    guint8 *bytes = pl_game_copy_rom_data(game);
    g_autoptr(GBytes) image = g_bytes_new_take(bytes, pl_game_get_rom_size(game));
    g_autoptr(GError) error = NULL;
    g_autoptr(PlGame) lifted = test_game_expand(game);
    guint16 address = pl_layout_address(layout, PL_SYMBOL_BANK_WINDOW) +
                      pl_layout_size(layout, PL_SYMBOL_BANK_WINDOW);

    while (layout->memory[address] == pl_game_get_layout(lifted)->memory[address])
        address++;
    bytes[pl_layout_locate_entry(layout, PL_SYMBOL_OBJECT_LOW, 0)] = address & G_MAXUINT8;
    bytes[pl_layout_locate_entry(layout, PL_SYMBOL_OBJECT_HIGH, 0)] = address >> 8;

    g_autoptr(PlGame) hack = test_game_from_bytes(image);
    g_assert_null(pl_game_expand(hack, &error));
    g_assert_nonnull(strstr(error->message, "would not be the same"));
}

/* What Expand leaves as it is */

static void test_every_area_is_kept(PlGame *game)
{
    g_autoptr(PlGame) expanded = pl_game_expand(game, NULL);

    if (expanded == NULL) {
        g_test_skip("It cannot be expanded");
        return;
    }
    g_assert_true(is_lifted(expanded));
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *area = pl_game_get_area_at(game, i);
        PlContext context =
            pl_area_get_context(area, pl_game_get_first_place(game, area->id).world);
        g_autoptr(PlScene) before = pl_scene_new(game, area, &context, PL_BUILDER_AUTOMATIC, 0);
        g_autoptr(PlScene) after = pl_scene_new(expanded, area, &context, PL_BUILDER_AUTOMATIC, 0);

        g_assert_false(after->objects->is_wide);
        g_assert_cmpuint(pl_grid_count_differences(before->grid, after->grid), ==, 0);
    }
}

static PlGame *make_crowded(const PlGame *game)
{
    PlGame *crowded = pl_game_copy(game);
    PlArea *area = test_run_clear_first_level(crowded);

    for (int row = 0; row <= PL_USUAL_SLOTS; row++)
        test_run_add_object(area, PL_OBJECT_USED_BLOCK, 4, row, 1);
    return crowded;
}

static gboolean shows_last_block(const PlGame *game)
{
    g_autoptr(PlRun) run = test_run_start(game, "1-1", (PlStartOptions){ 0 });

    return pl_run_get_cell(run, 4, PL_USUAL_SLOTS) != 0;
}

/* A saved loss is part of how a hack plays, until its area is edited. */
static void test_loss_stays_until_edited(PlGame *game)
{
    g_autoptr(PlGame) crowded = make_crowded(game);
    g_autoptr(PlGame) saved = test_game_reopen(crowded);
    g_autoptr(PlGame) unsaved = test_game_expand(crowded);
    g_autoptr(PlGame) expanded = test_game_expand(saved);

    g_assert_false(shows_last_block(saved));
    g_assert_true(shows_last_block(unsaved));
    g_assert_false(shows_last_block(expanded));
    test_run_add_object(test_edit_level(expanded, "1-1"), PL_OBJECT_USED_BLOCK, 9, 3, 1);
    g_assert_true(shows_last_block(expanded));
}

static gboolean shows_last_block_when_packed(const PlGame *hack, const PlGame *base)
{
    g_autofree char *name = g_uuid_string_random();
    g_autoptr(GFile) folder = test_file(name);
    g_autoptr(PlGame) saved = test_game_reopen(hack);
    g_autoptr(PlUnpacking) unpacking = pl_unpacking_new(saved, folder, NULL);

    g_assert_true(pl_unpacking_write(unpacking, NULL));

    g_autoptr(PlPacking) packing = pl_packing_new(base, folder, NULL);
    return shows_last_block(packing->game);
}

static void test_folder_keeps_loss(PlGame *game)
{
    g_autoptr(PlGame) crowded = make_crowded(game);
    g_autoptr(PlGame) expanded = test_game_expand(game);
    g_autoptr(PlGame) wide = test_game_expand(crowded);

    g_assert_false(shows_last_block_when_packed(crowded, expanded));
    g_assert_true(shows_last_block_when_packed(wide, game));
}

static void test_playtest_borrows_only_room(PlGame *game)
{
    g_autoptr(PlGame) crowded = make_crowded(game);

    for (guint i = 0; pl_game_fits(crowded); i++) {
        g_autoptr(GRand) rand = g_rand_new_with_seed(i);
        PlId id = pl_game_get_area_at(crowded, i)->id;

        if (id == test_game_place(crowded, "1-1").area)
            continue;
        pl_game_clear_area(crowded, id);
        test_wide_fill(pl_game_edit_area(crowded, id), rand, 24, 120, 0);
    }
    g_assert_false(shows_last_block(crowded));
}

static void test_patch_has_nothing_of_the_game(PlGame *game)
{
    const gsize length = 6;
    g_autoptr(PlGame) expanded = test_game_expand(game);
    g_autoptr(GBytes) patch =
        pl_patch_create(PL_PATCH_BPS, pl_game_get_rom(game), pl_game_get_rom(expanded), NULL);
    g_autoptr(GHashTable) runs =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_autoptr(PlRom) patched = pl_patch_apply(patch, pl_game_get_rom(game), PL_PATCH_USUAL, NULL);

    for (gsize at = 0; at + length <= g_bytes_get_size(patch); at++)
        g_hash_table_add(runs, g_bytes_new_from_bytes(patch, at, length));
    for (gsize at = 0; at + length <= pl_game_get_rom_size(game); at++) {
        g_autoptr(GBytes) run = g_bytes_new_static(pl_game_get_rom_data(game) + at, length);

        g_assert_false(g_hash_table_contains(runs, run));
    }
    g_assert_true(
        g_bytes_equal(pl_rom_get_bytes(patched), pl_rom_get_bytes(pl_game_get_rom(expanded))));
}

/* Storage */

static void refill(PlGame *game, guint index, GRand *rand, int n_objects, int n_tiles)
{
    PlId id = pl_game_get_area_at(game, index)->id;

    pl_game_clear_area(game, id);
    test_wide_fill(pl_game_edit_area(game, id), rand, PL_OBJECT_SKIP_PAGES, n_objects, n_tiles);
}

static void test_no_room_is_lost(PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(PlGame) expanded = test_game_expand(game);
    gsize total = pl_game_get_total_space(expanded);

    for (guint round = 0; round < 8; round++) {
        for (guint i = 0; i < 4; i++)
            refill(expanded, g_rand_int_range(rand, 0, (int)pl_game_get_n_areas(game)), rand,
                   g_rand_int_range(rand, 0, 1200), g_rand_int_range(rand, 0, 900));

        g_autoptr(PlGame) saved = test_game_reopen(expanded);
        g_assert_true(pl_game_get_part(saved, PL_PART_AREAS)->matches(saved, expanded));
        g_assert_cmpuint(pl_game_get_total_space(saved), ==, total);
        pl_game_swap(expanded, saved);
    }
}

/* Each bank has an area too large to lie beside the last, until two of them share one. */
static void test_banks_are_dealt_anew(PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(PlGame) expanded = test_game_expand(game);
    g_autoptr(PlArea) empty = pl_area_new(PL_AREA_WATER);
    guint n_banks = pl_layout_size(pl_game_get_layout(expanded), PL_SYMBOL_DATA_BANKS);

    while (pl_game_get_n_areas(expanded) < n_banks + 4)
        pl_game_add_area(expanded, empty, NULL);
    for (guint i = 1; i < n_banks + 4; i++)
        refill(expanded, i, rand, 1200, 0);

    g_autoptr(PlGame) saved = test_game_reopen(expanded);
    refill(saved, 0, rand, 2850, 0);
    g_assert_true(pl_game_fits(saved));
    pl_game_free(test_game_reopen(saved));
}

static void test_one_bank_is_the_limit(PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(PlGame) expanded = test_game_expand(game);
    g_autoptr(GError) error = NULL;

    refill(expanded, 0, rand, PL_WIDE_OBJECT_BYTES / PL_RECORD_SIZE, 0);
    g_assert_null(pl_game_build_rom(expanded, &error));
    g_assert_error(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID);
}

/* Keeping work */

static PlGame *merge(const PlGame *ours, const PlGame *base, const PlGame *theirs)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PlGame) saved = test_game_reopen(theirs);
    g_autoptr(PlGame) merged = pl_merge(ours, pl_game_get_rom(base), saved, PL_MERGE_ASK, &error);

    g_assert_no_error(error);
    return test_game_reopen(merged);
}

static void test_merge_across_layouts(PlGame *game)
{
    g_autoptr(PlGame) lifted = test_game_expand(game);
    g_autoptr(PlGame) plain = pl_game_copy(game);

    add_tile(test_edit_level(lifted, "1-1"), 4);
    test_edit_level(plain, "1-1")->header.timer = 3;

    g_autoptr(PlGame) ours_lifted = merge(lifted, game, plain);
    g_autoptr(PlGame) theirs_lifted = merge(plain, game, lifted);
    g_assert_cmpuint(test_level(ours_lifted, "1-1")->header.timer, ==, 3);
    assert_tile_is_played(ours_lifted, 4);
    assert_same_parts(ours_lifted, theirs_lifted, PL_N_PARTS - 1);
}

static void test_merge_setups(PlGame *game)
{
    g_autoptr(PlGame) base = test_game_expand(game);
    g_autoptr(PlGame) ours = pl_game_copy(base);
    g_autoptr(PlGame) theirs = pl_game_copy(base);
    g_autoptr(GError) error = NULL;

    test_edit_level(ours, "1-1")->header.setup.time = 123;
    add_tile(test_edit_level(ours, "1-1"), 4);
    test_edit_level(theirs, "1-1")->header.setup.tune = PL_SETUP_FIRST_GAME_TUNE;
    add_tile(test_edit_level(theirs, "1-1"), 5);

    g_autoptr(PlGame) merged = merge(ours, base, theirs);
    g_assert_cmpuint(test_level(merged, "1-1")->header.setup.time, ==, 123);
    g_assert_cmpuint(test_level(merged, "1-1")->header.setup.tune, ==, PL_SETUP_FIRST_GAME_TUNE);
    assert_tile_is_played(merged, 4);
    assert_tile_is_played(merged, 5);

    test_edit_level(theirs, "1-1")->header.setup.time = 321;
    g_autoptr(PlGame) saved = test_game_reopen(theirs);
    g_assert_null(pl_merge(ours, pl_game_get_rom(base), saved, PL_MERGE_ASK, &error));
    g_assert_error(error, PL_MERGE_ERROR, PL_MERGE_ERROR_CONFLICT);
}

static void test_unheld_things_differ(PlGame *game)
{
    const PlCatalogue *catalogue = pl_game_get_catalogue(game);
    g_autoptr(PlArea) first = pl_area_copy(test_level(game, "1-1"));
    g_autoptr(PlArea) second = pl_area_copy(first);

    add_tile(first, 4);
    add_tile(second, 5);
    g_assert_cmpuint(pl_area_compare(first, second, catalogue), ==, PL_DIFFERS_IN_OBJECTS);
    pl_area_object(second, second->objects->len - 1)->column = 4;
    second->header.setup.time = 5;
    g_assert_cmpuint(pl_area_compare(first, second, catalogue), ==, PL_DIFFERS_IN_HEADER);
}

static void test_recovery(PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(PlDocumentFile) file = test_document_file_new(game);
    PlDocument *document = pl_document_file_get_document(file);
    g_autoptr(GDateTime) time = NULL;

    pl_document_replace_game(document, test_game_expand(game), "Expand");
    refill(pl_document_begin_edit(document, "Fill"), 0, rand, 1000, 1000);
    pl_document_commit(document);

    g_autoptr(GBytes) contents = pl_recovery_file_write(file);
    g_autoptr(PlDocumentFile) recovered = pl_recovery_file_read(contents, &time);
    g_assert_true(is_lifted(test_document_file_game(recovered)));
    assert_same_parts(test_document_file_game(recovered), test_document_file_game(file),
                      PL_N_PARTS - 1);
}

static void test_folder_on_clean_base(PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(PlGame) expanded = test_game_expand(game);
    g_autoptr(GFile) folder = test_file("hack");

    refill(expanded, 0, rand, 1000, 500);

    g_autoptr(PlGame) hack = test_game_reopen(expanded);
    g_autoptr(PlUnpacking) unpacking = pl_unpacking_new(hack, folder, NULL);
    g_assert_true(pl_unpacking_write(unpacking, NULL));

    g_autoptr(PlPacking) packing = pl_packing_new(game, folder, NULL);
    g_autoptr(PlGame) packed = test_game_reopen(packing->game);
    g_assert_false(packing->has_other_program);
    assert_same_parts(packed, hack, PL_N_PARTS - 1);

    g_autoptr(PlPacking) onto_itself = pl_packing_new(hack, folder, NULL);
    g_assert_false(pl_game_is_edited(onto_itself->game));
}

static void test_fingerprint_sees_other_code(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);
    g_autoptr(PlGame) patched = change_start(expanded, (guint8[]){ PL_OPCODE_NOP }, 1);

    g_assert_cmphex(pl_game_take_fingerprint(expanded), ==, pl_game_take_fingerprint(game));
    g_assert_cmphex(pl_game_take_fingerprint(patched), !=, pl_game_take_fingerprint(game));
}

static void add_for_version_1(const char *path, void (*test)(PlGame *game))
{
    test_add_for(path, "version-1", open_version_1, test);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    add_for_version_1("/lifting/old-files-open", test_old_files_open);
    add_for_version_1("/lifting/usual-edit-keeps-version", test_usual_edit_keeps_version);
    add_for_version_1("/lifting/expand-lifts", test_expand_lifts);
    add_for_version_1("/lifting/saving-lifts", test_saving_lifts);
    add_for_version_1("/lifting/edit-lifts-in-one-step", test_edit_lifts_in_one_step);
    add_for_version_1("/lifting/merge-across-layouts", test_merge_across_layouts);
    add_for_version_1("/lifting/fingerprint", test_fingerprint_sees_other_code);
    add_for_version_1("/lifting/area-in-changed-code", test_area_in_changed_code);
    test_add_for_games("/lifting/cartridge-ram", test_hack_with_cartridge_ram);
    test_add_for_all("/lifting/every-area-is-kept", test_every_area_is_kept);
    test_add_for_hacks("/lifting/every-area-is-kept", test_every_area_is_kept);
    test_add_for_games("/lifting/loss-stays-until-edited", test_loss_stays_until_edited);
    test_add_for_games("/lifting/folder-keeps-loss", test_folder_keeps_loss);
    test_add_for_games("/lifting/playtest-borrows-only-room", test_playtest_borrows_only_room);
    test_add_for_games("/lifting/patch", test_patch_has_nothing_of_the_game);
    test_add_for_games("/lifting/no-room-is-lost", test_no_room_is_lost);
    test_add_for("/lifting/banks-are-dealt-anew", "demo", test_tight_game,
                 test_banks_are_dealt_anew);
    test_add_for_games("/lifting/one-bank-is-the-limit", test_one_bank_is_the_limit);
    test_add_for_games("/lifting/merge-across-layouts", test_merge_across_layouts);
    test_add_for_games("/lifting/merge-setups", test_merge_setups);
    test_add_for_games("/lifting/unheld-things-differ", test_unheld_things_differ);
    test_add_for_games("/lifting/recovery", test_recovery);
    test_add_for_games("/lifting/folder", test_folder_on_clean_base);
    test_add_for_games("/lifting/fingerprint", test_fingerprint_sees_other_code);
    return g_test_run();
}
