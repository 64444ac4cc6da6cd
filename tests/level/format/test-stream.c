#include "level/format/pl-stream.h"
#include "support/test-level.h"
#include "support/test-support.h"

#define SMB pl_catalogue_get(PL_CATALOGUE_SMB)

static PlArea *decode(const char *objects, const char *enemies)
{
    g_autoptr(GBytes) object_bytes = test_bytes_from_hex(objects);
    g_autoptr(GBytes) enemy_bytes = test_bytes_from_hex(enemies);
    PlArea *area = pl_area_new(PL_AREA_OVERWORLD);

    pl_object_stream_decode(area, SMB, object_bytes);
    pl_enemy_stream_decode(area, SMB, enemy_bytes);
    return area;
}

/* Takes @stream. */
static void assert_bytes(PlStream *stream, const char *hex)
{
    g_autoptr(GBytes) expected = test_bytes_from_hex(hex);

    g_assert_cmpmem(g_bytes_get_data(stream->bytes, NULL), g_bytes_get_size(stream->bytes),
                    g_bytes_get_data(expected, NULL), g_bytes_get_size(expected));
    pl_stream_free(stream);
}

static void test_positions_are_absolute(void)
{
    g_autoptr(PlArea) area =
        decode("50 01  47 24  23 c2  0d 05  19 f9  fd", "6b 86  0f 04  2a c0  3e c2 45  ff");

    g_assert_cmpuint(area->objects->len, ==, 3);
    g_assert_true(
        pl_object_equal(pl_area_object(area, 0), &(PlObject){ 0, PL_OBJECT_BRICK_ROW, 4, 7, 5 }));
    g_assert_true(
        pl_object_equal(pl_area_object(area, 1), &(PlObject){ 0, PL_OBJECT_COIN_ROW, 18, 3, 3 }));
    g_assert_true(pl_object_equal(pl_area_object(area, 2),
                                  &(PlObject){ 0, PL_OBJECT_ENTERABLE_PIPE, 97, 9, 2 }));

    /* The flag after the enemies' page skip does not count; the one on the link does. */
    g_assert_true(pl_enemy_equal(pl_area_enemy(area, 0), &(PlEnemy){ 0, PL_ENEMY_GOOMBA, 22, 11 }));
    g_assert_true(pl_enemy_equal(pl_area_enemy(area, 1),
                                 &(PlEnemy){ 0, PL_ENEMY_GREEN_KOOPA, 66, 10, TRUE }));
    g_assert_true(pl_enemy_equal(
        pl_area_enemy(area, 2),
        &(PlEnemy){ 0, PL_ENEMY_LINK, 83, .link = { .pointer = 0x42, .world = 2, .page = 5 } }));
}

static void test_shortest_paging(void)
{
    g_autoptr(PlArea) area = pl_area_new(PL_AREA_OVERWORLD);

    test_add_object(area, PL_OBJECT_COIN_ROW, 32 * 16 + 1, 1, 1);
    test_add_object(area, PL_OBJECT_COIN_ROW, 17, 2, 1);
    test_add_object(area, PL_OBJECT_COIN_ROW, 17, 1, 1);
    test_add_object(area, PL_OBJECT_COIN_ROW, 50, 3, 1);
    assert_bytes(pl_object_stream_encode(area, SMB),
                 "50 01  12 c0  11 40  0d 03  23 40  0d 1f  11 c0  fd");

    test_add_enemy(area, PL_ENEMY_GOOMBA, 63 * 16, 11);
    test_add_enemy(area, PL_ENEMY_GOOMBA, 20, 11);
    assert_bytes(pl_enemy_stream_encode(area, SMB), "4b 86  0f 3f  0b 06  ff");
}

static void test_what_has_no_encoding(void)
{
    g_autoptr(PlArea) area = pl_area_new(PL_AREA_OVERWORLD);
    const PlUnencoded expected[] = {
        { test_add_object(area, PL_OBJECT_FLAGPOLE, 31, 0, 1), PL_UNENCODED_END_MARKER },
        { test_add_object(area, PL_OBJECT_WIND_ON, 40, 0, 1), PL_UNENCODED_NO_CODE },
        { test_add_object(area, PL_OBJECT_COIN_ROW, 33 * 16, 3, 1), PL_UNENCODED_TOO_FAR },
    };
    PlStream *stream = pl_object_stream_encode(area, SMB);

    g_assert_cmpmem(stream->unencoded->data, stream->unencoded->len * sizeof *expected, expected,
                    sizeof expected);
    assert_bytes(stream, "50 01  fd");
}

