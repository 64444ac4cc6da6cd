/* What the native builder reports beside the metatiles. */
#include "level/build/pl-builder.h"
#include "level/format/pl-stream.h"
#include "support/test-level.h"
#include "support/test-support.h"

#define SHINY_BRICK 0x51
#define DIRT 0x54
#define COIN 0xC2

static const PlContext overworld = { PL_AREA_OVERWORLD };

static PlGrid *build_hex(const char *hex, guint n_columns)
{
    g_autoptr(GBytes) bytes = test_bytes_from_hex(hex);

    return pl_build_grid(test_level_tables(), bytes, &overworld, n_columns);
}

static void test_writer_and_covered(void)
{
    /* Over a bush at rows 8-10 of column 2: a brick row in row 9, then one in the ground. */
    g_autoptr(PlGrid) grid = build_hex("50 11  19 21  2b 20  fd", 4);
    const PlCell *cells = grid->columns[2].cells;

    g_assert_cmpint(cells[7].writer, ==, PL_WRITER_NONE);
    g_assert_cmpint(cells[8].writer, ==, PL_WRITER_BACKGROUND);
    g_assert_cmpint(cells[9].writer, ==, 0);
    g_assert_cmpint(cells[9].covered_writer, ==, PL_WRITER_BACKGROUND);
    g_assert_cmphex(cells[9].covered_metatile, ==, 0x03);
    g_assert_cmpint(cells[11].writer, ==, 1);
    g_assert_cmphex(cells[11].covered_metatile, ==, DIRT);
    g_assert_cmpint(cells[12].writer, ==, PL_WRITER_FLOOR);
    g_assert_cmpint(grid->outcomes[0].first_column, ==, 1);
    g_assert_cmpint(grid->outcomes[0].last_column, ==, 2);
}

static void test_fourth_object_loses_its_page(void)
{
    g_autoptr(PlGrid) grid = build_hex("50 01  11 20  12 20  13 20  14 20  85 20  46 a0  fd", 32);
    const PlFate fates[] = { PL_FATE_BUILT, PL_FATE_BUILT, PL_FATE_BUILT,
                             PL_FATE_LOST,  PL_FATE_LOST,  PL_FATE_BUILT };

    for (gsize i = 0; i < G_N_ELEMENTS(fates); i++)
        g_assert_cmpint(grid->outcomes[i].fate, ==, fates[i]);
    g_assert_cmpuint(grid->columns[0].slots_used, ==, 0);
    g_assert_cmpuint(grid->columns[1].slots_used, ==, 3);
    g_assert_cmphex(grid->columns[8].cells[5].metatile, ==, 0);
    g_assert_cmphex(grid->columns[20].cells[6].metatile, ==, SHINY_BRICK);
}

static void test_slot_count_comes_from_tables(void)
{
    g_autoptr(GBytes) bytes = test_bytes_from_hex("50 01  11 20  12 20  13 20  14 20  fd");
    PlTables tables = *test_level_tables();

    tables.n_slots = 11;
    g_autoptr(PlGrid) grid = pl_build_grid(&tables, bytes, &overworld, 32);
    g_assert_cmpint(grid->outcomes[3].fate, ==, PL_FATE_BUILT);
    g_assert_cmpuint(grid->columns[1].slots_used, ==, 4);
}

static void test_skip_takes_a_slot(void)
{
    g_autoptr(PlGrid) grid = build_hex("50 01  11 20  0d 03  22 40  fd", 64);

    g_assert_cmpint(grid->outcomes[1].fate, ==, PL_FATE_SKIP);
    g_assert_cmpuint(grid->columns[1].slots_used, ==, 2);
    g_assert_cmphex(grid->columns[50].cells[2].metatile, ==, COIN);
}

static void test_change_shows_from_next_column(void)
{
    g_autoptr(PlGrid) grid = build_hex("51 01  3e 00  5e 45  fd", 8);

    g_assert_cmphex(grid->columns[3].cells[11].metatile, ==, DIRT);
    g_assert_cmphex(grid->columns[4].cells[11].metatile, ==, 0);
    g_assert_cmpuint(grid->columns[5].scenery.foreground, ==, PL_FOREGROUND_UNDER_WATER);
    g_assert_cmpuint(grid->columns[6].scenery.foreground, ==, PL_FOREGROUND_NONE);
    g_assert_cmpuint(grid->columns[6].scenery.colour_mode, ==, PL_COLOURS_SNOW);
}

