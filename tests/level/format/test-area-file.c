#include "level/format/pl-area-bin.h"
#include "level/format/pl-stream.h"
#include "support/test-level.h"
#include "support/test-support.h"

#define SMB pl_catalogue_get(PL_CATALOGUE_SMB)
#define START "{ \"format\": \"plumbline-area\", \"version\": 1, "
#define WITH_OBJECT(members) START "\"enemies\": [], \"objects\": [ { " members " } ] }"
#define WITH_ENEMY(members) START "\"objects\": [], \"enemies\": [ { " members " } ] }"
#define BRICKS "\"kind\": \"brick-row\", \"column\": 20, \"row\": 7, \"length\": 5"

static PlArea *read_text(const char *text, const PlArea *base, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));

    return pl_area_file_read(bytes, SMB, base, error);
}

static void test_odd_areas_survive(void)
{
    g_autoptr(GRand) rand = test_rand_new();

    for (int round = 0; round < 200; round++) {
        g_autoptr(GBytes) objects = test_random_object_stream(rand, PL_MAX_OBJECT_RECORDS);
        g_autoptr(GBytes) enemies = test_random_enemy_stream(rand, PL_MAX_ENEMY_BYTES / 3);
        g_autoptr(PlArea) area = pl_area_new(round % PL_N_AREA_TYPES);
        g_autoptr(GError) error = NULL;

        pl_object_stream_decode(area, SMB, objects);
        pl_enemy_stream_decode(area, SMB, enemies);
        pl_area_add_loop(area, &(PlLoop){ 0, 3, 9, 0xB0, 5, { TRUE, 5, round } });

        g_autofree char *text = pl_area_file_write(area, SMB);
        g_autoptr(PlArea) again = read_text(text, NULL, &error);
        g_assert_no_error(error);
        g_assert_true(pl_area_equal(area, again));

        g_autoptr(PlStream) stream = pl_object_stream_encode(again, SMB);
        g_assert_true(g_bytes_equal(stream->bytes, objects));
        g_assert_cmpint(g_array_index(stream->restarts, guint, 0), ==, round);
    }
}

static void test_as_people_save_them(void)
{
    static const char *const texts[] = {
        WITH_OBJECT(BRICKS),
        "\xEF\xBB\xBF" WITH_OBJECT(BRICKS),
        "\r\n" WITH_OBJECT("\r\n\t" BRICKS "\r\n") "\r\n\r\n",
        WITH_OBJECT("\"length\": 5.0, \"row\": 7, \"column\": 2e1, \"kind\": \"brick-row\""),
        WITH_OBJECT(BRICKS ", \"comment\": \"[[[[[[[[[[[[[[[[[[[[ \\\" é\""),
        WITH_OBJECT(
            "\"kind\": \"brick-row\", \"column\": \"20\", \"row\": \"7\", \"length\": \"5\""),
        /* A source that no longer says what the list does, and one that is cut short. */
        START "\"objects\": [{" BRICKS "}], \"enemies\": [], \"source\": "
              "{ \"objects\": \"500157a2fd\", \"enemies\": \"6b86ff\" } }",
        START "\"objects\": [{" BRICKS "}], \"enemies\": [], \"source\": "
              "{ \"objects\": \"500147a4\" } }",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(PlArea) area = read_text(texts[i], NULL, &error);

        g_assert_no_error(error);
        g_autoptr(PlStream) stream = pl_object_stream_encode(area, SMB);
        g_assert_cmpmem(g_bytes_get_data(stream->bytes, NULL), g_bytes_get_size(stream->bytes),
                        "\x50\x01\x47\xA4\xFD", 5);
        g_assert_cmpuint(area->enemies->len, ==, 0);
    }
}

static void test_typed_by_hand(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PlArea) area =
        read_text("// my [level\n" START "/* \"none\" } */ \"enemies\": [],\n"
                  "\"comment\": \"\\ud800\\u0041 // /* \\\"\",\n"
                  "\"objects\": [{ " BRICKS ", }, /* more\n later */ ], } // end",
                  NULL, &error);

    g_assert_no_error(error);
    g_assert_cmpuint(area->objects->len, ==, 1);
}

