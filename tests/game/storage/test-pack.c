/* Fitting streams into the space that a ROM has for them. */
#include "game/storage/pl-pack.h"
#include "support/test-support.h"

#define N_BLOCKS 40
#define N_ROUNDS 100

static void assert_fit(const PlRange *ranges, guint n_ranges, const PlBlock *blocks, guint n_blocks)
{
    for (guint i = 0; i < n_blocks; i++) {
        int start = blocks[i].address, end = start + blocks[i].size;
        gboolean is_inside = FALSE;

        for (guint j = 0; j < n_ranges; j++)
            is_inside |= start >= ranges[j].start && end <= ranges[j].end;
        g_assert_true(is_inside);
        for (guint j = 0; j < i; j++)
            g_assert_true(end <= blocks[j].address || start >= blocks[j].address + blocks[j].size);
    }
}

static void test_takes_a_hole(void)
{
    const PlRange range = { 0, 100 };
    PlBlock blocks[] = { { 30, 20 }, { 20, 50 }, { 25, 0 } };

    g_assert_true(pl_pack(&range, 1, blocks, G_N_ELEMENTS(blocks)));
    assert_fit(&range, 1, blocks, G_N_ELEMENTS(blocks));
    g_assert_cmpint(blocks[0].address, ==, 20);
    g_assert_cmpint(blocks[1].address, ==, 50);
}

/* Each block leaves a byte or two behind it, and a new one needs them all. */
static void test_uses_every_byte(void)
{
    g_autoptr(GRand) rand = test_rand_new();

    for (guint round = 0; round < N_ROUNDS; round++) {
        PlBlock blocks[N_BLOCKS + 1] = { [N_BLOCKS] = { 0, PL_NOWHERE } };
        PlRange range = { 0, 0 };

        for (guint i = 0; i < N_BLOCKS; i++) {
            int gap = g_rand_int_range(rand, 1, 3);

            blocks[i] = (PlBlock){ g_rand_int_range(rand, 4, 200), range.end };
            blocks[N_BLOCKS].size += gap;
            range.end += blocks[i].size + gap;
        }
        g_assert_true(pl_pack(&range, 1, blocks, G_N_ELEMENTS(blocks)));
        assert_fit(&range, 1, blocks, G_N_ELEMENTS(blocks));
        blocks[N_BLOCKS].size++;
        g_assert_false(pl_pack(&range, 1, blocks, G_N_ELEMENTS(blocks)));
    }
}

/* The free bytes are enough only once blocks have changed ranges. */
static void test_between_ranges(void)
{
    const PlRange ranges[] = { { 0, 100 }, { 200, 300 } };
    PlBlock blocks[] = { { 40, 0 }, { 40, 40 }, { 60, 200 }, { 60, PL_NOWHERE } };

    g_assert_true(pl_pack(ranges, G_N_ELEMENTS(ranges), blocks, G_N_ELEMENTS(blocks)));
    assert_fit(ranges, G_N_ELEMENTS(ranges), blocks, G_N_ELEMENTS(blocks));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pack/takes-a-hole", test_takes_a_hole);
    g_test_add_func("/pack/uses-every-byte", test_uses_every_byte);
    g_test_add_func("/pack/between-ranges", test_between_ranges);
    return g_test_run();
}
