#include "demo/tool/pl-demo-compile.h"

#include <glib/gstdio.h>
#include <png.h>

#define SHEET_WIDTH 128
#define SHEET_HEIGHT 32
#define ART_Y 16

typedef struct {
    char *directory;
    GKeyFile *manifest;
    PlDemoOutput *output;
} Fixture;

static const char manifest_text[] = "[Font]\n$41 = 0 16 0 1\n"
                                    "[Metatiles]\ngroup = 16 1\n"
                                    "[Logo]\nlogo_tiles = 32 16 2 1\n"
                                    "[Frames]\nPAIR = 0 16 2 2 0\nDOT = 0 16 1 1 0\n"
                                    "[Pictures]\n1 $03 = PAIR 0 24 2, DOT -4 8\n"
                                    "[Packets]\n9 = 4  $0F $30\n"
                                    "[Tables]\ncycle = 1   $2a\n"
                                    "[Areas]\n$20 = field.json\n$21 = field.json\n$60 = maze.json\n"
                                    "[World 1]\nlevels = $20 $60\nhalfway = 2 0 0 0\nquota = 7\n"
                                    "[World 2]\nlevels = $21\nhalfway = 0 0 0 0\nquota = 9\n"
                                    "[Warps]\ndestinations = 1 2 3 0 1 2 3 0 1 2 3 0\n";

#define AREA(type, members) \
    "{ \"format\": \"plumbline-area\", \"version\": 1, \"type\": \"" type "\", " members " }"
#define COINS(column) \
    "{ \"kind\": \"coin-row\", \"column\": " #column ", \"row\": 3, \"length\": 4 }"
#define LINK(page) \
    "{ \"kind\": \"link\", \"column\": 1, \"to\": \"0x20\", \"world\": 1, \"page\": " #page " }"

static const char *const area_files[][2] = {
    { "field.json", AREA("overworld", "\"objects\": [" COINS(33) "], \"enemies\": []") },
    { "maze.json", AREA("castle", "\"objects\": [" COINS(1) "," COINS(17) "], \"enemies\": [" LINK(
                                      2) "], "
                                         "\"loops\": [{ \"world\": 1, \"page\": 5, \"height\": 64, "
                                         "\"restart-page\": 1 }]") },
    { "crowded.json", AREA("castle", "\"objects\": [" COINS(1) "," COINS(2) "," COINS(3) "," COINS(
                                         4) "], \"enemies\": []") },
    { "astray.json", AREA("castle", "\"objects\": [], \"enemies\": [" LINK(1) "]") },
};

static guint8 grey(int palette, int colour)
{
    return colour == 0 ? 0 : palette * 4 + colour;
}

/* The key, and below it a metatile with a dot of colour 1 in both its top corners, and one of
 * colour 2 at the bottom left. */
static void write_sheet(const char *directory, const char *name)
{
    g_autofree char *path = g_build_filename(directory, name, NULL);
    png_image image = { .version = PNG_IMAGE_VERSION,
                        .width = SHEET_WIDTH,
                        .height = SHEET_HEIGHT,
                        .format = PNG_FORMAT_GRAY };
    guint8 pixels[SHEET_HEIGHT][SHEET_WIDTH] = { 0 };

    for (int x = 0; x < SHEET_WIDTH; x++)
        pixels[0][x] = grey(x / 32, x / 8 % 4);
    pixels[ART_Y][0] = pixels[ART_Y][15] = grey(0, 1);
    pixels[ART_Y + 15][0] = grey(0, 2);
    g_assert_true(png_image_write_to_file(&image, path, 0, pixels, 0, NULL));
}

static void write_text(const char *directory, const char *name, const char *text)
{
    g_autofree char *path = g_build_filename(directory, name, NULL);

    g_assert_true(g_file_set_contents(path, text, -1, NULL));
}

static void set_up(Fixture *f, gconstpointer data)
{
    f->directory = g_dir_make_tmp("plumbline-XXXXXX", NULL);
    write_sheet(f->directory, "background.png");
    write_sheet(f->directory, "sprites.png");
    for (guint i = 0; i < G_N_ELEMENTS(area_files); i++)
        write_text(f->directory, area_files[i][0], area_files[i][1]);
    f->manifest = g_key_file_new();
    g_assert_true(g_key_file_load_from_data(f->manifest, manifest_text, -1, 0, NULL));
    f->output = NULL;
}

static void remove_directory(const char *directory)
{
    g_autoptr(GDir) entries = g_dir_open(directory, 0, NULL);
    const char *name;

    while ((name = g_dir_read_name(entries)) != NULL) {
        g_autofree char *path = g_build_filename(directory, name, NULL);

        g_assert_no_errno(g_remove(path));
    }
    g_assert_no_errno(g_rmdir(directory));
}

