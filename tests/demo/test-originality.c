/* The demo shares no drawing with the real games, and no bytes but the facts of the format. */
#include "rom/pl-rom.h"
#include "support/test-support.h"
#include "test-bob.h"
#include "test-likeness.h"

#define PRG_START 0x8000

/* The 6502's idioms, such as pointing the PPU at an address, are shorter than this. */
#define LONG_RUN 12

/* The tables that data/demo/README.md gives as facts. */
static const struct {
    const char *label;
    guint size;
} facts[] = {
    { "floor_metatiles", 4 },
    { "solid_metatiles", 4 },
    { "brick_metatiles", 5 },
    { "coin_metatiles", 4 },
    { "hole_metatiles", 4 },
    { "floor_bits", 32 },
    { "collision_minimum", 4 },
    { "item_block_metatiles", 14 },
    { "pipe_metatiles", 8 },
    { "side_pipe_shaft", 4 },
    { "side_pipe_top", 4 },
    { "side_pipe_bottom", 4 },
    { "pulley_metatiles", 3 },
    { "bridge_end_rows", 3 },
    { "bridge_end_metatiles", 3 },
    { "stair_heights", 9 },
    { "stair_rows", 9 },
    { "frenzy_ids", 3 },
    { "fore_scenery_offsets", 3 },
    { "fore_scenery_columns", 39 },
    { "back_scenery_offsets", 3 },
    { "back_scenery_metatiles", 36 },
    { "start_x", 4 },
    { "start_y", 8 },
    { "periods", 126 },
};

static PlRom *open_rom(GBytes *image)
{
    g_autoptr(GError) error = NULL;
    PlRom *rom = pl_rom_new(image, &error);

    g_assert_no_error(error);
    return rom;
}

static PlRom *open_demo(void)
{
    g_autoptr(GBytes) image = bob_get_image();

    return open_rom(image);
}

/* All sections of one kind, end to end. */
static GByteArray *gather(const PlRom *rom, PlRomSectionKind kind)
{
    GByteArray *bytes = g_byte_array_new();

    for (guint i = 0; i < pl_rom_get_n_sections(rom); i++) {
        const PlRomSection *section = pl_rom_get_section(rom, i);

        if (section->kind == kind)
            g_byte_array_append(bytes, section->data, section->size);
    }
    g_assert_cmpuint(bytes->len, >, 0);
    return bytes;
}

static gboolean has_tile_like(const GByteArray *chr, const Tile *tile)
{
    for (guint at = 0; at + TILE_BYTES <= chr->len; at += TILE_BYTES) {
        Tile model = tile_from_chr(chr->data + at);

        if (tile_is_like(tile, &model))
            return TRUE;
    }
    return FALSE;
}

/** Returns: (transfer full): the demo's tiles that are in @chr; the background's are from $100 */
static char *list_shared_tiles(const GByteArray *chr)
{
    g_autoptr(PlRom) demo = open_demo();
    g_autoptr(GByteArray) ours = gather(demo, PL_ROM_SECTION_CHR);
    GString *list = g_string_new(NULL);

    for (guint at = 0; at < ours->len; at += TILE_BYTES) {
        Tile tile = tile_from_chr(ours->data + at);

        if (!tile_is_plain(&tile) && has_tile_like(chr, &tile))
            g_string_append_printf(list, "$%03X ", at / TILE_BYTES);
    }
    return g_string_free(list, FALSE);
}

static gboolean overlaps_fact(guint start, guint size)
{
    for (gsize i = 0; i < G_N_ELEMENTS(facts); i++) {
        guint fact = bob_address(facts[i].label);

        if (start < fact + facts[i].size && fact < start + size)
            return TRUE;
    }
    return FALSE;
}

/* Padding, and the like: no more than two different bytes. */
static gboolean is_filler(const guint8 *run)
{
    guint n_values = 0;

    for (guint i = 0; i < LONG_RUN; i++)
        n_values += memchr(run, run[i], i) == NULL;
    return n_values <= 2;
}

