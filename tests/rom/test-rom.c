#include "support/test-images.h"
#include "support/test-support.h"

static PlRom *make_dump(const TestDump *dump)
{
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(GBytes) content =
        dump->form >= PL_ROM_FORM_FDS ? test_disk_content(rand) : test_cartridge_content(rand);
    g_autoptr(GBytes) image = test_wrap(dump, content);
    PlRom *rom = test_rom(image);
    g_autoptr(GBytes) found = pl_rom_get_content(rom);

    assert_same_bytes(found, content);
    g_assert_cmpint(pl_rom_get_form(rom), ==, dump->form);
    return rom;
}

static void assert_refused(GBytes *image, PlRomError code, const char *cause)
{
    g_autoptr(GError) error = NULL;

    g_assert_null(pl_rom_new(image, &error));
    g_assert_error(error, PL_ROM_ERROR, (int)code);
    assert_contains(error->message, cause);
}

static void test_dump_is_read(gconstpointer data)
{
    const TestDump *dump = data;
    g_autoptr(PlRom) rom = make_dump(dump);
    const PlRomSection *prg = pl_rom_find_section(rom, PL_ROM_SECTION_PRG);
    const PlRomSection *chr = pl_rom_find_named_section(rom, "CHR");

    g_assert_false(pl_rom_is_disk(rom));
    g_assert_cmpuint(pl_rom_get_mapper(rom), ==, 0);
    g_assert_cmpint(pl_rom_get_board(rom).mirroring, ==, PL_ROM_MIRRORING_VERTICAL);
    g_assert_cmpint(pl_rom_get_region(rom), ==, PL_ROM_REGION_UNSTATED);
    g_assert_cmpuint(pl_rom_get_n_sections(rom), ==, dump->trainer_size ? 3 : 2);
    g_assert_cmpuint(prg->offset, ==, (*dump->header ? 16 : 0) + dump->trainer_size);
    g_assert_cmpuint(prg->size, ==, 0x8000);
    g_assert_cmphex(prg->data[0], ==, 0x78);
    g_assert_cmpuint(chr->offset, ==, prg->offset + prg->size);
    g_assert_cmpuint(chr->size, ==, 0x2000);
}

static void test_dump_keeps_its_form(gconstpointer dump)
{
    g_autoptr(PlRom) rom = make_dump(dump);
    const PlRomSection *chr = pl_rom_find_section(rom, PL_ROM_SECTION_CHR);
    g_autoptr(GBytes) old = g_bytes_new(chr->data, chr->size);
    g_autoptr(GBytes) tiles = test_poke(old, 5, "c0ffee");
    g_autoptr(GBytes) expected = test_poke(pl_rom_get_bytes(rom), chr->offset + 5, "c0ffee");
    g_autoptr(PlRom) derived = pl_rom_derive(rom, &(PlRomChange){ chr, tiles }, 1, NULL, NULL);

    assert_same_bytes(pl_rom_get_bytes(derived), expected);
}

static void test_dump_grows(gconstpointer data)
{
    const TestDump *dump = data;
    g_autoptr(PlRom) rom = make_dump(dump);
    g_autoptr(GBytes) program = g_bytes_new_take(g_malloc0(0x20000), 0x20000);
    PlRomChange change = { pl_rom_find_section(rom, PL_ROM_SECTION_PRG), program };

    for (guint mapper = 4; mapper < 256; mapper += 62) {
        PlRomBoard board = { mapper, PL_ROM_MIRRORING_HORIZONTAL, TRUE };
        g_autoptr(PlRom) grown = pl_rom_derive(rom, &change, 1, &board, NULL);
        g_assert_cmpuint(pl_rom_get_mapper(grown), ==, mapper);
        g_assert_cmpint(pl_rom_get_board(grown).mirroring, ==, board.mirroring);
        g_assert_true(pl_rom_get_board(grown).battery);
        g_assert_cmpuint(g_bytes_get_size(pl_rom_get_bytes(grown)), ==,
                         16 + dump->trainer_size + 0x22000 + dump->trailing_size);
    }
}