static void tear_down(Fixture *f, gconstpointer data)
{
    remove_directory(f->directory);
    g_free(f->directory);
    g_key_file_unref(f->manifest);
    g_clear_pointer(&f->output, pl_demo_output_free);
}

static void compile(Fixture *f, GError **error)
{
    g_autofree char *text = g_key_file_to_data(f->manifest, NULL, NULL);

    write_text(f->directory, "art.ini", text);
    write_text(f->directory, "worlds.ini", text);
    f->output = pl_demo_compile(f->directory, error);
}

static void set_up_compiled(Fixture *f, gconstpointer data)
{
    g_autoptr(GError) error = NULL;

    set_up(f, data);
    compile(f, &error);
    g_assert_no_error(error);
}

static void assert_contains(const char *text, const char *part)
{
    if (strstr(text, part) == NULL)
        g_test_fail_printf("“%s” is not in “%s”", part, text);
}

static void assert_bytes(const Fixture *f, PlDemoText file, const char *label, const char *bytes)
{
    g_autofree char *lines = g_strdup_printf("\n%s:\n    .byte %s\n", label, bytes);

    assert_contains(f->output->texts[file]->str, lines);
}

static void test_background(Fixture *f, gconstpointer data)
{
    const PlDemoTile *tiles = f->output->background.tiles;

    /* The top left tile is the glyph's. The top right is its mirror, which is of no use here. */
    assert_bytes(f, PL_DEMO_TEXT_GRAPHICS, "group", "$41, $00, $01, $02");
    assert_contains(f->output->texts[PL_DEMO_TEXT_CONSTANTS]->str,
                    "LOGO_TILE_0 = 2\nLOGO_TILE_1 = 2\n");
    g_assert_cmphex(tiles['A'].planes[0][0], ==, 0x80);
    g_assert_cmphex(tiles[0].planes[1][7], ==, 0x80);
    g_assert_cmphex(tiles[1].planes[0][0], ==, 0x01);
    g_assert_true(pl_demo_tile_is_blank(&tiles[2]));
}

static void test_sprites(Fixture *f, gconstpointer data)
{
    assert_bytes(f, PL_DEMO_TEXT_GRAPHICS, "frame_PAIR",
                 "$03, $00, $F0, $00, $00, $08, $F0, $00, $40, $00, $F8, $01, $00");
    assert_bytes(f, PL_DEMO_TEXT_GRAPHICS, "frame_DOT", "$01, $04, $F8, $00, $00");
    assert_bytes(f, PL_DEMO_TEXT_GRAPHICS, "picture_01",
                 "$04, $00, $08, $00, $02, $08, $08, $00, $42, $00, $10, $01, $02, $00, $00, $00\n"
                 "    .byte $00");
    assert_contains(f->output->texts[PL_DEMO_TEXT_GRAPHICS]->str,
                    "pictures_low:\n    .lobytes 0\n    .lobytes picture_01\n"
                    "    .lobytes 0\n    .lobytes picture_01\n");
    assert_contains(f->output->texts[PL_DEMO_TEXT_CONSTANTS]->str, "FRAME_DOT = 1\nTILE_DOT = 0\n");
    assert_contains(f->output->texts[PL_DEMO_TEXT_C_CONSTANTS]->str, "#define FRAME_COUNT 2\n");
}

static void test_colours(Fixture *f, gconstpointer data)
{
    assert_bytes(f, PL_DEMO_TEXT_GRAPHICS, "packet_9", "$3F, $04, $02, $0F, $30, $00");
    assert_bytes(f, PL_DEMO_TEXT_GRAPHICS, "cycle", "$01, $2A");
}

static void test_worlds(Fixture *f, gconstpointer data)
{
    static const char *const tables[][2] = {
        { "world_offsets", "$00, $02\n    .res WORLD_CAPACITY - 2, $00" },
        { "level_table", "$20, $60, $21\n    .res LEVEL_CAPACITY - 3, $FF" },
        { "enemy_type_bases", "$03, $01, $03, $00" },
        { "object_type_bases", "$00, $00, $02, $02" },
        { "loop_worlds", "$00\n    .res LOOP_CAPACITY - 1, $FF" },
        { "loop_pages", "$05" },
        { "loop_heights", "$40" },
        { "loop_offsets", "$02" },
        { "halfway_pages", "$20, $00, $00, $00" },
        { "coin_quotas", "$07, $09" },
    };

    for (guint i = 0; i < G_N_ELEMENTS(tables); i++)
        assert_bytes(f, PL_DEMO_TEXT_TABLES, tables[i][0], tables[i][1]);
    assert_bytes(f, PL_DEMO_TEXT_STREAMS, "enemy_stream_60", "$1E, $20, $02, $FF");
}

