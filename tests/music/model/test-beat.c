/* The beat that some notes suggest. */
#include "music/model/pl-beat.h"

#include "music/model/test-steps.h"

static void assert_beat(const char *melody, const char *bass, guint beat)
{
    g_autoptr(PlTune) tune = test_make_tune(melody, NULL, bass);

    g_assert_cmpuint(pl_tune_guess_beat(tune), ==, beat);
    g_assert_cmpuint(pl_pattern_guess_beat(pl_tune_get_pattern(tune, 0)), ==, beat);
}

static void test_plain(void)
{
    assert_beat("24 12 12 24 24 12 12 12 12 48", NULL, 24);
    assert_beat("36 9 9 18 27 9 36", "36 36 36 36", 36);
    assert_beat("30 8 7 15 23 7 30", "30 30 30 30", 30);
    assert_beat("5 -5 5 -5 10 -10 5 -15 10 10", NULL, 20);
}

static void test_triple_time(void)
{
    assert_beat("12 12 12 36 18 18 36", "36 36 36 36", 36);
    assert_beat("54 54 54 18 18 18 54 54 36 18 54",
                "18 18 18 18 18 18 18 18 18 18 18 18 18 18 18 18 18 18 18 18 18 18 18 18", 18);
}

static void test_silence(void)
{
    assert_beat("", NULL, 24);
    assert_beat("-80", NULL, 20);
    assert_beat("-128 -128", "stop", 32);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/beat/plain", test_plain);
    g_test_add_func("/beat/triple-time", test_triple_time);
    g_test_add_func("/beat/silence", test_silence);
    return g_test_run();
}