static void test_impossible_cartridge(void)
{
    g_autoptr(PlRom) rom = make_dump(&test_dumps[0]);
    g_autoptr(GBytes) odd = g_bytes_new_static("odd", 3);
    PlRomChange change = { pl_rom_get_section(rom, 0), odd };
    g_autoptr(GError) error = NULL;

    g_assert_null(pl_rom_derive(rom, NULL, 0, &(PlRomBoard){ .mapper = 300 }, NULL));
    g_assert_null(pl_rom_derive(rom, &change, 1, NULL, &error));
    g_assert_error(error, PL_ROM_ERROR, PL_ROM_ERROR_TOO_LARGE);
}

static void test_header_fields(void)
{
    static const struct {
        const char *from_byte_4;
        guint mapper;
        PlRomRegion region;
        guint n_sections;
        gsize prg_size;
    } cases[] = {
        { "0201 2140", 66, PL_ROM_REGION_UNSTATED, 2, 0x8000 },
        { "0200 0100 0001", 0, PL_ROM_REGION_PAL, 1, 0x8000 },
        { "0101 1128 0300 0000 01", 0x321, PL_ROM_REGION_PAL, 2, 0x4000 },
        { "2901 0108 000f 0000 00", 0, PL_ROM_REGION_NTSC, 2, 3 << 10 },
        { "0201 4140 0001 0000 4e69", 4, PL_ROM_REGION_UNSTATED, 2, 0x8000 },
    };
    g_autoptr(PlRom) plain = make_dump(&test_dumps[0]);

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GBytes) image = test_poke(pl_rom_get_bytes(plain), 4, cases[i].from_byte_4);
        g_autoptr(PlRom) rom = test_rom(image);
        g_assert_cmpuint(pl_rom_get_mapper(rom), ==, cases[i].mapper);
        g_assert_cmpint(pl_rom_get_region(rom), ==, cases[i].region);
        g_assert_cmpuint(pl_rom_get_n_sections(rom), ==, cases[i].n_sections);
        g_assert_cmpuint(pl_rom_get_section(rom, 0)->size, ==, cases[i].prg_size);
    }
}

/* Whatever a tool has left after the BOARD byte, the cartridge is the plain one. */
static void test_junk_in_header(void)
{
    static const struct {
        gsize offset;
        const char *text;
    } cases[] = {
        { 7, "DiskDude!" },
        { 7, "demiforce" },
        { 7, "DisNi0330" },
        { 8, "iskDude!" },
        { 10, "Ni0330" },
        { 8, "blargg" },
        { 7, "aster" },
        { 7, "sl1me" },
        { 9, "MJR" },
        { 7, "HACKED BY" },
        { 7, "junk" },
        { 7, "Hi" },
        { 7, "(c) 1997" },
        { 7, "\x08\x01\x01" },
        { 7, "\xf8\xff\xff\xff\xff\xfd" },
        { 7, "\xff\xff\xff\xff\xff\xff\xff\xff\xff" },
    };
    g_autoptr(PlRom) plain = make_dump(&test_dumps[0]);
    g_autoptr(GBytes) program = g_bytes_new_take(g_malloc0(0x20000), 0x20000);
    gsize size = g_bytes_get_size(pl_rom_get_bytes(plain));

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        guint8 *bytes = g_memdup2(g_bytes_get_data(pl_rom_get_bytes(plain), NULL), size);
        memcpy(bytes + cases[i].offset, cases[i].text, strlen(cases[i].text));
        g_autoptr(GBytes) image = g_bytes_new_take(bytes, size);
        g_autoptr(PlRom) rom = test_rom(image);
        g_autoptr(PlRom) same = pl_rom_derive(rom, NULL, 0, NULL, NULL);

        g_assert_cmpint(pl_rom_get_form(rom), ==, PL_ROM_FORM_INES);
        g_assert_cmpuint(pl_rom_get_mapper(rom), ==, 0);
        g_assert_cmpint(pl_rom_get_region(rom), ==, PL_ROM_REGION_UNSTATED);
        g_assert_cmphex(pl_rom_get_content_crc32(rom), ==, pl_rom_get_content_crc32(plain));
        assert_same_bytes(pl_rom_get_bytes(same), image);

        PlRomChange change = { pl_rom_get_section(rom, 0), program };
        g_autoptr(PlRom) grown = pl_rom_derive(rom, &change, 1, &(PlRomBoard){ 4 }, NULL);
        const guint8 *header = g_bytes_get_data(pl_rom_get_bytes(grown), NULL);
        g_assert_cmpuint(pl_rom_get_mapper(grown), ==, 4);
        g_assert_cmphex(header[7] & 0x0c, !=, 0x08);
    }
}