/** Returns: (transfer full): the address of each long run of the demo's program that is in @prg */
static char *list_shared_runs(const GByteArray *prg)
{
    g_autoptr(PlRom) demo = open_demo();
    g_autoptr(GByteArray) ours = gather(demo, PL_ROM_SECTION_PRG);
    g_autoptr(GHashTable) theirs =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    GString *list = g_string_new(NULL);

    for (guint at = 0; at + LONG_RUN <= prg->len; at++)
        g_hash_table_add(theirs, g_bytes_new_static(prg->data + at, LONG_RUN));
    for (guint at = 0; at + LONG_RUN <= ours->len; at++) {
        g_autoptr(GBytes) run = g_bytes_new_static(ours->data + at, LONG_RUN);

        if (g_hash_table_contains(theirs, run) && !is_filler(ours->data + at) &&
            !overlaps_fact(PRG_START + at, LONG_RUN))
            g_string_append_printf(list, "$%04X ", PRG_START + at);
    }
    return g_string_free(list, FALSE);
}

static void assert_nothing_shared(const char *variable, PlRomSectionKind kind,
                                  char *(*list_shared)(const GByteArray *))
{
    const char *path = test_outside_path(variable);

    if (path == NULL)
        return;

    g_autoptr(GBytes) image = test_read_file(path);
    g_autoptr(PlRom) rom = open_rom(image);
    g_autoptr(GByteArray) theirs = gather(rom, kind);
    g_autofree char *shared = list_shared(theirs);
    g_assert_cmpstr(shared, ==, "");
}

static void test_tiles(gconstpointer variable)
{
    assert_nothing_shared(variable, PL_ROM_SECTION_CHR, list_shared_tiles);
}

static void test_bytes(gconstpointer variable)
{
    assert_nothing_shared(variable, PL_ROM_SECTION_PRG, list_shared_runs);
}

/* @rows has a digit for each pixel, and a space between rows. */
static Tile draw(const char *rows)
{
    Tile tile;

    for (int y = 0; y < TILE_SIDE; y++) {
        for (int x = 0; x < TILE_SIDE; x++)
            tile.pixels[y][x] = rows[y * (TILE_SIDE + 1) + x] - '0';
    }
    return tile;
}

static void test_reading(void)
{
    static const guint8 bytes[TILE_BYTES] = { 0xA0, [7] = 0x01, [8] = 0x60 };
    Tile tile = tile_from_chr(bytes);
    Tile drawn = draw("12300000 00000000 00000000 00000000 00000000 00000000 00000000 00000001");

    g_assert_cmpmem(&tile, sizeof tile, &drawn, sizeof drawn);
}

static void test_likeness(void)
{
    /* A key, with 16 pixels of ink. */
    Tile key = draw("01110000 01020000 01220000 00300000 00300000 00333000 00300000 00330000");
    static const char *const copies[] = {
        /* The same; mirrored; upside down; turned */
        "01110000 01020000 01220000 00300000 00300000 00333000 00300000 00330000",
        "00001110 00002010 00002210 00000300 00000300 00033300 00000300 00003300",
        "00330000 00300000 00333000 00300000 00300000 01220000 01020000 01110000",
        "00000000 00000111 33333201 30300221 00300000 00000000 00000000 00000000",
        /* Recoloured; scrolled round both edges; with two pixels added */
        "23332222 23202222 23002222 22122222 22122222 22111222 22122222 22112222",
        "30000003 10000011 20000010 20000012 00000003 00000003 33000003 00000003",
        "01110001 01020000 01220000 00300000 00300000 00333000 00300000 00330002",
    };
    static const char *const others[] = {
        /* With three pixels added; the same amounts of each colour; nothing */
        "01110001 01020000 01220000 00300030 00300000 00333000 00300000 00330002",
        "11111000 00000000 00222000 00000000 03333000 03333000 00000000 00000000",
        "00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(copies); i++) {
        Tile model = draw(copies[i]);

        g_assert_true(tile_is_like(&key, &model));
    }
    for (gsize i = 0; i < G_N_ELEMENTS(others); i++) {
        Tile model = draw(others[i]);

        g_assert_false(tile_is_like(&key, &model));
    }
}

