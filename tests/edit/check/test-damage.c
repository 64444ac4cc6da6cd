/* Disks with a damaged or missing file, and disks with checksums. */
#include "edit/check/pl-checker.h"
#include "game/io/pl-open.h"
#include "game/io/pl-save.h"
#include "game/storage/pl-damage.h"
#include "support/test-disk-game.h"
#include "support/test-images.h"
#include "support/test-support.h"

#define COUNT_OF_FILES 57

/* How far before a file's first byte each field lies. */
enum {
    DATA_CODE = 1,
    SIZE = 4,
    NAME = 14,
    ID = 15,
    NUMBER = 16,
    HEADER_CODE = 17,
};

static const guint8 level_files[] = { 0x20, 0x30, 0x40 };

static const PlRomSection *find_file(const PlGame *game, guint8 id)
{
    guint index = 0;

    while (pl_rom_get_section(pl_game_get_rom(game), index)->id != id)
        index++;
    return pl_rom_get_section(pl_game_get_rom(game), index);
}

static GBytes *get_image(const PlGame *game)
{
    return pl_rom_get_bytes(pl_game_get_rom(game));
}

static PlGame *open_poked(const PlGame *game, gsize offset, const char *hex)
{
    g_autoptr(GBytes) image = test_poke(get_image(game), offset, hex);

    return test_game_from_bytes(image);
}

static PlGame *open_with(const PlGame *game, const PlRomSection *file, GBytes *contents)
{
    g_autoptr(PlRom) rom =
        pl_rom_derive(pl_game_get_rom(game), &(PlRomChange){ file, contents }, 1, NULL, NULL);

    return pl_game_new(rom, NULL);
}

static void edit(PlGame *game)
{
    g_array_set_size(pl_game_edit_area(game, test_game_place(game, "1-1").area)->objects, 0);
}

/* Takes @damaged. It must have one error that says @text, and write nothing new. */
static void assert_reported(PlGame *damaged, const char *text)
{
    g_autoptr(PlGame) game = damaged;
    g_autoptr(GArray) problems = pl_game_check(game);
    g_autoptr(GError) error = NULL;

    g_assert_cmpint(pl_problem_at(problems, 0)->kind, ==, PL_PROBLEM_DAMAGED_DISK);
    assert_contains(pl_problem_at(problems, 0)->message, text);
    g_assert_true(problems->len == 1 || !pl_game_has_lost_levels(game));

    g_autoptr(PlRom) unchanged = pl_game_build_rom(game, NULL);
    assert_same_bytes(pl_rom_get_bytes(unchanged), get_image(game));

    edit(game);
    g_autoptr(PlRom) rom = pl_game_build_rom(game, &error);
    g_autoptr(PlGame) saved = rom != NULL ? pl_game_new(rom, NULL) : NULL;
    g_assert_cmpint(rom == NULL, ==, pl_game_has_lost_levels(game));
    assert_contains(rom == NULL ? error->message : pl_game_get_damage(saved), text);
}

static void test_sound(PlGame *game)
{
    g_autoptr(PlGame) renamed = open_poked(game, find_file(game, 0x20)->offset - NAME, "5859");
    g_autoptr(PlGame) reordered = open_poked(game, find_file(game, 0x20)->offset - NUMBER, "09");

    g_assert_null(pl_game_get_damage(game));
    /* The BIOS goes by the id alone. */
    g_assert_null(pl_game_get_damage(renamed));
    g_assert_null(pl_game_get_damage(reordered));
    g_assert_cmpuint(pl_game_get_n_worlds(renamed), ==, pl_game_get_n_worlds(game));

    edit(game);
    g_autoptr(PlGame) hack = test_game_reopen(game);
    g_assert_null(pl_game_get_damage(hack));
}

static void test_headers(PlGame *game)
{
    for (gsize i = 0; i < G_N_ELEMENTS(level_files); i++) {
        const PlRomSection *file = find_file(game, level_files[i]);
        g_autofree char *usual_name = g_strdup_printf("DATA%d", level_files[i] >> 4);

        assert_reported(open_poked(game, file->offset - HEADER_CODE, "00"), file->name);
        assert_reported(open_poked(game, file->offset - DATA_CODE, "07"), file->name);
        assert_reported(open_poked(game, file->offset - SIZE, "ffff"), file->name);
        assert_reported(open_poked(game, file->offset - SIZE, "0800"), file->name);
        assert_reported(open_poked(game, file->offset - ID, "77"), usual_name);
        assert_reported(
            open_poked(game, file->offset - HEADER_CODE, "00000000000000000000000000000000"),
            usual_name);
    }
}

static void test_count(PlGame *game)
{
    PlRom *rom = pl_game_get_rom(game);
    guint count = pl_rom_get_n_sections(rom);
    g_autofree char *fewer = g_strdup_printf("%02x", count - 1);
    g_autofree char *more = g_strdup_printf("%02x", count + 1);

    assert_reported(open_poked(game, COUNT_OF_FILES, fewer),
                    pl_rom_get_section(rom, count - 1)->name);
    assert_reported(open_poked(game, COUNT_OF_FILES, more),
                    pl_rom_get_section(rom, count - 1)->name);
}

static void test_contents(PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();

    for (gsize i = 0; i < G_N_ELEMENTS(level_files); i++) {
        const PlRomSection *file = find_file(game, level_files[i]);
        g_autoptr(GBytes) zeros = g_bytes_new_take(g_malloc0(file->size), file->size);
        g_autoptr(GBytes) junk = test_random_bytes(rand, file->size);

        assert_reported(open_with(game, file, zeros), file->name);
        /* Junk can pass for the two tiny areas that a file of our own disk has. */
        if (file->size >= 1024 || level_files[i] == 0x40)
            assert_reported(open_with(game, file, junk), file->name);
    }
}

