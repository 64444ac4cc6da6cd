/* Usage: bench-launch PROBE EMPTY-WINDOW PLUMBLINE
 *
 * The time from launch to the first picture, and the memory in use after it, beside those of an
 * empty libadwaita window. The programs take turns, and the medians are reported.
 */
#include <gio/gio.h>
#include <stdlib.h>

#define N_ROUNDS 15
#define KIB_PER_MB (1e6 / 1024)

typedef enum {
    WALL,
    CPU,
    MEMORY,
    N_FIGURES,
} Figure;

typedef struct {
    const char *name, *awaited_type;
    const char *program, *file;
    double figures[N_FIGURES][N_ROUNDS];
} Subject;

static void launch(Subject *subject, const char *probe, guint round)
{
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE);
    g_autofree char *output = NULL;
    g_autoptr(GError) error = NULL;

    g_subprocess_launcher_setenv(launcher, "LD_PRELOAD", probe, TRUE);
    g_subprocess_launcher_setenv(launcher, "PL_PROBE_TYPE", subject->awaited_type, TRUE);

    gint64 start = g_get_monotonic_time();
    g_autoptr(GSubprocess) process =
        g_subprocess_launcher_spawn(launcher, &error, subject->program, subject->file, NULL);
    g_assert_no_error(error);
    g_assert_true(g_subprocess_communicate_utf8(process, NULL, NULL, &output, NULL, NULL));
    g_assert_true(g_subprocess_get_successful(process));

    char *rest = output;
    subject->figures[WALL][round] = (g_ascii_strtod(rest, &rest) - (double)start) / 1e3;
    subject->figures[CPU][round] = g_ascii_strtod(rest, &rest) / 1e3;
    subject->figures[MEMORY][round] = g_ascii_strtod(rest, &rest) / KIB_PER_MB;
}

static int compare_figures(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double get_median(Subject *subject, Figure figure)
{
    qsort(subject->figures[figure], N_ROUNDS, sizeof(double), compare_figures);
    return subject->figures[figure][N_ROUNDS / 2];
}

static void report(Subject *subject, Subject *empty)
{
    g_print("%-14s first picture after %3.0f ms (%.2f times), %3.0f ms of CPU (%.2f times), "
            "%3.0f MB (%+.0f)\n",
            subject->name, get_median(subject, WALL),
            get_median(subject, WALL) / get_median(empty, WALL), get_median(subject, CPU),
            get_median(subject, CPU) / get_median(empty, CPU), get_median(subject, MEMORY),
            get_median(subject, MEMORY) - get_median(empty, MEMORY));
}

int main(int argc, char **argv)
{
    g_assert_cmpint(argc, ==, 4);

    g_autofree char *probe = g_canonicalize_filename(argv[1], NULL);
    Subject subjects[] = {
        { "Empty window", "AdwHeaderBar", argv[2] },
        { "Demo", "PlCanvas", argv[3] },
        { "SMB_ROM", "PlCanvas", argv[3], g_getenv("SMB_ROM") },
    };
    guint n_subjects = G_N_ELEMENTS(subjects) - (g_getenv("SMB_ROM") == NULL);

    for (guint round = 0; round < N_ROUNDS; round++)
        for (guint i = 0; i < n_subjects; i++)
            launch(&subjects[i], probe, round);
    for (guint i = 0; i < n_subjects; i++)
        report(&subjects[i], &subjects[0]);
    return EXIT_SUCCESS;
}
