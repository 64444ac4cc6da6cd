/* IPS patches go on the game that they were made from, and are refused on others. */
#include "game/pl-expand.h"
#include "game/pl-patch-fit.h"
#include "game/pl-save.h"
#include "rom/pl-ips.h"
#include "rom/pl-patch.h"
#include "support/test-disk-game.h"
#include "support/test-images.h"
#include "support/test-support.h"

/* As other patchers make it: the changed bytes and nothing else. */
static GBytes *make_foreign(PlRom *base, GBytes *hack)
{
    return pl_ips_create(pl_rom_get_bytes(base), hack, NULL);
}

static void assert_gives(GBytes *patch, PlRom *base, GBytes *expected)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PlRom) patched = pl_patch_apply_to_game(patch, base, NULL, &error);

    g_assert_no_error(error);
    assert_same_bytes(pl_rom_get_bytes(patched), expected);
}

static void assert_refused(GBytes *patch, PlRom *base, const char *cause)
{
    g_autoptr(GError) error = NULL;

    g_assert_null(pl_patch_apply_to_game(patch, base, NULL, &error));
    g_assert_error(error, PL_ROM_ERROR, PL_ROM_ERROR_WRONG_BASE);
    assert_contains(error->message, cause);
}

/* Moves the streams of most areas. */
static PlRom *make_hack(const PlGame *clean)
{
    g_autoptr(PlGame) game = pl_game_copy(clean);

    for (guint world = 0; world < pl_game_get_n_worlds(game); world++) {
        g_autofree char *number = pl_game_get_world_name(game, world);
        g_autofree char *name = g_strconcat(number, "-1", NULL);
        PlArea *area = pl_game_edit_area(game, test_game_place(game, name).area);

        if (area->objects->len > 0)
            g_array_remove_index(area->objects, 0);
    }
    return pl_game_build_rom(game, NULL);
}

static void test_own_base_fits(PlGame *game)
{
    PlRom *base = pl_game_get_rom(game);
    g_autoptr(PlRom) hack = make_hack(game);
    g_autoptr(GBytes) ours = pl_patch_create(PL_PATCH_IPS, base, hack, NULL);
    g_autoptr(GBytes) foreign = make_foreign(base, pl_rom_get_bytes(hack));

    assert_gives(ours, base, pl_rom_get_bytes(hack));
    assert_gives(foreign, base, pl_rom_get_bytes(hack));
    assert_gives(foreign, hack, pl_rom_get_bytes(hack));
}

static void test_expansion_fits(PlGame *game)
{
    g_autoptr(PlGame) expanded = pl_game_expand(game, NULL);
    g_autoptr(PlRom) hack = pl_game_build_rom(expanded, NULL);
    g_autoptr(PlRom) addon = make_hack(expanded);
    g_autoptr(GBytes) first = make_foreign(pl_game_get_rom(game), pl_rom_get_bytes(hack));
    g_autoptr(GBytes) second = make_foreign(hack, pl_rom_get_bytes(addon));

    assert_gives(first, pl_game_get_rom(game), pl_rom_get_bytes(hack));
    assert_gives(second, hack, pl_rom_get_bytes(addon));
}

static void test_hidden_levels_fit(void)
{
    g_autoptr(PlRom) base = pl_demo_rom_new();
    const guint8 *bytes = g_bytes_get_data(pl_rom_get_bytes(base), NULL);
    gsize at = 0;

    while (memcmp(bytes + at, "PLUMBLINE", sizeof "PLUMBLINE") != 0)
        at++;

    g_autoptr(GBytes) image = test_poke(pl_rom_get_bytes(base), at, "00");
    g_autoptr(PlRom) hack = test_rom(image);
    g_autoptr(GBytes) patch = make_foreign(base, image);
    g_assert_null(pl_game_new(hack, NULL));
    assert_gives(patch, base, image);
}

static gssize locate_vector(const PlGame *game, guint vector)
{
    const PlLayout *layout = pl_game_get_layout(game);

    return pl_layout_locate(layout, layout->memory[vector] | layout->memory[vector + 1] << 8);
}