static const TestDump disks[] = {
    { "fds", TEST_FDS_HEADER, 0, 9, PL_ROM_FORM_FDS },
    { "fds-headerless", "", 0, 0, PL_ROM_FORM_BARE_DISK },
};

static void test_disk_files(gconstpointer dump)
{
    g_autoptr(PlRom) rom = make_dump(dump);
    const PlRomSection *tiles = pl_rom_find_named_section(rom, "TILES");
    const PlRomSection *later = pl_rom_find_named_section(rom, "LATER");

    g_assert_true(pl_rom_is_disk(rom));
    g_assert_cmpstr(pl_rom_form_get_id(pl_rom_get_form(rom)), ==, ((const TestDump *)dump)->name);
    g_assert_cmpuint(pl_rom_get_n_sections(rom), ==, 3);
    g_assert_cmpint(tiles->kind, ==, PL_ROM_SECTION_CHR);
    g_assert_true(tiles->boots);
    g_assert_false(later->boots);
    g_assert_cmphex(later->id, ==, 0x20);
    g_assert_cmphex(later->load_address, ==, 0xc470);
    g_assert_cmpuint(later->size, ==, 300);
}

static void test_disk_resize(gconstpointer dump)
{
    g_autoptr(PlRom) rom = make_dump(dump);
    g_autoptr(GRand) rand = test_rand_new();
    const PlRomSection *first = pl_rom_get_section(rom, 0);
    g_autoptr(GBytes) old = g_bytes_new(first->data, first->size);
    g_autoptr(GBytes) larger = test_random_bytes(rand, 40000);
    g_autoptr(GBytes) too_large = test_random_bytes(rand, 65100);
    g_autoptr(GError) error = NULL;

    g_autoptr(PlRom) grown = pl_rom_derive(rom, &(PlRomChange){ first, larger }, 1, NULL, NULL);
    g_assert_cmpuint(pl_rom_get_section(grown, 0)->size, ==, 40000);
    g_assert_cmpmem(pl_rom_get_section(grown, 2)->data, 300, pl_rom_get_section(rom, 2)->data, 300);

    PlRomChange back = { pl_rom_get_section(grown, 0), old };
    g_autoptr(PlRom) shrunk = pl_rom_derive(grown, &back, 1, NULL, NULL);
    assert_same_bytes(pl_rom_get_bytes(shrunk), pl_rom_get_bytes(rom));

    g_assert_null(pl_rom_derive(rom, &(PlRomChange){ first, too_large }, 1, NULL, &error));
    assert_contains(error->message, "73 bytes more");
}

