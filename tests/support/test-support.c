#include "support/test-support.h"

#include <gio/gio.h>

#define DEFAULT_SEED 1985

const char *test_outside_path(const char *variable)
{
    const char *path = g_getenv(variable);

    if (path == NULL || *path == '\0') {
        g_test_skip_printf("%s is not set", variable);
        return NULL;
    }
    return path;
}

GBytes *test_smb_rom(void)
{
    const char *path = test_outside_path("SMB_ROM");

    return path != NULL ? test_read_file(path) : NULL;
}

char *test_shared_path(const char *relative_path)
{
    g_autofree char *path =
        g_test_build_filename(G_TEST_DIST, "..", "..", "shared", relative_path, NULL);

    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_test_skip_printf("../shared/%s is not there", relative_path);
        return NULL;
    }
    return g_steal_pointer(&path);
}

GBytes *test_read_file(const char *path)
{
    g_autoptr(GError) error = NULL;
    char *contents = NULL;
    gsize size = 0;

    g_file_get_contents(path, &contents, &size, &error);
    g_assert_no_error(error);
    return g_bytes_new_take(contents, size);
}

GBytes *test_read_gzip(const char *name)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) packed = test_read_file(g_test_get_filename(G_TEST_DIST, name, NULL));
    g_autoptr(GInputStream) source = g_memory_input_stream_new_from_bytes(packed);
    g_autoptr(GZlibDecompressor) gunzip = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP);
    g_autoptr(GInputStream) input = g_converter_input_stream_new(source, G_CONVERTER(gunzip));
    g_autoptr(GOutputStream) output = g_memory_output_stream_new_resizable();

    g_output_stream_splice(output, input, G_OUTPUT_STREAM_SPLICE_CLOSE_TARGET, NULL, &error);
    g_assert_no_error(error);
    return g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(output));
}

GBytes *test_bytes_from_hex(const char *hex)
{
    GByteArray *bytes = g_byte_array_new();

    while (*hex != '\0') {
        if (*hex == ' ') {
            hex++;
            continue;
        }
        g_assert_true(g_ascii_isxdigit(hex[0]) && g_ascii_isxdigit(hex[1]));
        guint8 byte = g_ascii_xdigit_value(hex[0]) * 16 + g_ascii_xdigit_value(hex[1]);
        g_byte_array_append(bytes, &byte, 1);
        hex += 2;
    }
    return g_byte_array_free_to_bytes(bytes);
}

GRand *test_rand_new(void)
{
    const char *seed = g_getenv("PL_TEST_SEED");

    return g_rand_new_with_seed(seed != NULL ? g_ascii_strtoull(seed, NULL, 10) : DEFAULT_SEED);
}

static int compare_figures(gconstpointer a, gconstpointer b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double test_percentile(GArray *figures, guint percent)
{
    guint index = (figures->len - 1) * percent / 100;

    g_array_sort(figures, compare_figures);
    return g_array_index(figures, double, index);
}
