/* Wide streams, as bytes and in area files. */
#include "level/format/pl-area-file.h"
#include "level/format/pl-stream.h"
#include "support/test-level.h"
#include "support/test-support.h"

#define N_COLUMNS (PL_OBJECT_SKIP_PAGES * PL_PAGE_COLUMNS)
#define ALL_ABILITIES G_MAXUINT16

static const PlCatalogue *smb(void)
{
    return pl_catalogue_get(PL_CATALOGUE_SMB);
}

static PlArea *new_able_area(void)
{
    PlArea *area = pl_area_new(PL_AREA_OVERWORLD);

    area->abilities = ALL_ABILITIES;
    return area;
}

static void add_tile(PlArea *area, int column, int row, guint8 metatile)
{
    PlObject tile = pl_object_make(PL_OBJECT_TILE, column, row);

    tile.metatile = metatile;
    pl_area_add_object(area, &tile);
}

static PlArea *make_random_area(GRand *rand)
{
    PlArea *area = new_able_area();
    PlSetup *setup = &area->header.setup;

    for (int i = g_rand_int_range(rand, 0, 400); i > 0; i--) {
        PlObject object = test_random_object(rand, smb(), N_COLUMNS);
        PlEnemy enemy = test_random_enemy(rand, smb(), N_COLUMNS);

        /* No command can be in the last column of a page, and no two pipes in one cell. */
        object.column -= object.column % 2;
        enemy.column -= enemy.column % 2;
        if (pl_object_kind_has_plant(object.kind) && i % 2 == 0)
            object = (PlObject){ .kind = object.kind,
                                 .column = i + 1,
                                 .length = 2,
                                 .plant = g_rand_int_range(rand, 0, PL_N_PLANTS) };
        enemy.link.is_own = enemy.kind == PL_ENEMY_LINK && g_rand_boolean(rand);
        enemy.row += enemy.link.is_own * g_rand_int_range(rand, 0, PL_ROWS);
        pl_area_add_object(area, &object);
        pl_area_add_enemy(area, &enemy);
    }
    for (int i = g_rand_int_range(rand, 0, 3) * g_rand_int_range(rand, 0, 300); i > 0; i--)
        add_tile(area, g_rand_int_range(rand, 0, PL_MAX_COLUMNS),
                 g_rand_int_range(rand, 0, PL_ROWS), g_rand_int(rand));
    setup->time = g_rand_boolean(rand) * g_rand_int_range(rand, 1, PL_SETUP_MAX_TIME + 1);
    setup->tune = g_rand_int_range(rand, 0, PL_N_SETUP_TUNES);
    setup->tile_set = g_rand_int_range(rand, 0, PL_N_TILE_SETS);
    setup->has_colours = g_rand_boolean(rand);
    for (guint i = 0; setup->has_colours && i < PL_SETUP_COLOURS; i++)
        setup->colours[i] = g_rand_int_range(rand, 0, PL_SETUP_MAX_COLOUR + 1);
    return area;
}

static void assert_same_things(const PlArea *area, const PlArea *other)
{
    g_assert_true(pl_header_equal(&area->header, &other->header));
    g_assert_cmpuint(area->objects->len, ==, other->objects->len);
    g_assert_cmpuint(area->enemies->len, ==, other->enemies->len);
    for (guint i = 0; i < area->objects->len; i++)
        g_assert_nonnull(pl_area_find_equal_object(other, pl_area_object(area, i)));
    for (guint i = 0; i < area->enemies->len; i++) {
        guint j = 0;

        while (j < other->enemies->len &&
               !pl_enemy_equal(pl_area_enemy(area, i), pl_area_enemy(other, j)))
            j++;
        g_assert_cmpuint(j, <, other->enemies->len);
    }
}

