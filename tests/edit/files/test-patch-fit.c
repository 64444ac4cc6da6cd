/* IPS patches go on the game that they were made from, and are refused on others. */
#include "edit/files/pl-patch-choice.h"
#include "game/io/pl-expand.h"
#include "game/io/pl-open.h"
#include "game/io/pl-save.h"
#include "game/layout/pl-release.h"
#include "game/storage/pl-lookup.h"
#include "rom/pl-ips.h"
#include "rom/pl-patch.h"
#include "support/test-disk-game.h"
#include "support/test-images.h"
#include "support/test-level.h"
#include "support/test-support.h"

/* As other patchers make it: the changed bytes and nothing else. */
static GBytes *make_foreign(PlRom *base, GBytes *hack)
{
    return pl_ips_create(pl_rom_get_bytes(base), hack, NULL);
}

static void assert_gives(GBytes *patch, PlRom *base, GBytes *expected)
{
    g_autoptr(GError) error = NULL;
    g_auto(PlPatchFit) fit = { 0 };

    pl_patch_fit(patch, base, &fit, &error);
    g_assert_no_error(error);
    assert_same_bytes(pl_rom_get_bytes(fit.patched), expected);
}

static void assert_poke_fits(PlRom *base, gsize offset, const char *hex)
{
    g_autoptr(GBytes) image = test_poke(pl_rom_get_bytes(base), offset, hex);
    g_autoptr(GBytes) patch = make_foreign(base, image);

    assert_gives(patch, base, image);
}

static void assert_refused(GBytes *patch, PlRom *base, const char *cause)
{
    g_autoptr(GError) error = NULL;
    PlPatchFit fit;

    g_assert_false(pl_patch_fit(patch, base, &fit, &error));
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

    g_auto(PlPatchFit) forced = { 0 };
    g_assert_true(pl_patch_force(third, base, &forced, NULL));
    assert_same_bytes(pl_rom_get_bytes(forced.patched), garbled);
}

/* The undocumented NOP in the place of the SEI that a program starts with. */
static void test_odd_instruction_fits(PlGame *game)
{
    assert_poke_fits(pl_game_get_rom(game), locate_vector(game, 0xFFFC), "1a");
}

static void test_fatal_level_fits(PlGame *game)
{
    PlArea *area = pl_game_edit_area(game, test_game_place(game, "1-1").area);

    g_array_set_size(area->enemies, 0);
    test_add_enemy(area, PL_ENEMY_GOOMBA, 18, 5);

    g_autoptr(PlGame) expanded = pl_game_expand(game, NULL);
    g_autoptr(PlGame) saved = test_game_reopen(expanded);
    PlRom *rom = pl_game_get_rom(saved);
    guint8 pointer = pl_game_get_pointer(saved, test_game_place(saved, "1-1").area);
    PlLocation enemies =
        pl_lookup_stream(saved, pl_game_get_layout(saved), pointer, PL_STREAM_ENEMIES);
    g_autoptr(GBytes) fatal = test_poke(pl_rom_get_bytes(rom), enemies.offset + 1, "bf");
    g_autoptr(GBytes) patch = make_foreign(pl_game_get_rom(game), fatal);

    assert_gives(patch, pl_game_get_rom(game), fatal);
}

#define TILES "3c7effffffff7e3c 0018183c3c181800 183c7effff7e3c18 ffff00000000ffff"
#define LEVEL "5021 07e4 1b63 c8b2 47a5 7e01 9c6a e3d4 2b70 d5a1 4e93 b72c 0c85 63d9 a41e f852"

/* With a file of @kind wherever a cartridge has its levels. */
static PlRom *make_disk_with(PlRomSectionKind kind)
{
    g_autoptr(PlGame) game = test_disk_game();
    GBytes *image = pl_rom_get_bytes(pl_game_get_rom(game));
    gsize end = pl_rom_get_end_of_files(pl_game_get_rom(game));
    g_autofree char *file =
        g_strdup_printf("03 04 50 4558545241202020 0000 0020 %02x 04", kind == PL_ROM_SECTION_CHR);
    g_autoptr(GBytes) counted = test_poke(image, 57, "05");
    g_autoptr(GBytes) longer = test_poke(counted, end, file);

    return test_rom(longer);
}

static void assert_poke_is_refused(PlRom *base, gsize offset, const char *hex, const char *cause)
{
    g_autoptr(GBytes) image = test_poke(pl_rom_get_bytes(base), offset, hex);
    g_autoptr(GBytes) patch = make_foreign(base, image);

    assert_refused(patch, base, cause);
}