static void test_budgets(void)
{
    g_autoptr(PlArea) area = pl_area_new(PL_AREA_OVERWORLD);

    for (guint count = 1; count <= 129; count++) {
        PlId last = test_add_object(area, PL_OBJECT_COIN_ROW, (int)count, 3, 1);
        test_add_enemy(area, PL_ENEMY_GOOMBA, (int)count, 11);

        g_autoptr(PlStream) objects = pl_object_stream_encode(area, SMB);
        g_autoptr(PlStream) enemies = pl_enemy_stream_encode(area, SMB);
        g_assert_cmpuint(objects->used, ==, count);
        g_assert_cmpuint(objects->excess, ==, count > 127 ? count - 127 : 0);
        g_assert_cmpuint(enemies->excess, ==, count > 127 ? 2 * count - 255 : 0);
        g_assert_cmpint(pl_stream_find_item(objects, last), ==, (int)count - 1);
    }
}

static void test_odd_paging_lasts_until_something_moves(void)
{
    /* A needless skip, and records out of order. */
    g_autoptr(PlArea) area = decode("50 01  0d 01  87 20  27 20  fd", "ff");

    pl_object_retype(pl_area_object(area, 0), PL_OBJECT_COIN_ROW);
    area->header.floor = 2;
    assert_bytes(pl_object_stream_encode(area, SMB), "50 02  0d 01  87 40  27 20  fd");

    pl_area_object(area, 0)->column++;
    assert_bytes(pl_object_stream_encode(area, SMB), "50 02  27 a0  97 40  fd");
}

/* The game loses the second and the fourth, and must go on losing them. */
static void test_disorder_lasts_until_its_thing_moves(void)
{
    g_autoptr(PlArea) area = decode("50 01  87 a0  27 20  0d 03  17 20  0d 02  57 20  37 a0  fd",
                                    "0f 03  2b 06  0f 01  5b 06  ff");
    PlObject block = pl_object_make(PL_OBJECT_BRICK_ROW, 24, 3);
    PlEnemy enemy = pl_enemy_make(PL_ENEMY_GOOMBA, 33, 11);

    block.length = 1;
    pl_area_add_object(area, &block);
    pl_area_add_enemy(area, &enemy);
    assert_bytes(pl_object_stream_encode(area, SMB),
                 "50 01  87 a0  83 20  27 20  0d 03  17 20  0d 02  57 20  37 a0  fd");
    assert_bytes(pl_enemy_stream_encode(area, SMB), "0f 02  1b 06  2b 86  0f 01  5b 06  ff");

    pl_area_object(area, 1)->column++;
    pl_area_object(area, 3)->column++;
    assert_bytes(pl_object_stream_encode(area, SMB),
                 "50 01  37 a0  87 20  83 20  67 a0  17 a0  37 20  fd");
}

static void test_loop_restarts_at_a_skip(void)
{
    g_autoptr(PlArea) area = decode("50 01  17 20  27 a0  37 a0  fd", "ff");
    PlId loop = pl_area_add_loop(area, &(PlLoop){ .page = 5, .restart_page = 1 });
    PlStream *stream = pl_object_stream_encode(area, SMB);

    g_assert_cmpuint(g_array_index(stream->restarts, guint, 0), ==, 2);
    assert_bytes(stream, "50 01  17 20  2d 01  27 20  37 a0  fd");

    /* An offset from the ROM stays, right or wrong, for as long as the paging does. */
    pl_area_find_loop(area, loop)->source.known = TRUE;
    pl_area_find_loop(area, loop)->source.restart_page = 1;
    pl_area_find_loop(area, loop)->source.restart_offset = 4;
    stream = pl_object_stream_encode(area, SMB);
    g_assert_cmpuint(g_array_index(stream->restarts, guint, 0), ==, 4);
    assert_bytes(stream, "50 01  17 20  27 a0  37 a0  fd");
}

static void test_stream_without_end(void)
{
    guint8 data[2 * PL_STREAM_WINDOW] = { 0 };
    g_autoptr(PlArea) area = pl_area_new(PL_AREA_OVERWORLD);

    g_assert_cmpuint(pl_object_stream_measure(data, sizeof data), ==, PL_STREAM_WINDOW);
    g_assert_cmpuint(pl_enemy_stream_measure(data, sizeof data), ==, 256);
    g_assert_cmpuint(pl_object_stream_measure(data, 1), ==, 1);

    g_autoptr(GBytes) bytes = g_bytes_new(data, PL_STREAM_WINDOW);
    pl_object_stream_decode(area, SMB, bytes);
    g_autoptr(PlStream) stream = pl_object_stream_encode(area, SMB);
    g_assert_true(g_bytes_equal(stream->bytes, bytes));
    g_assert_cmpuint(stream->excess, ==, 0);
}

