#include "rom/pl-bps.h"
#include "rom/pl-ips.h"
#include "support/test-images.h"
#include "support/test-support.h"

#define PATCH "5041544348 "
#define END " 454f46 "

static GBytes *apply_ips(const char *hex, GError **error)
{
    g_autoptr(GBytes) source = test_bytes_from_hex("00 11 22 33");
    g_autoptr(GBytes) patch = test_bytes_from_hex(hex);

    return pl_ips_apply(patch, source, error);
}

static void test_ips_records(void)
{
    static const char *const cases[][2] = {
        { PATCH END, "00112233" },
        { PATCH "000001 0002 aabb" END, "00aabb33" },
        { PATCH "000002 0000 0003 cc" END, "0011cccccc" },
        { PATCH "000006 0001 dd" END, "00112233 0000 dd" },
        { PATCH "000000 0003 454f46" END, "454f4633" },
        { PATCH END "000002", "0011" },
        { PATCH END "000009", "00112233" },
        { PATCH END "0d0a", "00112233" },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GBytes) result = apply_ips(cases[i][0], NULL);
        g_autoptr(GBytes) expected = test_bytes_from_hex(cases[i][1]);
        assert_same_bytes(result, expected);
    }
}

static void test_ips_refused(void)
{
    static const char *const cut[] = { PATCH, PATCH "0000", PATCH "000001 0002 aa",
                                       PATCH "000001 0000 0003", PATCH "000001 0001 aa" };
    g_autoptr(GString) endless = g_string_new(PATCH);

    for (gsize i = 0; i < G_N_ELEMENTS(cut); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(apply_ips(cut[i], &error));
        g_assert_error(error, PL_ROM_ERROR, PL_ROM_ERROR_DAMAGED);
    }
    for (int i = 0; i < 2000; i++)
        g_string_append(endless, "000000 0000 ffff 01");
    g_assert_null(apply_ips(g_string_append(endless, END)->str, NULL));
    g_assert_null(apply_ips(PATCH "ffffff 0002 aabb" END, NULL));
}

static void assert_round_trips(GBytes *source, GBytes *target)
{
    g_autoptr(GBytes) ips = pl_ips_create(source, target, NULL);
    g_autoptr(GBytes) bps = pl_bps_create(source, target);
    g_autoptr(GBytes) from_ips = pl_ips_apply(ips, source, NULL);
    g_autoptr(GBytes) from_bps = pl_bps_apply(bps, source, NULL);

    assert_same_bytes(from_ips, target);
    assert_same_bytes(from_bps, target);
}

static void test_change_at_end_marker(void)
{
    const gsize marker = 0x454f46;
    g_autoptr(GBytes) source = g_bytes_new_take(g_malloc0(marker + 20), marker + 20);
    g_autoptr(GBytes) target = test_poke(source, marker, "0707070707070707 0707070707070707");

    assert_round_trips(source, target);
}

/* Strings together noise, runs, and pieces of the source from the same and from other places. */
static GBytes *remix(GRand *rand, GBytes *source)
{
    gsize size;
    const guint8 *data = g_bytes_get_data(source, &size);
    GByteArray *target = g_byte_array_new();

    for (int n = g_rand_int_range(rand, 0, 30); n > 0; n--) {
        int way = g_rand_int_range(rand, 0, 4);
        gsize from = way == 0 ? target->len : g_rand_int(rand) % (size + 1);
        guint8 value = g_rand_int(rand);
        for (int i = g_rand_int_range(rand, 1, 200); i > 0; i--, from++) {
            guint8 byte = way == 3 ? value : way < 2 && from < size ? data[from] : g_rand_int(rand);
            g_byte_array_append(target, &byte, 1);
        }
    }
    return g_byte_array_free_to_bytes(target);
}

static void test_random_round_trips(void)
{
    g_autoptr(GRand) rand = test_rand_new();

    for (int i = 0; i < 300; i++) {
        g_autoptr(GBytes) source = test_random_bytes(rand, i * 10);
        g_autoptr(GBytes) target = remix(rand, source);
        assert_round_trips(source, target);
    }
}

