/* Another tool changes the file while the document is open. */
#include "edit/files/pl-recovery.h"
#include "game/io/pl-expand.h"
#include "game/io/pl-save.h"
#include "game/model/pl-areas.h"
#include "game/model/pl-worlds.h"
#include "support/test-disk-game.h"
#include "support/test-filed.h"

#define PAINT "c0ffee"

static gsize get_tiles_offset(const PlGame *game)
{
    return pl_rom_find_section(pl_game_get_rom(game), PL_ROM_SECTION_CHR)->offset;
}

static void they_paint(void)
{
    g_autoptr(PlGame) game = test_game_on_disk(TEST_ROM_NAME);
    g_autoptr(GBytes) image =
        test_poke(pl_rom_get_bytes(pl_game_get_rom(game)), get_tiles_offset(game), PAINT);

    g_object_unref(test_put(TEST_ROM_NAME, image));
}

static void assert_painted(const PlGame *game)
{
    g_assert_cmpmem(pl_game_get_layout(game)->tile_sets[PL_AREA_OVERWORLD].bytes, 3, "\xc0\xff\xee",
                    3);
}

static void they_save(const PlGame *game)
{
    g_autoptr(PlRom) rom = pl_game_build_rom(game, NULL);

    g_object_unref(test_put(TEST_ROM_NAME, pl_rom_get_bytes(rom)));
}

static void take_in(PlDocumentFile *document_file, PlMergeChoice choice)
{
    g_autoptr(GError) error = NULL;
    gboolean changed = FALSE;

    pl_document_file_take_in(document_file, choice, &changed, &error);
    g_assert_no_error(error);
    g_assert_true(changed);
}

static void test_without_edits(PlGame *game)
{
    g_autoptr(PlDocumentFile) document_file = test_document_file_new(game);

    they_paint();
    take_in(document_file, PL_MERGE_ASK);
    assert_painted(test_document_file_game(document_file));
    g_assert_false(pl_document_is_modified(pl_document_file_get_document(document_file)));
}

static void test_saving_keeps_both(PlGame *game)
{
    g_autoptr(PlDocumentFile) document_file = test_document_file_new(game);

    test_set_floor(document_file, "1-2", 9);
    test_document_file_save(document_file);
    test_set_floor(document_file, "1-1", 7);
    they_paint();
    test_document_file_save(document_file);

    g_autoptr(PlGame) saved = test_game_on_disk(TEST_ROM_NAME);
    assert_painted(saved);
    g_assert_cmpuint(test_level(saved, "1-1")->header.floor, ==, 7);
    g_assert_cmpuint(test_level(saved, "1-2")->header.floor, ==, 9);
}

static void test_while_over_budget(PlGame *game)
{
    g_autoptr(PlDocumentFile) document_file = test_document_file_new(game);

    test_overfill(document_file, "1-1");
    g_autoptr(PlArea) ours = pl_area_ref(test_level(test_document_file_game(document_file), "1-1"));
    they_paint();
    take_in(document_file, PL_MERGE_ASK);
    assert_painted(test_document_file_game(document_file));
    g_assert_true(pl_area_equal(test_level(test_document_file_game(document_file), "1-1"), ours));
    g_assert_true(pl_document_is_modified(pl_document_file_get_document(document_file)));
}

static void test_after_changing_a_type(PlGame *game)
{
    g_autoptr(PlDocumentFile) document_file = test_document_file_new(game);
    PlDocument *document = pl_document_file_get_document(document_file);

    pl_game_set_area_type(pl_document_begin_edit(document, "Type"), test_level(game, "1-1")->id,
                          PL_AREA_CASTLE, NULL);
    pl_document_commit(document);
    they_paint();
    take_in(document_file, PL_MERGE_ASK);
    assert_painted(test_document_file_game(document_file));
    g_assert_cmpint(test_level(test_document_file_game(document_file), "1-1")->type, ==,
                    PL_AREA_CASTLE);
}