static void test_broken_code_is_refused(PlGame *game)
{
    PlRom *base = pl_game_get_rom(game);
    g_autoptr(GBytes) jams = test_poke(pl_rom_get_bytes(base), locate_vector(game, 0xFFFA), "02");
    g_autoptr(GBytes) hangs =
        test_poke(pl_rom_get_bytes(base), locate_vector(game, 0xFFFC), "18 90fe");
    g_autoptr(GBytes) garbled =
        test_poke(pl_rom_get_bytes(base), locate_vector(game, 0xFFFC),
                  "300f 500e 700d 900c b00b d00a 1009 f008 60 02020202020202020202");
    g_autoptr(GBytes) first = make_foreign(base, jams);
    g_autoptr(GBytes) second = make_foreign(base, hangs);
    g_autoptr(GBytes) third = make_foreign(base, garbled);

    assert_refused(first, base, "another base ROM");
    assert_refused(second, base, "crashes or hangs");
    assert_refused(third, base, "wrong parts of the game’s program");
}

static void assert_strangers(const PlGame *author, const PlGame *user, gboolean foreign_too)
{
    g_autoptr(PlRom) hack = make_hack(author);
    g_autoptr(GBytes) ours = pl_patch_create(PL_PATCH_IPS, pl_game_get_rom(author), hack, NULL);
    g_autoptr(GBytes) foreign = make_foreign(pl_game_get_rom(author), pl_rom_get_bytes(hack));

    assert_refused(ours, pl_game_get_rom(user), "another base ROM");
    if (foreign_too)
        assert_refused(foreign, pl_game_get_rom(user), "another base ROM");
}

static void test_cartridge_and_disk(PlGame *cartridge)
{
    g_autoptr(PlGame) disk = test_disk_game();

    assert_strangers(cartridge, disk, FALSE);
    assert_strangers(disk, cartridge, FALSE);
}

static void test_real_games(PlGame *disk)
{
    static const char *const variables[] = { "SMB_ROM", "SMB2J_FDS", "ANN_FDS" };

    for (gsize i = 0; i < G_N_ELEMENTS(variables); i++) {
        const char *path = test_outside_path(variables[i]);
        g_autoptr(GBytes) image = path != NULL ? test_read_file(path) : NULL;
        g_autoptr(PlGame) other = image != NULL ? test_game_from_bytes(image) : NULL;

        if (other != NULL && pl_game_get_catalogue(other) != pl_game_get_catalogue(disk)) {
            assert_strangers(other, disk, TRUE);
            assert_strangers(disk, other, TRUE);
        }
    }
}

/* Too small to tell by its edges that its author's disk had a header. */
static void assert_shift_is_found_out(const PlGame *game, PlRom *hack)
{
    const TestDump dump = { "fds", TEST_FDS_HEADER };
    g_autoptr(GBytes) source = test_wrap(&dump, pl_rom_get_bytes(pl_game_get_rom(game)));
    g_autoptr(GBytes) target = test_wrap(&dump, pl_rom_get_bytes(hack));
    g_autoptr(GBytes) patch = pl_ips_create(source, target, NULL);

    assert_gives(patch, pl_game_get_rom(game), pl_rom_get_bytes(hack));
}

static void test_shifted_onto_a_header(void)
{
    g_autoptr(PlGame) game = test_disk_game();
    const PlRomPart *file = pl_rom_get_part(pl_game_get_rom(game), 0);
    g_autoptr(GBytes) image =
        test_poke(pl_rom_get_bytes(pl_game_get_rom(game)), file->offset + file->size - 16, "55");
    g_autoptr(PlRom) hack = test_rom(image);

    assert_shift_is_found_out(game, hack);
}

static void test_shifted_levels(PlGame *game)
{
    g_autoptr(PlRom) hack = make_hack(game);

    assert_shift_is_found_out(game, hack);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/patch-fit/own-base", test_own_base_fits);
    test_add_for_games("/patch-fit/expansion", test_expansion_fits);
    g_test_add_func("/patch-fit/hidden-levels", test_hidden_levels_fit);
    test_add_for_games("/patch-fit/broken-code", test_broken_code_is_refused);
    test_add_for_games("/patch-fit/cartridge-and-disk", test_cartridge_and_disk);
    test_add_for_sequels("/patch-fit/real-games", test_real_games);
    g_test_add_func("/patch-fit/shifted-onto-a-header", test_shifted_onto_a_header);
    test_add_for_sequels("/patch-fit/shifted-levels", test_shifted_levels);
    return g_test_run();
}