static void test_long_stretches(void)
{
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(GBytes) noise = test_random_bytes(rand, 140000);
    g_autoptr(GBytes) zeros = g_bytes_new_take(g_malloc0(200000), 200000);
    g_autoptr(GBytes) runs = pl_ips_create(noise, zeros, NULL);

    assert_round_trips(noise, zeros);
    assert_round_trips(zeros, noise);
    g_assert_cmpuint(g_bytes_get_size(runs), <, 50);
}

static void test_bps_refers_to_moved_data(void)
{
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(GBytes) source = test_random_bytes(rand, 0x8000);
    const guint8 *old = g_bytes_get_data(source, NULL);
    guint8 *banks = g_malloc0(0x20000);

    for (gsize piece = 0; piece < 0x80; piece++)
        memcpy(banks + 0x1fc00 - piece * 0x400, old + piece * 0x100, 0x100);

    g_autoptr(GBytes) target = g_bytes_new_take(banks, 0x20000);
    g_autoptr(GBytes) patch = pl_bps_create(source, target);
    assert_round_trips(source, target);
    /* A few bytes of actions for each piece and the gap after it, and none of its 256 bytes. */
    g_assert_cmpuint(g_bytes_get_size(patch), <, 0x80 * 16);
}

static void append_crc32(GByteArray *patch, gconstpointer data, gsize size)
{
    guint32 value = GUINT32_TO_LE(pl_crc32(data, size));

    g_byte_array_append(patch, (const guint8 *)&value, sizeof value);
}

/* Applies sizes and actions, under right checksums, to "abcd". */
static GBytes *apply_bps(const char *hex, const char *target, GError **error)
{
    g_autoptr(GBytes) source = g_bytes_new_static("abcd", 4);
    GByteArray *array = g_bytes_unref_to_array(test_bytes_from_hex(hex));

    g_byte_array_prepend(array, (const guint8 *)"BPS1", 4);
    append_crc32(array, "abcd", 4);
    append_crc32(array, target, strlen(target));
    append_crc32(array, array->data, array->len);

    g_autoptr(GBytes) patch = g_byte_array_free_to_bytes(array);
    return pl_bps_apply(patch, source, error);
}

static void test_bps_actions(void)
{
    /* Metadata; "ab" in place; "x"; "d" and then "a" from the source; "da" over and over. */
    g_autoptr(GBytes) result =
        apply_bps("84 8a 81 3f  84  81 78  82 86  82 89  93 86", "abxdadadad", NULL);

    g_assert_cmpmem(g_bytes_get_data(result, NULL), g_bytes_get_size(result), "abxdadadad", 10);
}

static void test_bps_refused(void)
{
    static const char *const cases[] = {
        "84 84 80  84",             /* too little output */
        "84 84 80  8c 80",          /* too much */
        "84 85 80  90",             /* reads past the source */
        "84 84 80  8d 61",          /* past the patch */
        "84 84 80  8e 82",          /* copies from past the source */
        "84 84 80  8e 83",          /* from before it */
        "84 84 80  8f 80",          /* from what is not yet written */
        "84 84 80  8d 61626378",    /* gives another target */
        "84 84 ff",                 /* metadata past the end */
        "84 84 80  0000",           /* a number with no end */
        "84 7f7f7f7f7f7f7f7fff 80", /* a target of exabytes */
        "85 84 80  8c",             /* another source */
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(apply_bps(cases[i], "abcd", &error));
        g_assert_nonnull(error);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/ips/records", test_ips_records);
    g_test_add_func("/ips/refused", test_ips_refused);
    g_test_add_func("/ips/change-at-end-marker", test_change_at_end_marker);
    g_test_add_func("/bps/actions", test_bps_actions);
    g_test_add_func("/bps/refused", test_bps_refused);
    g_test_add_func("/bps/refers-to-moved-data", test_bps_refers_to_moved_data);
    g_test_add_func("/both/random-round-trips", test_random_round_trips);
    g_test_add_func("/both/long-stretches", test_long_stretches);
    return g_test_run();
}