/* Both move streams about, so their bytes overlap although their edits do not. */
static void test_both_edit_levels(PlGame *game)
{
    g_autoptr(PlDocumentFile) document_file = test_document_file_new(game);
    PlDocument *document = pl_document_file_get_document(document_file);
    guint n_objects = test_level(game, "1-1")->objects->len;
    guint n_enemies = test_level(game, "1-2")->enemies->len;
    PlObject coins = pl_object_make(PL_OBJECT_COIN_ROW, 5, 3);

    PlGame *ours = pl_document_begin_edit(document, "Edit");
    pl_area_add_object(test_edit_level(ours, "1-1"), &coins);
    g_array_set_size(test_edit_level(ours, "1-2")->enemies, n_enemies - 3);
    pl_game_set_halfway(ours, 0, 0, 3);
    pl_document_commit(document);

    g_array_set_size(test_edit_level(game, "1-1")->objects, n_objects - 4);
    test_edit_level(game, "1-1")->header.floor = 7;
    pl_game_set_halfway(game, 1, 0, 2);
    they_save(game);
    test_document_file_save(document_file);

    g_autoptr(PlGame) saved = test_game_on_disk(TEST_ROM_NAME);
    g_assert_cmpuint(test_level(saved, "1-1")->objects->len, ==, n_objects - 4 + 1);
    g_assert_cmpuint(test_level(saved, "1-1")->header.floor, ==, 7);
    g_assert_cmpuint(test_level(saved, "1-2")->enemies->len, ==, n_enemies - 3);
    g_assert_cmpuint(pl_game_get_halfway(saved, 0, 0), ==, 3);
    g_assert_cmpuint(pl_game_get_halfway(saved, 1, 0), ==, 2);
}

static void test_same_thing_asks(PlGame *game)
{
    for (PlMergeChoice choice = PL_MERGE_KEEP_OURS; choice <= PL_MERGE_TAKE_THEIRS; choice++) {
        g_autoptr(PlDocumentFile) document_file = test_document_file_new(game);
        g_autoptr(PlGame) theirs = pl_game_copy(game);
        g_autoptr(GError) error = NULL;

        test_set_floor(document_file, "1-1", 7);
        test_set_floor(document_file, "1-2", 9);
        test_edit_level(theirs, "1-1")->header.floor = 8;
        they_save(theirs);
        they_paint();

        g_assert_false(pl_document_file_save(
            document_file, pl_document_file_get_origin(document_file)->file, &error));
        g_assert_error(error, PL_MERGE_ERROR, PL_MERGE_ERROR_CONFLICT);
        assert_contains(error->message, "1-1");
        g_autoptr(PlGame) untouched = test_game_on_disk(TEST_ROM_NAME);
        g_assert_cmpuint(test_level(untouched, "1-1")->header.floor, ==, 8);

        take_in(document_file, choice);
        const PlGame *merged = test_document_file_game(document_file);
        assert_painted(merged);
        g_assert_cmpuint(test_level(merged, "1-1")->header.floor, ==,
                         choice == PL_MERGE_KEEP_OURS ? 7 : 8);
        g_assert_cmpuint(test_level(merged, "1-2")->header.floor, ==, 9);

        pl_document_undo(pl_document_file_get_document(document_file));
        g_assert_cmpuint(test_level(test_document_file_game(document_file), "1-1")->header.floor,
                         ==, 7);
        g_assert_true(pl_document_is_modified(pl_document_file_get_document(document_file)));
    }
}

static void test_same_enemy_asks(PlGame *game)
{
    g_autoptr(PlGame) ours = pl_game_copy(game);
    g_autoptr(PlGame) changed = pl_game_copy(game);
    g_autoptr(GError) error = NULL;
    guint index = 0;

    while (pl_area_enemy(test_level(game, "1-1"), index)->kind == PL_ENEMY_LINK)
        index++;
    pl_area_enemy(test_edit_level(ours, "1-1"), index)->row = 1;
    pl_area_enemy(test_edit_level(changed, "1-1"), index)->row = 2;
    g_autoptr(PlGame) theirs = test_game_reopen(changed);
    g_assert_null(pl_merge(ours, pl_game_get_rom(game), theirs, PL_MERGE_ASK, &error));
    g_assert_error(error, PL_MERGE_ERROR, PL_MERGE_ERROR_CONFLICT);

    g_autoptr(PlGame) same = pl_merge(changed, pl_game_get_rom(game), theirs, PL_MERGE_ASK, NULL);
    g_assert_cmpint(pl_area_enemy(test_level(same, "1-1"), index)->row, ==, 2);
}

static void assert_stays_apart(PlDocumentFile *document_file, const PlGame *other)
{
    g_autoptr(PlGame) ours = pl_game_copy(test_document_file_game(document_file));
    g_autoptr(PlRom) our_rom = pl_game_build_rom(ours, NULL);
    g_autoptr(PlRom) their_rom = pl_game_build_rom(other, NULL);
    g_autoptr(GError) error = NULL;

    they_save(other);
    for (PlMergeChoice choice = PL_MERGE_ASK; choice <= PL_MERGE_TAKE_THEIRS; choice++) {
        gboolean is_news = FALSE;

        g_assert_false(pl_document_file_take_in(document_file, choice, &is_news, NULL));
        g_assert_cmpint(is_news, ==, choice == PL_MERGE_ASK);
    }
    g_assert_false(pl_document_file_save(document_file,
                                         pl_document_file_get_origin(document_file)->file, &error));
    g_assert_error(error, PL_MERGE_ERROR, PL_MERGE_ERROR_OTHER_GAME);
    g_assert_cmpint(pl_document_file_get_state(document_file), ==, PL_FILE_HAS_OTHER_GAME);
    g_assert_true(pl_game_equal(test_document_file_game(document_file), ours));
    g_assert_true(pl_document_is_modified(pl_document_file_get_document(document_file)));

    g_assert_true(pl_document_file_overwrite(document_file, NULL));
    g_autoptr(GBytes) saved = test_get(TEST_ROM_NAME);
    g_autoptr(GBytes) backup = test_get(TEST_ROM_NAME PL_BACKUP_SUFFIX);
    assert_same_bytes(saved, pl_rom_get_bytes(our_rom));
    assert_same_bytes(backup, pl_rom_get_bytes(their_rom));
    g_assert_cmpint(pl_document_file_get_state(document_file), ==, PL_FILE_HAS_GAME);
}