static void test_save(Fixture *f, gconstpointer data)
{
    g_autofree char *path = g_build_filename(f->directory, "demo.chr", NULL);
    g_autofree char *chr = NULL;
    gsize size;

    g_assert_true(pl_demo_output_save(f->output, f->directory, NULL));
    g_assert_true(g_file_get_contents(path, &chr, &size, NULL));
    g_assert_cmpuint(size, ==, 0x2000);
    g_assert_cmphex((guint8)chr[0], ==, 0x80);
    g_assert_cmphex((guint8)chr[0x1000 + 'A' * 16], ==, 0x80);
}

typedef struct {
    const char *name, *group, *key, *value, *message;
} Mistake;

static const Mistake mistakes[] = {
    { "few-numbers", "Frames", "DOT", "0 16", "art.ini: [Frames] DOT: needs 5 numbers, not 2" },
    { "no-number", "Tables", "cycle", "1 two", "two" },
    { "outside", "Frames", "DOT", "124 16 1 1 0", "the tile at 124, 16 is outside sprites.png" },
    { "colour", "Frames", "DOT", "0 16 1 1 1",
      "pixel at 0, 16 of sprites.png is not in palette 1" },
    { "palette", "Frames", "DOT", "0 16 1 1 4", "there is no palette 4" },
    { "blank", "Frames", "DOT", "64 16 1 1 0", "the frame is blank" },
    { "frame", "Pictures", "2", "GHOST 0 0", "there is no frame GHOST" },
    { "piece", "Pictures", "2", "DOT 0", "each piece needs a frame, x and y" },
    { "far", "Pictures", "2", "DOT 124 0", "a sprite at 128, -8 is too far" },
    { "group", "Metatiles", "group", "16 65", "at most 64 metatiles" },
    { "packet", "Packets", "9", "31 1 2", "fit in 32 entries" },
    { "console", "Packets", "9", "0 $40", "the console has no colour $40" },
    { "gap", "Areas", "$23", "field.json", "the next overworld area must be $22" },
    { "no-file", "Areas", "$22", "absent.json", "worlds.ini: [Areas] $22: absent.json: " },
    { "slots", "Areas", "$61", "crowded.json", "the object in column 4 finds no free slot" },
    { "link", "Areas", "$61", "astray.json", "column 1 of $61: play begins on page 1" },
    { "level", "World 1", "levels", "$20 $40", "there is no area $40" },
    { "no-level", "World 2", "levels", "", "a world needs a level" },
    { "halfway", "World 1", "halfway", "1 0 0 0", "page 1, which has no object" },
    { "halfway-level", "World 2", "halfway", "0 2 0 0", "the world has no level 2" },
    { "warps", "Warps", "destinations", "1 2 3", "needs 12 numbers" },
};

static void test_mistake(Fixture *f, gconstpointer data)
{
    const Mistake *mistake = data;
    g_autoptr(GError) error = NULL;

    g_key_file_set_value(f->manifest, mistake->group, mistake->key, mistake->value);
    compile(f, &error);
    g_assert_null(f->output);
    assert_contains(error->message, mistake->message);
}

static void test_not_a_sheet(Fixture *f, gconstpointer data)
{
    g_autoptr(GError) error = NULL;

    write_text(f->directory, "sprites.png", "These words are not a picture.");
    compile(f, &error);
    assert_contains(error->message, "sprites.png: Not a PNG");
}

static void test_full_bank(void)
{
    g_autofree PlDemoBank *bank = g_new0(PlDemoBank, 1);
    g_autoptr(GError) error = NULL;
    guint8 number;

    for (guint i = 0; i < PL_DEMO_BANK_TILES; i++)
        g_assert_true(pl_demo_bank_add(bank, &(PlDemoTile){ { { i } } }, &number, NULL, NULL));
    g_assert_true(pl_demo_bank_add(bank, &(PlDemoTile){ { { 7 } } }, &number, NULL, NULL));
    g_assert_cmpuint(number, ==, 7);
    g_assert_false(pl_demo_bank_add(bank, &(PlDemoTile){ { { 0, 1 } } }, &number, NULL, &error));
    assert_contains(error->message, "more than 256 different tiles");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add("/tool/background", Fixture, NULL, set_up_compiled, test_background, tear_down);
    g_test_add("/tool/sprites", Fixture, NULL, set_up_compiled, test_sprites, tear_down);
    g_test_add("/tool/colours", Fixture, NULL, set_up_compiled, test_colours, tear_down);
    g_test_add("/tool/worlds", Fixture, NULL, set_up_compiled, test_worlds, tear_down);
    g_test_add("/tool/save", Fixture, NULL, set_up_compiled, test_save, tear_down);
    g_test_add("/tool/not-a-sheet", Fixture, NULL, set_up, test_not_a_sheet, tear_down);
    g_test_add_func("/tool/full-bank", test_full_bank);
    for (guint i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        g_autofree char *path = g_strconcat("/tool/mistake/", mistakes[i].name, NULL);

        g_test_add(path, Fixture, &mistakes[i], set_up, test_mistake, tear_down);
    }
    return g_test_run();
}
