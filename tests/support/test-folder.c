#include "support/test-folder.h"

#include "support/test-support.h"

const char *test_folder(void)
{
    g_assert_cmpint(g_mkdir_with_parents(g_get_home_dir(), 0700), ==, 0);
    return g_get_home_dir();
}

GFile *test_file(const char *name)
{
    return g_file_new_build_filename(test_folder(), name, NULL);
}

GFile *test_put(const char *name, GBytes *contents)
{
    GFile *file = test_file(name);
    gssize size = (gssize)g_bytes_get_size(contents);

    g_assert_true(g_file_set_contents(
        g_file_peek_path(file), size > 0 ? g_bytes_get_data(contents, NULL) : "", size, NULL));
    return file;
}

GBytes *test_get(const char *name)
{
    g_autoptr(GFile) file = test_file(name);

    return test_read_file(g_file_peek_path(file));
}

gboolean test_exists(const char *name)
{
    g_autoptr(GFile) file = test_file(name);

    return g_file_query_exists(file, NULL);
}