static void test_cartridge_levels_on_a_disk(void)
{
    g_autoptr(PlRom) tiles = make_disk_with(PL_ROM_SECTION_CHR);
    g_autoptr(PlRom) program = make_disk_with(PL_ROM_SECTION_PRG);
    gsize at = pl_rom_get_section(tiles, 4)->offset + 0x400;

    assert_poke_fits(tiles, at, TILES);
    assert_poke_is_refused(tiles, at, LEVEL, "levels of a cartridge");
    assert_poke_fits(program, at, "160a1b1218");
    assert_poke_is_refused(program, at, "c8b2 fd ffff", "levels of a cartridge");

    /* Our own patch says that it is for a disk. */
    g_autoptr(GBytes) image = test_poke(pl_rom_get_bytes(tiles), at, LEVEL);
    g_autoptr(PlRom) hack = test_rom(image);
    g_autoptr(GBytes) patch = pl_patch_create(PL_PATCH_IPS, tiles, hack, NULL);
    assert_gives(patch, tiles, image);
}

static void test_disk_levels_on_a_cartridge(PlGame *game)
{
    assert_poke_fits(pl_game_get_rom(game), 0x8E10, TILES TILES);
    assert_poke_is_refused(pl_game_get_rom(game), 0x8E10, LEVEL LEVEL, "levels of a disk");
}

/* Returns: (transfer full): the game's ROM with the first @count objects of one area gone */
static PlRom *shorten(const PlGame *clean, PlId id, guint count)
{
    g_autoptr(PlGame) game = pl_game_copy(clean);
    GArray *objects = pl_game_edit_area(game, id)->objects;

    g_array_remove_range(objects, 0, MIN(count, objects->len));
    return pl_game_build_rom(game, NULL);
}

static void test_each_cartridge_area(PlGame *disk)
{
    const char *path = test_outside_path("SMB_ROM");
    if (path == NULL)
        return;

    g_autoptr(GBytes) image = test_read_file(path);
    g_autoptr(PlGame) cartridge = test_game_from_bytes(image);
    for (guint i = 0; i < pl_game_get_n_areas(cartridge); i++) {
        g_autoptr(PlRom) hack = shorten(cartridge, pl_game_get_area_at(cartridge, i)->id, 1);
        g_autoptr(GBytes) patch = make_foreign(pl_game_get_rom(cartridge), pl_rom_get_bytes(hack));

        assert_refused(patch, pl_game_get_rom(disk), "another base ROM");
    }
    assert_poke_fits(pl_game_get_rom(disk),
                     pl_rom_get_section(pl_game_get_rom(disk), 1)->offset + 0x1D00, TILES);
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

            g_autoptr(PlRom) hack = shorten(other, test_game_place(other, "1-1").area, 4);
            g_autoptr(GBytes) small = make_foreign(pl_game_get_rom(other), pl_rom_get_bytes(hack));
            assert_refused(small, pl_game_get_rom(disk), "another base ROM");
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

static void assert_small_shift_is_found_out(const PlGame *game, guint n_objects)
{
    g_autoptr(PlRom) hack = shorten(game, test_game_place(game, "1-1").area, n_objects);
    const TestDump dump = { "fds", TEST_FDS_HEADER };
    g_autoptr(GBytes) image = test_wrap(&dump, pl_rom_get_bytes(pl_game_get_rom(game)));
    g_autoptr(GBytes) expected = test_wrap(&dump, pl_rom_get_bytes(hack));
    g_autoptr(PlRom) headered = test_rom(image);
    g_autoptr(GBytes) patch = make_foreign(pl_game_get_rom(game), pl_rom_get_bytes(hack));

    assert_shift_is_found_out(game, hack);
    assert_gives(patch, headered, expected);
}

static void test_guesses_are_compared(void)
{
    g_autoptr(PlGame) game = test_disk_game();

    assert_small_shift_is_found_out(game, 1);
}

static void test_shifted_onto_a_header(void)
{
    g_autoptr(PlGame) game = test_disk_game();
    const PlRomSection *file = pl_rom_get_section(pl_game_get_rom(game), 0);
    g_autoptr(GBytes) image =
        test_poke(pl_rom_get_bytes(pl_game_get_rom(game)), file->offset + file->size - 16, "55");
    g_autoptr(PlRom) hack = test_rom(image);

    assert_shift_is_found_out(game, hack);
}

static void test_shifted_levels(PlGame *game)
{
    g_autoptr(PlRom) hack = make_hack(game);

    assert_shift_is_found_out(game, hack);
    assert_small_shift_is_found_out(game, 4);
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
    g_test_add_func("/patch-fit/guesses-are-compared", test_guesses_are_compared);
    test_add_for_games("/patch-fit/odd-instruction", test_odd_instruction_fits);
    test_add_for_games("/patch-fit/fatal-level", test_fatal_level_fits);
    g_test_add_func("/patch-fit/cartridge-levels-on-a-disk", test_cartridge_levels_on_a_disk);
    test_add_for_games("/patch-fit/disk-levels-on-a-cartridge", test_disk_levels_on_a_cartridge);
    test_add_for_sequels("/patch-fit/each-cartridge-area", test_each_cartridge_area);
    return g_test_run();
}
