/* The lengths of a tune once time runs low. */
#include "music/model/pl-hurry.h"

#include "music/model/test-steps.h"

static void hurry(PlTune *tune, const PlKit *kit)
{
    pl_patterns_hurry((PlPattern *const *)tune->patterns->pdata, tune->patterns->len, kit);
}

static void test_drift(void)
{
    g_autoptr(PlPattern) pattern = test_make_pattern("20/15 20/15", "10/8 10/8 10/8 10/8", NULL);

    g_assert_cmpfloat_with_epsilon(pl_pattern_measure_drift(pattern), 1.5, 0.01);
}

static void test_ready_row(void)
{
    PlKit kit = test_make_kit(0);
    g_autoptr(PlTune) tune = test_make_tune("6 6 12 24", NULL, "48 stop");

    hurry(tune, &kit);
    test_assert_steps(tune, PL_VOICE_MELODY, PL_SPEED_HURRIED, "4 4 8 16");
    test_assert_steps(tune, PL_VOICE_BASS, PL_SPEED_HURRIED, "32 stop");
}

static void test_ready_row_apart(void)
{
    PlKit kit = test_make_kit(0);
    g_autoptr(PlTune) tune = test_make_tune("6 6 6 6 6 6 6 6", NULL, "24 24");

    kit.ready_rows[0].items[0].frames[PL_SPEED_HURRIED] = 5;
    hurry(tune, &kit);
    g_assert_cmpfloat(pl_pattern_measure_drift(pl_tune_get_pattern(tune, 0)), <, 0.01);
}

static void test_new_rule(void)
{
    static const char *const voices[][2] = {
        { "7 7 7 7 7 7 7 7 7 7 7 7 7 7 7 7", "9 10 9 9 10 9 9 10 9 28" },
        { "8 7 8 7 8 7 8 7 8 7 8 7 8 7 8 7", "15 15 10 10 10 23 7 30" },
        { "7 6 7 7 6 7 7 6 7 7 6 7 7 6 7 7 6 7", "10 10 20 30 10 40" },
    };
    PlKit kit = test_make_kit(0);

    for (guint i = 0; i < G_N_ELEMENTS(voices); i++) {
        g_autoptr(PlTune) tune = test_make_tune(voices[i][0], NULL, voices[i][1]);

        hurry(tune, &kit);
        g_assert_cmpfloat(pl_pattern_measure_drift(pl_tune_get_pattern(tune, 0)), <=, 1.5);
        g_assert_cmpfloat_with_epsilon((double)pl_tune_find_start(tune, 1, PL_SPEED_HURRIED) /
                                           pl_tune_find_start(tune, 1, PL_SPEED_USUAL),
                                       0.72, 0.09);
    }
}

static void test_one_speed(void)
{
    PlKit kit = test_make_kit(0);
    g_autoptr(PlTune) tune = test_make_tune("6/4 12/8 7/1", NULL, NULL);

    kit.hurries = FALSE;
    hurry(tune, &kit);
    test_assert_steps(tune, PL_VOICE_MELODY, PL_SPEED_HURRIED, "6 12 7");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/hurry/drift", test_drift);
    g_test_add_func("/hurry/ready-row", test_ready_row);
    g_test_add_func("/hurry/ready-row-apart", test_ready_row_apart);
    g_test_add_func("/hurry/new-rule", test_new_rule);
    g_test_add_func("/hurry/one-speed", test_one_speed);
    return g_test_run();
}
