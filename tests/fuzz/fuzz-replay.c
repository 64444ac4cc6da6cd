/* Runs a fuzz target, without a fuzzer, on each file of the folder named on the command line. */
#include "fuzz/fuzz-target.h"
#include "support/test-support.h"

static void replay(gconstpointer path)
{
    g_autoptr(GBytes) input = test_read_file(path);

    g_assert_cmpint(LLVMFuzzerTestOneInput(g_bytes_get_data(input, NULL), g_bytes_get_size(input)),
                    ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_assert_cmpint(argc, ==, 2);

    g_autoptr(GDir) corpus = g_dir_open(argv[1], 0, NULL);
    g_assert_nonnull(corpus);
    for (const char *name; (name = g_dir_read_name(corpus)) != NULL;) {
        g_autofree char *test_path = g_strconcat("/corpus/", name, NULL);
        g_test_add_data_func_full(test_path, g_build_filename(argv[1], name, NULL), replay, g_free);
    }
    return g_test_run();
}
