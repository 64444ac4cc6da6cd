/* Making up a time from a pattern's lengths. */
#include "music/model/pl-lengths.h"

static const PlLengths lengths = { { { { 4, 3 } }, { { 6, 4 } }, { { 20, 15 } } }, 3 };

static void assert_rests(guint frames, guint first_below, const char *expected)
{
    g_autoptr(GArray) steps = pl_steps_new();
    g_autoptr(GString) text = g_string_new(NULL);

    g_assert_cmpint(pl_steps_add_rests(steps, frames, &lengths, first_below), ==, expected != NULL);
    for (guint i = 0; i < steps->len; i++)
        g_string_append_printf(text, "%u ", pl_steps_get(steps, i)->length.frames[PL_SPEED_USUAL]);
    g_assert_cmpstr(g_strchomp(text->str), ==, expected != NULL ? expected : "");
}

static void test_rests(void)
{
    assert_rests(0, 0, "");
    assert_rests(26, 0, "20 6");
    assert_rests(22, 0, "6 6 6 4");
    assert_rests(26, 18, "6 20");
    assert_rests(20, 2, "20");
    assert_rests(9, 0, NULL);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/lengths/rests", test_rests);
    return g_test_run();
}
