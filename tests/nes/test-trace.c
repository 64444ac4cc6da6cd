/* Following a program without running it. */
#include "nes/pl-trace.h"
#include "support/test-support.h"

#define START 0x8000

static PlTrace *follow(const char *hex)
{
    g_autoptr(GBytes) code = test_bytes_from_hex(hex);
    PlTrace *trace = g_new0(PlTrace, 1);

    memcpy(trace->memory + START, g_bytes_get_data(code, NULL), g_bytes_get_size(code));
    memset(trace->is_program + START, TRUE, g_bytes_get_size(code));
    pl_trace_follow(trace, START);
    return trace;
}

static void test_faults(void)
{
    static const struct {
        const char *hex;
        guint n_faults;
    } cases[] = {
        { "ea 60 02", 0 },        /* data after the end */
        { "ea 02", 1 },           /* and within the code */
        { "d001 60 02", 1 },      /* where a branch leads */
        { "200480 60 02", 1 },    /* or a call */
        { "d001 a960 60", 1 },    /* into an operand */
        { "d001 2ca901 60", 0 },  /* that of a BIT */
        { "a901 d001 02 60", 0 }, /* branches that are always taken */
        { "38 b001 02 60", 0 },
        { "f003 d001 02 60", 0 },
        { "a900 d001 02 60", 1 },                  /* and one that is not */
        { "20f8e1 0202", 0 },                      /* arguments for the BIOS */
        { "200980 0780 0880 60 60 0aa868 60", 0 }, /* a table of routines */
        { "200980 0780 0880 60 02 0aa868 60", 1 },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree PlTrace *trace = follow(cases[i].hex);

        g_test_message("%s", cases[i].hex);
        g_assert_cmpuint(pl_trace_count_faults(trace), ==, cases[i].n_faults);
    }
}

static void test_comparison(void)
{
    g_autofree PlTrace *old = follow("a901 ea 60 02");
    g_autofree PlTrace *other_data = follow("a901 ea 60 03");
    g_autofree PlTrace *runs_on = follow("a501 ea ea 02");
    g_autofree PlTrace *other_constant = follow("a902 ea 60 02");

    g_assert_cmpuint(pl_trace_count_new(other_data, old), ==, 0);
    g_assert_cmpuint(pl_trace_count_new(other_constant, old), ==, 0);
    g_assert_cmpuint(pl_trace_count_new(runs_on, old), ==, 2);
    g_assert_cmpuint(pl_trace_count_faults_in_old_bytes(runs_on, old), ==, 1);
    g_assert_cmpuint(pl_trace_count_faults_in_old_bytes(runs_on, other_data), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/nes/trace/faults", test_faults);
    g_test_add_func("/nes/trace/comparison", test_comparison);
    return g_test_run();
}