static void test_undefined_records(void)
{
    static const struct {
        const char *hex;
        int stop_column;
    } cases[] = {
        { "50 01  3d 4d  fd", 3 },  /* past the last command */
        { "50 01  3f 2b  fd", 3 },  /* a castle below the floor */
        { "50 01  3f 39  fd", -1 }, /* ten stairs */
        { "50 01  35 0e  fd", -1 }, /* past the last small object */
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PlGrid) grid = build_hex(cases[i].hex, 32);

        g_assert_true(grid->outcomes[0].undefined);
        g_assert_cmpint(grid->stop_column, ==, cases[i].stop_column);
    }
}

static void test_endless_stream_hangs(void)
{
    guint8 data[PL_STREAM_WINDOW] = { 0 };
    g_autoptr(GBytes) bytes = g_bytes_new(data, sizeof data);
    g_autoptr(PlGrid) grid = pl_build_grid(test_level_tables(), bytes, &overworld, 64);

    g_assert_cmpint(grid->stop_column, ==, PL_PAGE_COLUMNS);
}

static void test_over_budget_is_still_drawn(void)
{
    const PlTables *tables = test_level_tables();
    g_autoptr(PlArea) area = pl_area_new(PL_AREA_OVERWORLD);

    for (int column = 0; column < 200; column++)
        test_add_object(area, PL_OBJECT_COIN_ROW, column, column % 10, 1);

    g_autoptr(PlStream) stream = pl_object_stream_encode(area, tables->catalogue);
    g_autoptr(PlGrid) grid = pl_build_grid(tables, stream->bytes, &overworld, 200);
    for (int column = 0; column < 200; column++)
        g_assert_cmphex(grid->columns[column].cells[column % 10].metatile, ==, COIN);
}

/* Selection and outlines trust the bounds, so they must hold all that an object draws. */
static void test_objects_stay_in_bounds(void)
{
    g_autoptr(GRand) rand = test_rand_new();
    PlTables tables = *test_level_tables();

    memcpy(tables.bytes[PL_TABLE_BRIDGE_END_ROWS], (guint8[]){ 6, 7, 8 }, 3);
    for (int round = 0; round < 2000; round++) {
        tables.catalogue = pl_catalogue_get(round % PL_N_CATALOGUES);

        g_autoptr(PlArea) area = pl_area_new(PL_AREA_OVERWORLD);
        PlObject object = test_random_object(rand, tables.catalogue, 15);
        area->header.style = g_rand_int_range(rand, 0, PL_STYLE_CLOUD);
        pl_area_add_object(area, &object);

        PlRect bounds = pl_object_get_bounds(&object, area->header.style);
        g_autoptr(PlStream) stream = pl_object_stream_encode(area, tables.catalogue);
        g_autoptr(PlGrid) grid = pl_build_grid(&tables, stream->bytes, &overworld, 32);
        g_assert_cmpint(grid->outcomes[0].last_column, ==, bounds.column + bounds.width - 1);
        for (int cell = 0; cell < 32 * PL_ROWS; cell++) {
            const PlCell *drawn = &grid->columns[cell / PL_ROWS].cells[cell % PL_ROWS];

            g_assert_true(drawn->writer != 0 || object.kind == PL_OBJECT_BALANCE_ROPE ||
                          pl_rect_contains(&bounds, cell / PL_ROWS, cell % PL_ROWS));
        }
    }
}

static void test_grid_text_and_differences(void)
{
    g_autoptr(PlGrid) plain = build_hex("50 01  fd", 2);
    g_autoptr(PlGrid) with_coins = build_hex("50 01  00 41  fd", 2);
    g_autofree char *text = pl_grid_to_text(with_coins);

    g_assert_cmpstr(text, ==, "c2000000000000000000005454\nc2000000000000000000005454\n");
    g_assert_cmpuint(pl_grid_count_differences(plain, with_coins), ==, 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/builder/writer-and-covered", test_writer_and_covered);
    g_test_add_func("/level/builder/fourth-object", test_fourth_object_loses_its_page);
    g_test_add_func("/level/builder/slot-count", test_slot_count_comes_from_tables);
    g_test_add_func("/level/builder/skip-takes-a-slot", test_skip_takes_a_slot);
    g_test_add_func("/level/builder/change-shows-later", test_change_shows_from_next_column);
    g_test_add_func("/level/builder/undefined-records", test_undefined_records);
    g_test_add_func("/level/builder/endless-stream", test_endless_stream_hangs);
    g_test_add_func("/level/builder/over-budget", test_over_budget_is_still_drawn);
    g_test_add_func("/level/builder/bounds", test_objects_stay_in_bounds);
    g_test_add_func("/level/builder/text", test_grid_text_and_differences);
    return g_test_run();
}