static void test_damaged(void)
{
    g_autoptr(PlRom) cartridge = make_dump(&test_dumps[0]);
    g_autoptr(PlRom) disk = make_dump(&disks[1]);
    static const gsize lengths[] = { 15, 16, 20000, 40975 };

    for (gsize i = 0; i < G_N_ELEMENTS(lengths); i++) {
        g_autoptr(GBytes) cut = g_bytes_new_from_bytes(pl_rom_get_bytes(cartridge), 0, lengths[i]);
        g_autoptr(GBytes) cut_disk = g_bytes_new_from_bytes(pl_rom_get_bytes(disk), 0, lengths[i]);
        assert_refused(cut, PL_ROM_ERROR_DAMAGED, "truncated");
        assert_refused(cut_disk, PL_ROM_ERROR_DAMAGED, "truncated");
    }

    g_autoptr(GBytes) no_program = test_poke(pl_rom_get_bytes(cartridge), 4, "00");
    g_autoptr(GBytes) absurd = test_poke(pl_rom_get_bytes(cartridge), 4, "ffff 0108 00ff");
    g_autoptr(GBytes) no_count = test_poke(pl_rom_get_bytes(disk), 56, "00");
    g_autoptr(GBytes) no_first_file = test_poke(pl_rom_get_bytes(disk), 58, "00");
    g_autoptr(GBytes) cut_in_file = g_bytes_new_from_bytes(pl_rom_get_bytes(disk), 0, 1200);
    g_autoptr(GBytes) cut_in_blank = g_bytes_new_from_bytes(pl_rom_get_bytes(disk), 0, 9000);
    assert_refused(no_program, PL_ROM_ERROR_DAMAGED, "no program");
    assert_refused(absurd, PL_ROM_ERROR_DAMAGED, "truncated");
    assert_refused(no_count, PL_ROM_ERROR_DAMAGED, "side 1");
    assert_refused(no_first_file, PL_ROM_ERROR_DAMAGED, "file MAIN");
    assert_refused(cut_in_file, PL_ROM_ERROR_DAMAGED, "in its file LATER");
    assert_refused(cut_in_blank, PL_ROM_ERROR_DAMAGED, "after its file LATER");
}

static void test_qd_is_the_same_disk(void)
{
    g_autoptr(PlRom) plain = make_dump(&disks[1]);
    const PlRomSection *old = pl_rom_find_named_section(plain, "TILES");

    for (gboolean has_checksums = FALSE; has_checksums <= TRUE; has_checksums++) {
        g_autoptr(GBytes) image = test_qd(pl_rom_get_bytes(plain), has_checksums);
        g_autoptr(PlRom) rom = test_rom(image);
        g_autoptr(GBytes) content = pl_rom_get_content(rom);
        g_autoptr(PlRom) same = pl_rom_derive(rom, NULL, 0, NULL, NULL);
        const PlRomSection *tiles = pl_rom_find_named_section(rom, "TILES");

        g_assert_cmpint(pl_rom_get_form(rom), ==, PL_ROM_FORM_QD);
        g_assert_true(pl_rom_is_disk(rom));
        g_assert_null(pl_rom_get_damage(rom));
        g_assert_cmpmem(tiles->data, tiles->size, old->data, old->size);
        assert_same_bytes(content, pl_rom_get_bytes(plain));
        assert_same_bytes(pl_rom_get_bytes(same), image);
    }
}

/* One label in 256 has a checksum that begins with the code of the next block. */
static void test_qd_is_told_by_any_label(void)
{
    g_autoptr(PlRom) plain = make_dump(&disks[1]);

    for (guint byte = 0; byte <= G_MAXUINT8; byte++) {
        g_autofree char *hex = g_strdup_printf("%02x", byte);
        g_autoptr(GBytes) side = test_poke(pl_rom_get_bytes(plain), 55, hex);
        g_autoptr(GBytes) image = test_qd(side, TRUE);
        g_autoptr(PlRom) rom = test_rom(image);

        g_assert_cmpuint(pl_rom_get_n_sections(rom), ==, 3);
    }
}