static void test_another_game(PlGame *game)
{
    g_autoptr(PlDocumentFile) document_file = test_document_file_new(game);
    g_autoptr(PlGame) other = test_disk_game();

    assert_stays_apart(document_file, other);
    test_set_floor(document_file, "1-1", 7);
    assert_stays_apart(document_file, other);
}

static void test_sequel_over_the_game(PlGame *sequel)
{
    g_autoptr(PlGame) game = test_smb_game();
    if (game == NULL)
        return;

    g_autoptr(PlDocumentFile) document_file = test_document_file_new(game);
    test_set_floor(document_file, "1-1", 7);
    assert_stays_apart(document_file, sequel);
}

static void make_other_level(PlArea *area)
{
    PlObject block = pl_object_make(PL_OBJECT_USED_BLOCK, 3, 2);

    g_array_set_size(area->objects, 0);
    pl_area_add_object(area, &block);
}

static void test_another_hack_after_a_crash(PlGame *game)
{
    g_autoptr(PlDocumentFile) document_file = test_document_file_new(game);

    test_set_floor(document_file, "1-1", 7);
    g_object_unref(pl_recovery_new(document_file));
    for (guint i = 0; i < pl_game_get_n_areas(game); i++)
        make_other_level(pl_game_edit_area(game, pl_game_get_area_at(game, i)->id));
    they_save(game);

    g_autoptr(PlRecovery) recovery = pl_recovery_claim();
    assert_stays_apart(pl_recovery_get_file(recovery), game);
}

/* Whichever side has put another level there, the other's new floor was not meant for it. */
static void test_another_level_asks(PlGame *game)
{
    g_autoptr(PlGame) touched = pl_game_copy(game);
    g_autoptr(PlGame) remade = pl_game_copy(game);
    const PlGame *sides[] = { touched, remade };

    test_edit_level(touched, "1-1")->header.floor = 7;
    make_other_level(test_edit_level(remade, "1-1"));
    for (guint i = 0; i < G_N_ELEMENTS(sides); i++) {
        g_autoptr(PlGame) theirs = test_game_reopen(sides[1 - i]);
        g_autoptr(GError) error = NULL;

        g_assert_null(pl_merge(sides[i], pl_game_get_rom(game), theirs, PL_MERGE_ASK, &error));
        g_assert_error(error, PL_MERGE_ERROR, PL_MERGE_ERROR_CONFLICT);
        assert_contains(error->message, "1-1");
    }
}

static void test_expanded_is_the_same_game(PlGame *game)
{
    g_autoptr(PlDocumentFile) document_file = test_document_file_new(game);
    g_autoptr(PlGame) expanded = pl_game_expand(game, NULL);

    test_set_floor(document_file, "1-1", 7);
    they_save(expanded);
    take_in(document_file, PL_MERGE_ASK);
    g_assert_true(pl_game_is_expanded(test_document_file_game(document_file)));
    g_assert_cmpuint(test_level(test_document_file_game(document_file), "1-1")->header.floor, ==,
                     7);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    test_add_for_games("/merge/without-edits", test_without_edits);
    test_add_for_games("/merge/saving", test_saving_keeps_both);
    test_add_for_games("/merge/over-budget", test_while_over_budget);
    test_add_for_games("/merge/changed-type", test_after_changing_a_type);
    test_add_for_games("/merge/levels", test_both_edit_levels);
    test_add_for_games("/merge/same-setting", test_same_thing_asks);
    test_add_for_games("/merge/same-enemy", test_same_enemy_asks);
    test_add_for_all("/merge/another-game", test_another_game);
    test_add_for_sequels("/merge/sequel", test_sequel_over_the_game);
    test_add_for_games("/merge/another-hack", test_another_hack_after_a_crash);
    test_add_for_games("/merge/another-level", test_another_level_asks);
    test_add_for_games("/merge/expanded", test_expanded_is_the_same_game);
    return g_test_run();
}
