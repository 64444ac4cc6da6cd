/* What needs the clean game: opening patches, and telling which areas differ. */
#include "edit/files/pl-clean-roms.h"
#include "game/io/pl-expand.h"
#include "game/io/pl-save.h"
#include "game/parts/pl-differences.h"
#include "rom/pl-ips.h"
#include "rom/pl-patch.h"
#include "support/test-disk-game.h"
#include "support/test-filed.h"

static void assert_patch_opens(PlGame *game, PlPatchFormat format)
{
    g_autoptr(PlRom) hack = pl_game_build_rom(game, NULL);
    g_autoptr(GBytes) patch = pl_patch_create(format, pl_game_get_rom(game), hack, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) fits = pl_clean_roms_apply(patch, &error);

    g_assert_no_error(error);
    g_assert_cmpuint(fits->len, ==, 1);

    const PlPatchFit *fit = &g_array_index(fits, PlPatchFit, 0);
    assert_same_bytes(pl_rom_get_bytes(fit->patched), pl_rom_get_bytes(hack));
    assert_same_bytes(pl_rom_get_bytes(fit->base), pl_rom_get_bytes(pl_game_get_rom(game)));
}

static void test_asked_for_once(PlGame *game)
{
    test_edit_level(game, "1-1")->header.floor = 7;
    g_autoptr(PlRom) hack = pl_game_build_rom(game, NULL);

    for (PlPatchFormat format = PL_PATCH_IPS; format <= PL_PATCH_BPS; format++) {
        g_autoptr(GBytes) patch = pl_patch_create(format, pl_game_get_rom(game), hack, NULL);
        g_autoptr(GError) error = NULL;

        g_assert_null(pl_clean_roms_apply(patch, &error));
        g_assert_error(error, PL_ROM_ERROR, PL_ROM_ERROR_WRONG_BASE);
    }

    g_assert_true(pl_clean_roms_remember(pl_game_get_rom(game), NULL));
    assert_patch_opens(game, PL_PATCH_IPS);
    assert_patch_opens(game, PL_PATCH_BPS);

    g_autoptr(PlGame) reopened = test_game_reopen(game);
    g_autoptr(PlGame) base = pl_clean_roms_find_base(reopened);
    assert_same_bytes(pl_rom_get_bytes(pl_game_get_rom(base)),
                      pl_rom_get_bytes(pl_game_get_rom(game)));
}

static void test_base_is_what_fits(PlGame *game)
{
    g_autoptr(PlGame) disk = test_disk_game();

    test_edit_level(game, "1-1")->header.floor = 7;
    test_edit_level(disk, "1-1")->header.floor = 7;
    for (int turn = 0; turn < 2; turn++) {
        g_assert_true(pl_clean_roms_remember(pl_game_get_rom(turn ? disk : game), NULL));
        g_assert_true(pl_clean_roms_remember(pl_game_get_rom(turn ? game : disk), NULL));
        assert_patch_opens(game, PL_PATCH_IPS);
        assert_patch_opens(disk, PL_PATCH_IPS);
    }
}

/* One byte, which is of a tile on the cartridge and of the blank on the disk. */
static void test_doubt_is_left_to_the_user(PlGame *game)
{
    g_autoptr(PlGame) disk = test_disk_game();
    g_autoptr(GBytes) patch = g_bytes_new_static("PATCH\0\x90\0\0\1\x5a"
                                                 "EOF",
                                                 14);

    g_assert_true(pl_clean_roms_remember(pl_game_get_rom(game), NULL));
    g_assert_true(pl_clean_roms_remember(pl_game_get_rom(disk), NULL));

    g_autoptr(GArray) fits = pl_clean_roms_apply(patch, NULL);
    g_assert_cmpuint(fits->len, ==, 2);
}

/* It fits the disk too, for it goes in the blank. */
static void test_levels_decide(PlGame *game)
{
    g_autoptr(PlGame) disk = test_disk_game();

    test_edit_level(game, "1-1")->header.floor ^= 2;
    g_autoptr(PlRom) hack = pl_game_build_rom(game, NULL);
    g_autoptr(GBytes) patch =
        pl_ips_create(pl_rom_get_bytes(pl_game_get_rom(game)), pl_rom_get_bytes(hack), NULL);

    g_assert_true(pl_clean_roms_remember(pl_game_get_rom(disk), NULL));
    g_autoptr(GArray) alone = pl_clean_roms_apply(patch, NULL);
    g_assert_nonnull(alone);

    g_assert_true(pl_clean_roms_remember(pl_game_get_rom(game), NULL));
    g_assert_true(pl_clean_roms_remember(pl_game_get_rom(disk), NULL));
    g_autoptr(GArray) fits = pl_clean_roms_apply(patch, NULL);
    g_assert_cmpuint(fits->len, ==, 1);
    assert_same_bytes(pl_rom_get_bytes(g_array_index(fits, PlPatchFit, 0).patched),
                      pl_rom_get_bytes(hack));
}