static void test_qd_checksums_are_renewed(void)
{
    g_autoptr(PlRom) plain = make_dump(&disks[1]);
    g_autoptr(GBytes) image = test_qd(pl_rom_get_bytes(plain), TRUE);
    g_autoptr(PlRom) rom = test_rom(image);

    g_autoptr(GBytes) poked = test_poke(image, pl_rom_get_section(rom, 1)->offset, "c0ffee");
    g_autoptr(GBytes) side =
        test_poke(pl_rom_get_bytes(plain), pl_rom_get_section(plain, 1)->offset, "c0ffee");
    g_autoptr(GBytes) expected = test_qd(side, TRUE);
    g_autoptr(PlRom) revised = pl_rom_revise(rom, poked, NULL);
    assert_same_bytes(pl_rom_get_bytes(revised), expected);
    g_assert_null(pl_rom_get_damage(revised));

    g_autoptr(GBytes) more = g_bytes_new_take(g_malloc0(5000), 5000);
    g_autoptr(PlRom) grown =
        pl_rom_derive(rom, &(PlRomChange){ pl_rom_get_section(rom, 1), more }, 1, NULL, NULL);
    g_autoptr(PlRom) grown_plain =
        pl_rom_derive(plain, &(PlRomChange){ pl_rom_get_section(plain, 1), more }, 1, NULL, NULL);
    g_autoptr(GBytes) grown_expected = test_qd(pl_rom_get_bytes(grown_plain), TRUE);
    assert_same_bytes(pl_rom_get_bytes(grown), grown_expected);

    /* A change must not make damage look sound. */
    g_autoptr(PlRom) damaged = test_rom(poked);
    g_autoptr(GBytes) again = test_poke(poked, pl_rom_get_section(rom, 1)->offset + 9, "abcd");
    g_autoptr(PlRom) still = pl_rom_revise(damaged, again, NULL);
    assert_contains(pl_rom_get_damage(damaged), "TILES does not match its checksum");
    g_assert_cmpstr(pl_rom_get_damage(still), ==, pl_rom_get_damage(damaged));

    /* But putting the right bytes back mends it. */
    g_autoptr(PlRom) mended = pl_rom_revise(damaged, image, NULL);
    g_assert_null(pl_rom_get_damage(mended));
}

/* pl_rom_revise() trusts the checksums that were right, so one that went wrong would never show. */
static void test_qd_revisions_agree_with_reading(void)
{
    g_autoptr(PlRom) plain = make_dump(&disks[1]);
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);

    for (int round = 0; round < 20; round++) {
        g_autoptr(GBytes) image = test_qd(pl_rom_get_bytes(plain), round % 2 == 0);
        g_autoptr(PlRom) rom = test_rom(image);

        for (int step = 0; step < 20; step++) {
            const PlRomSection *section = pl_rom_get_section(rom, g_rand_int_range(rand, 0, 3));
            g_autofree char *hex = g_strdup_printf("%02x", g_rand_int_range(rand, 0, 256));
            g_autoptr(GBytes) poked = test_poke(
                pl_rom_get_bytes(rom), section->offset + g_rand_int(rand) % section->size, hex);
            /* Later rounds are damaged halfway: the change is read in without new checksums. */
            gboolean damages = round >= 10 && step == 10;
            PlRom *next = damages ? test_rom(poked) : pl_rom_revise(rom, poked, NULL);
            g_autoptr(PlRom) fresh = test_rom(pl_rom_get_bytes(next));

            g_assert_cmpstr(pl_rom_get_damage(next), ==, pl_rom_get_damage(fresh));
            if (!damages)
                g_assert_cmpstr(pl_rom_get_damage(next), ==, pl_rom_get_damage(rom));
            pl_rom_unref(rom);
            rom = next;
        }
    }
}