static void test_round_trip(void)
{
    g_autoptr(GRand) rand = test_rand_new();

    for (guint round = 0; round < 60; round++) {
        g_autoptr(PlArea) area = make_random_area(rand);
        g_autoptr(PlArea) read = new_able_area();
        g_autoptr(PlStream) objects = pl_object_stream_encode(area, smb());
        g_autoptr(PlStream) enemies = pl_enemy_stream_encode(area, smb());

        pl_object_stream_decode(read, smb(), objects->bytes);
        pl_enemy_stream_decode(read, smb(), enemies->bytes);
        assert_same_things(area, read);

        g_autoptr(PlStream) same_objects = pl_object_stream_encode(read, smb());
        g_autoptr(PlStream) same_enemies = pl_enemy_stream_encode(read, smb());
        g_assert_true(g_bytes_equal(objects->bytes, same_objects->bytes));
        g_assert_true(g_bytes_equal(enemies->bytes, same_enemies->bytes));

        g_autofree char *text = pl_area_file_write(read, smb());
        g_autoptr(GBytes) file = g_bytes_new_static(text, strlen(text));
        g_autoptr(PlArea) imported = pl_area_file_read(file, smb(), NULL, NULL);
        g_assert_true(pl_area_equal(read, imported));
    }
}

/* Saved ROMs have these bytes, so they can never change. */
static void test_bytes(void)
{
    g_autoptr(PlArea) area = new_able_area();
    g_autoptr(GBytes) expected = test_bytes_from_hex("5001 fd"
                                                     "01 0500 00 00 010203"
                                                     "03 0800 c402 8988 1311 61 ff"
                                                     "00 1900 02 020000 0e0000 0100"
                                                     "           020000 120000 0100"
                                                     "           020000 150001 0100"
                                                     "ff");

    area->header.setup.time = 123;
    add_tile(area, 17, 3, 0x61);
    add_tile(area, 12, 5, 0x88);
    add_tile(area, 12, 4, 0x89);

    g_autoptr(PlStream) stream = pl_object_stream_encode(area, smb());
    g_assert_cmpmem(g_bytes_get_data(stream->bytes, NULL), g_bytes_get_size(stream->bytes),
                    g_bytes_get_data(expected, NULL), g_bytes_get_size(expected));
}

static gboolean is_wide(const PlArea *area)
{
    g_autoptr(PlStream) stream = pl_object_stream_encode(area, smb());

    return stream->is_wide;
}

static void test_wide_only_if_need_be(void)
{
    g_autoptr(PlArea) area = new_able_area();

    for (int i = 0; i < PL_MAX_OBJECT_RECORDS; i++)
        test_add_object(area, PL_OBJECT_USED_BLOCK, i / 3, i % 3, 1);
    g_assert_false(is_wide(area));

    PlId last = test_add_object(area, PL_OBJECT_USED_BLOCK, 44, 0, 1);
    g_assert_true(is_wide(area));
    pl_area_remove(area, last);
    pl_area_object(area, 0)->column = 1;
    g_assert_true(is_wide(area));
}

static void test_unable_game(void)
{
    g_autoptr(PlArea) area = pl_area_new(PL_AREA_OVERWORLD);

    add_tile(area, 1, 1, 0x89);
    pl_area_find_object(area, test_add_object(area, PL_OBJECT_PIPE, 4, 8, 3))->plant =
        PL_PLANT_NONE;
    area->header.setup.time = 1;

    g_autoptr(PlStream) stream = pl_object_stream_encode(area, smb());
    g_assert_false(stream->is_wide);
    g_assert_cmpuint(stream->records->len, ==, 1);
    g_assert_cmpuint(stream->unencoded->len, ==, 2);
    g_assert_nonnull(pl_header_explain_unencoded(area));
}

static void test_cut_annex_is_none(void)
{
    g_autoptr(PlArea) area = new_able_area();

    add_tile(area, 1, 1, 0x89);

    g_autoptr(PlStream) stream = pl_object_stream_encode(area, smb());
    gsize size = 0;
    const guint8 *bytes = g_bytes_get_data(stream->bytes, &size);
    g_assert_cmpuint(pl_object_stream_measure_wide(bytes, size), ==, size);
    while (--size > PL_HEADER_SIZE)
        g_assert_cmpuint(pl_object_stream_measure_wide(bytes, size), ==, PL_HEADER_SIZE + 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/annex/round-trip", test_round_trip);
    g_test_add_func("/annex/bytes", test_bytes);
    g_test_add_func("/annex/wide-only-if-need-be", test_wide_only_if_need_be);
    g_test_add_func("/annex/unable-game", test_unable_game);
    g_test_add_func("/annex/cut-annex-is-none", test_cut_annex_is_none);
    return g_test_run();
}