static void test_names_as_typed(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PlArea) area = read_text(
        "{ \"format\": \"Plumbline-Area\", \"version\": \" 1\", \"game\": \"SMB\",\n"
        "\"type\": \"Castle \", \"header\": { \"foreground\": \"Over Water\" },\n"
        "\"objects\": [], \"source\": { \"objects\": \" 5001FD \" }, \"enemies\": [\n"
        "{ \"kind\": \"FIREBAR\", \"column\": 20, \"row\": 5 },\n"
        "{ \"kind\": \" firebar \", \"column\": 24, \"row\": 5 },\n"
        "{ \"kind\": \"Long_Firebar\", \"column\": 28, \"row\": 5 },\n"
        "{ \"kind\": \"Link\", \"column\": 30, \"to\": \" 0X2A\", \"page\": 0, \"world\": 1 }] }",
        NULL, &error);

    g_assert_no_error(error);
    g_assert_cmpint(area->type, ==, PL_AREA_CASTLE);
    g_assert_cmpuint(area->header.foreground, ==, PL_FOREGROUND_OVER_WATER);
    g_assert_nonnull(area->object_source);
    g_assert_cmpint(pl_area_enemy(area, 0)->kind, ==, PL_ENEMY_FIREBAR);
    g_assert_cmpint(pl_area_enemy(area, 1)->kind, ==, PL_ENEMY_FIREBAR);
    g_assert_cmpint(pl_area_enemy(area, 2)->kind, ==, PL_ENEMY_LONG_FIREBAR);
    g_assert_cmphex(pl_area_enemy(area, 3)->link.pointer, ==, 0x2A);
}

static void test_base_fills_the_header(void)
{
    g_autoptr(PlArea) base = pl_area_new(PL_AREA_CASTLE);

    base->header.floor = 7;
    g_autoptr(PlArea) area = read_text(
        START "\"header\": { \"timer\": 200 }, \"objects\": [], \"enemies\": [] }", base, NULL);
    g_assert_cmpint(area->type, ==, PL_AREA_CASTLE);
    g_assert_cmpuint(area->header.floor, ==, 7);
    g_assert_cmpuint(area->header.timer, ==, 3);
}

static void test_other_game_goes_by_kind(void)
{
    const PlCatalogue *lost = pl_catalogue_get(PL_CATALOGUE_LOST_LEVELS);
    g_autoptr(GBytes) bytes = test_bytes_from_hex("50 01  17 07  27 01  fd");
    g_autoptr(PlArea) theirs = pl_area_new(PL_AREA_OVERWORLD);

    pl_object_stream_decode(theirs, lost, bytes);
    g_autofree char *text = pl_area_file_write(theirs, lost);
    g_autoptr(PlArea) ours = read_text(text, NULL, NULL);
    g_autoptr(PlStream) stream = pl_object_stream_encode(ours, SMB);
    g_assert_cmpmem(g_bytes_get_data(stream->bytes, NULL), g_bytes_get_size(stream->bytes),
                    "\x50\x01\x17\x04\xFD", 5);
    g_assert_cmpuint(stream->unencoded->len, ==, 1);
}