static void test_main_file(PlGame *game)
{
    const PlRomSection *file = find_file(game, 0x05);
    g_autoptr(GBytes) zeros = g_bytes_new_take(g_malloc0(file->size), file->size);
    g_autoptr(GBytes) named = test_poke(get_image(game), file->offset - NAME, "534d324d41494e20");
    g_autoptr(GBytes) renumbered = test_poke(named, file->offset - ID, "77");
    g_autoptr(GBytes) broken = test_poke(named, file->offset - SIZE, "ffff");
    g_autoptr(PlRom) sound = test_rom(named);
    PlRomChange change = { pl_rom_find_named_section(sound, "SM2MAIN"), zeros };
    g_autoptr(PlRom) blank = pl_rom_derive(sound, &change, 1, NULL, NULL);
    GBytes *images[] = { renumbered, broken, pl_rom_get_bytes(blank) };

    for (gsize i = 0; i < G_N_ELEMENTS(images); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(PlRom) rom = pl_rom_new(images[i], &error);

        g_assert_true(rom == NULL || pl_game_new(rom, &error) == NULL);
        assert_contains(error->message, "MAIN");
    }
}

static void test_tiles(PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();
    const PlRomSection *file = find_file(game, 0x01);
    g_autoptr(GBytes) zeros = g_bytes_new_take(g_malloc0(file->size), file->size);
    g_autoptr(GBytes) junk = test_random_bytes(rand, file->size);

    assert_reported(open_with(game, file, zeros), "CHAR1 is blank");
    assert_reported(open_with(game, file, junk), "CHAR1 holds junk");
}

/* Our own disk with one more file, and with a name by which it counts as a sequel. */
static PlGame *open_with_file(const char *header, const char *start)
{
    g_autoptr(PlGame) game = test_disk_game();
    g_autofree char *file = g_strconcat("0304", header, "04", start, NULL);
    g_autoptr(GBytes) named =
        test_poke(get_image(game), find_file(game, 0x05)->offset - NAME, "534d324d41494e20");
    g_autoptr(GBytes) counted = test_poke(named, COUNT_OF_FILES, "05");
    g_autoptr(GBytes) image =
        test_poke(counted, pl_rom_get_end_of_files(pl_game_get_rom(game)), file);

    return test_game_from_bytes(image);
}

static void test_boot_files(void)
{
    /* The id, name, address, size and kind of each. */
    g_autoptr(PlGame) licensed = open_with_file("00 4120202020202020 0028 e000 02", "24");
    g_autoptr(PlGame) unlicensed = open_with_file("00 4120202020202020 0020 0100 00", "80");

    g_assert_null(pl_game_get_damage(licensed));
    g_assert_null(pl_game_get_damage(unlicensed));
    assert_reported(open_with_file("00 4120202020202020 0004 0100 00", "00"),
                    "KYODAKU- is missing");
    assert_reported(open_with_file("01 4120202020202020 0000 0004 01", "55"), "A is cut short");
    assert_reported(open_with_file("01 4120202020202020 0000 0020 01", "55"),
                    "second half of the file A");
}

static void test_ending(PlGame *game)
{
    const PlRomSection *file = find_file(game, 0x30);
    guint8 *bytes = g_malloc0(file->size);
    g_autoptr(GBytes) half =
        g_bytes_new_take(memcpy(bytes, file->data, file->size / 2), file->size);
    g_autoptr(GBytes) cut = g_bytes_new(file->data, 1);

    assert_reported(open_with(game, file, half), file->name);
    assert_reported(open_with(game, file, cut), file->name);
}

static void test_qd_is_edited_alike(PlGame *game)
{
    g_autoptr(GBytes) image = test_qd(get_image(game), TRUE);
    g_autoptr(PlGame) qd = test_game_from_bytes(image);
    g_autoptr(GBytes) flipped = test_poke(image, find_file(qd, 0x30)->offset + 200, "a55a");

    g_assert_cmpstr(pl_game_get_layout(qd)->release_id, ==, pl_game_get_layout(game)->release_id);
    assert_reported(test_game_from_bytes(flipped), "does not match its checksum");

    edit(game);
    edit(qd);
    g_autoptr(PlGame) saved = test_game_reopen(game);
    g_autoptr(PlGame) saved_qd = test_game_reopen(qd);
    g_autoptr(GBytes) expected = test_qd(get_image(saved), TRUE);
    assert_same_bytes(get_image(saved_qd), expected);
}

static void run_on_own_disk(gconstpointer data)
{
    void (*const *test)(PlGame * game) = data;
    g_autoptr(PlGame) game = test_disk_game();

    (*test)(game);
}

static void add_for_disks(const char *path, void (*test)(PlGame *game))
{
    g_autofree char *own_path = g_strconcat(path, "/own", NULL);

    g_test_add_data_func_full(own_path, g_memdup2(&test, sizeof test), run_on_own_disk, g_free);
    test_add_for_sequels(path, test);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_for_disks("/damage/sound", test_sound);
    add_for_disks("/damage/headers", test_headers);
    add_for_disks("/damage/count", test_count);
    add_for_disks("/damage/contents", test_contents);
    add_for_disks("/damage/main-file", test_main_file);
    test_add_for_sequels("/damage/tiles", test_tiles);
    g_test_add_func("/damage/boot-files", test_boot_files);
    test_add_for_sequels("/damage/ending", test_ending);
    add_for_disks("/damage/qd", test_qd_is_edited_alike);
    return g_test_run();
}