static void test_demo_needs_no_asking(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(PlGame) base = pl_clean_roms_find_base(game);

    g_assert_nonnull(base);
    test_edit_level(game, "1-1")->header.floor = 7;
    assert_patch_opens(game, PL_PATCH_BPS);
}

/* An expanded ROM stands for a port, or for a base that was built from source. */
static void test_other_board_is_no_base(void)
{
    g_autoptr(PlGame) game = test_tight_game();
    g_autoptr(PlGame) expanded = pl_game_expand(game, NULL);
    g_autoptr(PlGame) other = test_game_reopen(expanded);

    g_assert_true(pl_clean_roms_remember(pl_game_get_rom(other), NULL));

    g_autoptr(PlGame) base = pl_clean_roms_find_base(game);
    g_autoptr(PlGame) own_base = pl_clean_roms_find_base(other);
    g_assert_true(pl_game_get_layout(base)->is_known_dump);
    assert_same_bytes(pl_rom_get_bytes(pl_game_get_rom(own_base)),
                      pl_rom_get_bytes(pl_game_get_rom(other)));
}

static void test_damaged_patch_is_no_wrong_base(void)
{
    g_autoptr(GBytes) patch = g_bytes_new_static("BPS1 cut short", 14);
    g_autoptr(GError) error = NULL;

    g_assert_null(pl_clean_roms_apply(patch, &error));
    g_assert_error(error, PL_ROM_ERROR, PL_ROM_ERROR_DAMAGED);
}

static void test_differences(PlGame *base)
{
    g_autoptr(PlGame) edited = pl_game_copy(base);

    test_edit_level(edited, "1-1")->header.floor = 7;
    g_array_set_size(test_edit_level(edited, "1-2")->objects, 3);
    g_array_remove_index(test_edit_level(edited, "1-2")->enemies, 0);

    g_autoptr(PlGame) game = test_game_reopen(edited);
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *area = pl_game_get_area_at(game, i);
        PlDiffers expected = 0;

        if (area == test_level(game, "1-1"))
            expected = PL_DIFFERS_IN_HEADER;
        else if (area == test_level(game, "1-2"))
            expected = PL_DIFFERS_IN_OBJECTS | PL_DIFFERS_IN_ENEMIES;
        g_assert_cmpuint(pl_game_compare_area(game, area->id, base), ==, expected);
    }

    g_autoptr(GArray) changes = pl_game_list_differences(game, base);
    g_assert_cmpuint(changes->len, ==, 2);
    g_assert_cmpstr(g_array_index(changes, PlDifference, 0).text->str, ==, "Header");
    g_assert_cmpstr(g_array_index(changes, PlDifference, 1).text->str, ==, "Objects, Enemies");
}

static void test_deleted_area_differs(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(PlGame) base = pl_game_copy(game);

    pl_game_add_area(base, pl_game_get_area_at(game, 0), NULL);

    g_autoptr(GArray) changes = pl_game_list_differences(game, base);
    g_assert_cmpuint(changes->len, ==, 1);
    g_assert_cmpstr(g_array_index(changes, PlDifference, 0).text->str, ==, "Deleted Areas");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    test_add_for_games("/clean-roms/asked-once", test_asked_for_once);
    test_add_for_games("/clean-roms/base-is-what-fits", test_base_is_what_fits);
    test_add_for_games("/clean-roms/doubt", test_doubt_is_left_to_the_user);
    test_add_for_games("/clean-roms/levels-decide", test_levels_decide);
    g_test_add_func("/clean-roms/demo", test_demo_needs_no_asking);
    g_test_add_func("/clean-roms/damaged", test_damaged_patch_is_no_wrong_base);
    test_add_for_games("/clean-roms/differences", test_differences);
    g_test_add_func("/clean-roms/deleted-area", test_deleted_area_differs);
    g_test_add_func("/clean-roms/other-board", test_other_board_is_no_base);
    return g_test_run();
}
