#include "rom/pl-byte-set.h"
#include "support/test-support.h"

#define SIZE 200
#define LONGEST_RUN 12

static void test_like_an_array(void)
{
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(PlByteSet) set = pl_byte_set_new();
    guint8 has[SIZE + LONGEST_RUN] = { 0 };

    for (guint round = 0; round < 60; round++) {
        gssize offset = g_rand_int_range(rand, -1, SIZE);
        gsize size = g_rand_int_range(rand, 0, LONGEST_RUN);

        pl_byte_set_add(set, offset, size);
        if (offset >= 0)
            memset(has + offset, TRUE, size);
        for (gsize at = 0; at < sizeof has; at++)
            g_assert_cmpint(pl_byte_set_has(set, at), ==, has[at]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/byte-set/like-an-array", test_like_an_array);
    return g_test_run();
}