static void test_mistakes_are_named(void)
{
    // clang-format off
    static const char *const cases[][2] = {
        { "", "*empty*" },
        { "{ \"format\": \n oops }", "*JSON*line 2*" },
        { WITH_OBJECT(BRICKS ",\n\"row\": 8"), "“row” is given twice*line 2." },
        { WITH_OBJECT(BRICKS) "\n" WITH_OBJECT(BRICKS), "*a second starts at line 2." },
        { WITH_OBJECT(BRICKS) "\n oops", "*stray text at line 2." },
        { "1 2", "*stray text at line 1." },
        { "{ / \"format\": 1 }", "*stray text*" },
        { "/* nothing */", "*empty*" },
        { "{ \"a\": \"\\u1\", \"b\": [[[[[[[[[[[[[[[[[[[[", "*16 levels*" },
        { "[1, 2]", "*not an area file*" },
        { "{ \"format\": \"tiled\" }", "*not an area file*" },
        { "{ \"format\": \"plumbline-area\", \"version\": 3 }", "*version 3*newer*" },
        { "[[[[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]]]]", "*16 levels*" },
        { START "\"objects\": [] }", "*“enemies” is missing*" },
        { START "\"objects\": {}, \"enemies\": [] }", "*“objects” must be a list*" },
        { START "\"objects\": [7], \"enemies\": [] }", "Object 1: *" },
        { START "\"header\": { \"style\": \"lava\" } }", "Header: “style” is \"lava\"*\"cloud\"*" },
        { WITH_OBJECT("\"kind\": \"brik-row\""), "Object 1: *brik-row*no such kind*" },
        { WITH_OBJECT(BRICKS ", \"lenght\": 2"), "Object 1 (brick-row): “lenght”*" },
        { WITH_OBJECT(BRICKS "}, { \"kind\": \"pipe\", \"column\": 1, \"row\": 2, \"length\": 9"),
          "Object 2 (pipe): “length” is 9*2 to 8." },
        { WITH_OBJECT("\"kind\": \"hole\", \"column\": 1, \"row\": 3"), "*“row” is 3, but must be 8." },
        { WITH_OBJECT("\"kind\": \"axe\", \"column\": -1"), "*“column” is -1*" },
        { WITH_OBJECT("\"kind\": \"axe\", \"column\": 1.5"), "*“column” is 1.5*" },
        { WITH_OBJECT("\"kind\": \"axe\", \"column\": 4294967297"), "*“column” is 4294967297*" },
        { WITH_OBJECT("\"kind\": \"axe\", \"column\": null"), "*“column” is null*" },
        { WITH_OBJECT("\"kind\": \"raw\", \"column\": 1, \"spelling\": \"xx\""), "*“spelling”*" },
        { WITH_ENEMY("\"kind\": \"goomba\", \"column\": 1, \"row\": 14"), "Enemy 1 (goomba): “row”*" },
        { WITH_ENEMY("\"kind\": \"goomba\", \"column\": 1, \"row\": 1, \"hard-only\": 1"), "*true or false*" },
        { WITH_ENEMY("\"kind\": \"link\", \"column\": 1, \"to\": \"1-2\""), "*“to”*pointer*" },
    };
    // clang-format on

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;

        g_assert_null(read_text(cases[i][0], NULL, &error));
        if (!g_pattern_match_simple(cases[i][1], error->message))
            g_assert_cmpstr(error->message, ==, cases[i][1]);
    }
}

static void test_size_limit(void)
{
    g_autofree char *spaces = g_strnfill(PL_AREA_FILE_MAX_SIZE, ' ');
    g_autofree char *text = g_strconcat(spaces, WITH_OBJECT(BRICKS), NULL);
    g_autoptr(GError) error = NULL;

    g_assert_null(read_text(text, NULL, &error));
    g_assert_error(error, PL_AREA_FILE_ERROR, PL_AREA_FILE_ERROR_TOO_LARGE);
}

static void test_greated_files(void)
{
    g_autoptr(GBytes) file = test_bytes_from_hex("05 03  50 01 47 a4 fd  6b 86 ff");
    g_autoptr(PlArea) area = pl_area_bin_read(file, SMB, PL_AREA_CASTLE, NULL);

    g_assert_cmpint(pl_area_object(area, 0)->kind, ==, PL_OBJECT_BRICK_ROW);
    g_assert_cmpint(pl_area_enemy(area, 0)->column, ==, 22);
    g_autoptr(GBytes) again = pl_area_bin_write(area, SMB, NULL);
    g_assert_true(g_bytes_equal(again, file));

    for (gsize size = 0; size < g_bytes_get_size(file); size++) {
        g_autoptr(GBytes) cut = g_bytes_new_from_bytes(file, 0, size);
        g_assert_false(pl_area_bin_sniff(cut));
    }

    /* With 127 records the length no longer fits its byte. */
    g_autoptr(GError) error = NULL;
    while (area->objects->len < PL_MAX_OBJECT_RECORDS)
        pl_area_add_object(area, &(PlObject){ 0, PL_OBJECT_BRICK_ROW, 20, 7, 1 });
    g_assert_null(pl_area_bin_write(area, SMB, &error));
    g_assert_error(error, PL_AREA_FILE_ERROR, PL_AREA_FILE_ERROR_TOO_LARGE);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/area-file/odd-areas", test_odd_areas_survive);
    g_test_add_func("/level/area-file/as-people-save-them", test_as_people_save_them);
    g_test_add_func("/level/area-file/base", test_base_fills_the_header);
    g_test_add_func("/level/area-file/other-game", test_other_game_goes_by_kind);
    g_test_add_func("/level/area-file/mistakes", test_mistakes_are_named);
    g_test_add_func("/level/area-file/size-limit", test_size_limit);
    g_test_add_func("/level/area-file/greated", test_greated_files);
    g_test_add_func("/area-file/typed-by-hand", test_typed_by_hand);
    g_test_add_func("/area-file/names-as-typed", test_names_as_typed);
    return g_test_run();
}