static void test_plainness(void)
{
    static const struct {
        gboolean plain;
        const char *rows;
    } cases[] = {
        { TRUE, "22222222 22222222 22222222 22222222 22222222 22222222 22222222 22222222" },
        { TRUE, "11111111 33333333 00000000 00000000 00000000 00000000 00000000 00000000" },
        { TRUE, "00122222 00122222 00122222 00122222 00122222 00122222 00122222 00122222" },
        { TRUE, "10000000 11000000 11100000 11110000 11111000 11111100 11111110 11111111" },
        /* Four bands; a slope with an outline; a corner; a band with a dot in the last pixel */
        { FALSE, "00122223 00122223 00122223 00122223 00122223 00122223 00122223 00122223" },
        { FALSE, "00300000 11130000 11113000 11111300 11111130 11111113 11111111 11111111" },
        { FALSE, "11110000 11110000 11110000 00000000 00000000 00000000 00000000 00000000" },
        { FALSE, "11111111 00000000 00000000 00000000 00000000 00000000 00000000 00000001" },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        Tile tile = draw(cases[i].rows);

        g_assert_cmpint(tile_is_plain(&tile), ==, cases[i].plain);
    }
}

/* Another game has the demo's R upside down and its blank, which is plain. */
static void test_planted_tile(void)
{
    enum {
        BACKGROUND = 0x100
    };
    g_autoptr(PlRom) demo = open_demo();
    const guint8 *letter = pl_rom_find_section(demo, PL_ROM_SECTION_CHR)->data +
                           (gsize)(BACKGROUND + 'R') * TILE_BYTES;
    guint8 tiles[2][TILE_BYTES] = { 0 };
    g_autoptr(GByteArray) chr = g_byte_array_new();

    for (int i = 0; i < TILE_BYTES; i++)
        tiles[1][i] = letter[TILE_BYTES - 1 - i];
    g_byte_array_append(chr, (const guint8 *)tiles, sizeof tiles);

    g_autofree char *shared = list_shared_tiles(chr);
    g_assert_nonnull(strstr(shared, "$152 "));
    g_assert_null(strstr(shared, "$120 "));
}

static void test_planted_bytes(void)
{
    static const struct {
        const char *label;
        guint size;
        gboolean found;
    } cases[] = {
        { "read_header", LONG_RUN, TRUE },
        { "read_header", LONG_RUN - 1, FALSE },
        { "floor_bits", LONG_RUN, FALSE },
    };
    g_autoptr(PlRom) demo = open_demo();
    const guint8 *ours = pl_rom_find_section(demo, PL_ROM_SECTION_PRG)->data;

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        guint address = bob_address(cases[i].label);
        g_autoptr(GByteArray) prg = g_byte_array_new();
        g_autofree char *expected = g_strdup_printf("$%04X ", address);

        g_byte_array_append(prg, ours + (address - PRG_START), cases[i].size);

        g_autofree char *shared = list_shared_runs(prg);
        g_assert_cmpstr(shared, ==, cases[i].found ? expected : "");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/demo/originality/reading", test_reading);
    g_test_add_func("/demo/originality/likeness", test_likeness);
    g_test_add_func("/demo/originality/plainness", test_plainness);
    g_test_add_func("/demo/originality/planted-tile", test_planted_tile);
    g_test_add_func("/demo/originality/planted-bytes", test_planted_bytes);
    g_test_add_data_func("/demo/originality/tiles/smb", "SMB_ROM", test_tiles);
    g_test_add_data_func("/demo/originality/tiles/lost-levels", "SMB2J_FDS", test_tiles);
    g_test_add_data_func("/demo/originality/tiles/all-night", "ANN_FDS", test_tiles);
    g_test_add_data_func("/demo/originality/bytes/smb", "SMB_ROM", test_bytes);
    g_test_add_data_func("/demo/originality/bytes/lost-levels", "SMB2J_FDS", test_bytes);
    g_test_add_data_func("/demo/originality/bytes/all-night", "ANN_FDS", test_bytes);
    return g_test_run();
}