static void test_any_bytes_come_back(void)
{
    g_autoptr(GRand) rand = test_rand_new();

    for (int round = 0; round < 2000; round++) {
        const PlCatalogue *catalogue = pl_catalogue_get(round % PL_N_CATALOGUES);
        g_autoptr(GBytes) object_bytes = test_random_object_stream(rand, PL_MAX_OBJECT_RECORDS);
        g_autoptr(GBytes) enemy_bytes = test_random_enemy_stream(rand, PL_MAX_ENEMY_BYTES / 3);
        g_autoptr(PlArea) area = pl_area_new(PL_AREA_CASTLE);

        pl_object_stream_decode(area, catalogue, object_bytes);
        pl_enemy_stream_decode(area, catalogue, enemy_bytes);
        g_autoptr(PlStream) objects = pl_object_stream_encode(area, catalogue);
        g_autoptr(PlStream) enemies = pl_enemy_stream_encode(area, catalogue);
        g_assert_true(g_bytes_equal(objects->bytes, object_bytes));
        g_assert_true(g_bytes_equal(enemies->bytes, enemy_bytes));
    }
}

static void check_things_come_back(const PlArea *area, const PlCatalogue *catalogue)
{
    g_autoptr(PlStream) objects = pl_object_stream_encode(area, catalogue);
    g_autoptr(PlStream) enemies = pl_enemy_stream_encode(area, catalogue);
    g_autoptr(PlArea) again = pl_area_new(area->type);
    guint n_objects = 0;
    guint n_enemies = 0;

    pl_object_stream_decode(again, catalogue, objects->bytes);
    pl_enemy_stream_decode(again, catalogue, enemies->bytes);
    for (guint i = 0; i < objects->records->len; i++) {
        PlObject *object =
            pl_area_find_object(area, g_array_index(objects->records, PlRecord, i).item);
        g_assert_true(object == NULL ||
                      pl_object_equal(object, pl_area_object(again, n_objects++)));
    }
    for (guint i = 0; i < enemies->records->len; i++) {
        PlEnemy *enemy =
            pl_area_find_enemy(area, g_array_index(enemies->records, PlRecord, i).item);
        g_assert_true(enemy == NULL || pl_enemy_equal(enemy, pl_area_enemy(again, n_enemies++)));
    }
    g_assert_cmpuint(n_objects + objects->unencoded->len, ==, area->objects->len);
    g_assert_cmpuint(n_enemies + enemies->unencoded->len, ==, area->enemies->len);
}

static void test_any_things_come_back(void)
{
    g_autoptr(GRand) rand = test_rand_new();

    for (int round = 0; round < 600; round++) {
        const PlCatalogue *catalogue = pl_catalogue_get(round % PL_N_CATALOGUES);
        g_autoptr(GBytes) odd_objects = test_random_object_stream(rand, 20);
        g_autoptr(GBytes) odd_enemies = test_random_enemy_stream(rand, 20);
        g_autoptr(PlArea) area = pl_area_new(PL_AREA_WATER);

        pl_object_stream_decode(area, catalogue, odd_objects);
        pl_enemy_stream_decode(area, catalogue, odd_enemies);
        for (int left = g_rand_int_range(rand, 0, 60); left > 0; left--) {
            PlObject object = test_random_object(rand, catalogue, PL_MAX_COLUMNS);
            PlEnemy enemy = test_random_enemy(rand, catalogue, PL_MAX_COLUMNS);

            pl_area_add_object(area, &object);
            pl_area_add_enemy(area, &enemy);
        }
        check_things_come_back(area, catalogue);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/stream/absolute-positions", test_positions_are_absolute);
    g_test_add_func("/level/stream/shortest-paging", test_shortest_paging);
    g_test_add_func("/level/stream/no-encoding", test_what_has_no_encoding);
    g_test_add_func("/level/stream/budgets", test_budgets);
    g_test_add_func("/level/stream/odd-paging", test_odd_paging_lasts_until_something_moves);
    g_test_add_func("/level/stream/disorder", test_disorder_lasts_until_its_thing_moves);
    g_test_add_func("/level/stream/loop-restart", test_loop_restarts_at_a_skip);
    g_test_add_func("/level/stream/without-end", test_stream_without_end);
    g_test_add_func("/level/stream/any-bytes", test_any_bytes_come_back);
    g_test_add_func("/level/stream/any-things", test_any_things_come_back);
    return g_test_run();
}