static void test_foreign(void)
{
    static const struct {
        gsize size, offset;
        const char *hex, *cause;
    } cases[] = {
        { 8, 0, "5041544348", "IPS patch" },           { 40, 0, "42505331", "BPS patch" },
        { 0x8000, 0x104, "ceed6666", "Game Boy ROM" }, { 0x80000, 0x7fdc, "25a0da5f", "Super NES" },
        { 100, 0, "89504e470d0a1a0a", "PNG" },         { 40960, 0, "78", "not a NES ROM" },
    };
    g_autoptr(GBytes) empty = g_bytes_new(NULL, 0);
    g_autoptr(GBytes) huge = g_bytes_new_take(g_malloc0(PL_ROM_MAX_SIZE + 1), PL_ROM_MAX_SIZE + 1);

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GBytes) zeros = g_bytes_new_from_bytes(huge, 0, cases[i].size);
        g_autoptr(GBytes) image = test_poke(zeros, cases[i].offset, cases[i].hex);
        assert_refused(image, PL_ROM_ERROR_FOREIGN, cases[i].cause);
        assert_refused(image, PL_ROM_ERROR_FOREIGN, "needs Super Mario Bros.");
    }
    assert_refused(empty, PL_ROM_ERROR_FOREIGN, "empty");
    assert_refused(huge, PL_ROM_ERROR_TOO_LARGE, "limit");
}

static void test_retail_checksum(void)
{
    g_autoptr(GBytes) image = test_smb_rom();
    if (image == NULL)
        return;

    g_autoptr(PlRom) rom = test_rom(image);
    g_assert_cmphex(pl_rom_get_content_crc32(rom), ==, 0xd445f698);
}

static void add_for_dump(const char *name, const TestDump *dump, GTestDataFunc test)
{
    g_autofree char *path = g_strdup_printf("/rom/%s/%s", dump->name, name);

    g_test_add_data_func(path, dump, test);
}

static void test_export_keeps_the_board(void)
{
    static const struct {
        const char *header, *exported;
        gboolean is_pal;
    } cases[] = {
        { "4e45531a 0201 5348 2100 9007 0200 0001", "4e45531a 0201 5348 2100 9007 0100 0001",
          TRUE },
        { "4e45531a 0201 5348 2100 9007 0100 0001", "4e45531a 0201 5348 2100 9007 0000 0001" },
        { "4e45531a 0201 5300 0400 0000 0000 0000", "4e45531a 0201 5300 0401 0000 0000 0000",
          TRUE },
        { TEST_DISKDUDE_HEADER, TEST_INES_HEADER },
    };
    g_autoptr(PlRom) plain = make_dump(&test_dumps[0]);

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GBytes) image = test_poke(pl_rom_get_bytes(plain), 0, cases[i].header);
        g_autoptr(PlRom) rom = test_rom(image);
        g_autoptr(GBytes) expected = test_poke(pl_rom_get_bytes(rom), 0, cases[i].exported);
        g_autoptr(GBytes) exported = pl_rom_export(rom, cases[i].is_pal);

        assert_same_bytes(exported, expected);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (const TestDump *dump = test_dumps; dump->name != NULL; dump++) {
        add_for_dump("is-read", dump, test_dump_is_read);
        add_for_dump("keeps-its-form", dump, test_dump_keeps_its_form);
        add_for_dump("grows", dump, test_dump_grows);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(disks); i++) {
        add_for_dump("files", &disks[i], test_disk_files);
        add_for_dump("resize", &disks[i], test_disk_resize);
    }
    g_test_add_func("/rom/impossible-cartridge", test_impossible_cartridge);
    g_test_add_func("/rom/header-fields", test_header_fields);
    g_test_add_func("/rom/junk-in-header", test_junk_in_header);
    g_test_add_func("/rom/export-keeps-the-board", test_export_keeps_the_board);
    g_test_add_func("/rom/damaged", test_damaged);
    g_test_add_func("/rom/qd/is-the-same-disk", test_qd_is_the_same_disk);
    g_test_add_func("/rom/qd/is-told-by-any-label", test_qd_is_told_by_any_label);
    g_test_add_func("/rom/qd/checksums-are-renewed", test_qd_checksums_are_renewed);
    g_test_add_func("/rom/qd/revisions-agree-with-reading", test_qd_revisions_agree_with_reading);
    g_test_add_func("/rom/foreign", test_foreign);
    g_test_add_func("/rom/retail-checksum", test_retail_checksum);
    return g_test_run();
}
