#include "rom/pl-file.h"

#include "rom/pl-rom.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>

#define CHUNK_SIZE 0x10000
#define NEW_FILE_MODE 0666

gboolean pl_file_check_size(gsize size, gsize limit, GError **error)
{
    if (size <= limit)
        return TRUE;

    g_autofree char *text = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
    g_set_error(error, PL_ROM_ERROR, PL_ROM_ERROR_TOO_LARGE,
                _("This file is too large: the limit is %s."), text);
    return FALSE;
}

char *pl_file_get_display_name(GFile *file)
{
    g_autofree char *name = g_file_get_basename(file);

    return g_filename_display_name(name);
}

void pl_file_prefix_error(GFile *file, GError **error)
{
    g_autofree char *name = pl_file_get_display_name(file);

    g_prefix_error(error, "%s: ", name);
}

static GBytes *read_stream(GInputStream *stream, gsize limit, GError **error)
{
    g_autoptr(GByteArray) contents = g_byte_array_new();
    gsize count = CHUNK_SIZE;

    while (count == CHUNK_SIZE) {
        gsize size = contents->len;
        g_byte_array_set_size(contents, size + CHUNK_SIZE);
        if (!g_input_stream_read_all(stream, contents->data + size, CHUNK_SIZE, &count, NULL,
                                     error) ||
            !pl_file_check_size(size + count, limit, error))
            return NULL;
        g_byte_array_set_size(contents, size + count);
    }
    return g_byte_array_free_to_bytes(g_steal_pointer(&contents));
}

GBytes *pl_file_read(GFile *file, gsize limit, GError **error)
{
    g_return_val_if_fail(G_IS_FILE(file), NULL);

    g_autoptr(GFileInputStream) stream = g_file_read(file, NULL, error);
    if (stream == NULL)
        return NULL;

    GBytes *contents = read_stream(G_INPUT_STREAM(stream), limit, error);
    if (contents == NULL)
        pl_file_prefix_error(file, error);
    return contents;
}

gboolean pl_file_is_same(GFile *a, GFile *b)
{
    GStatBuf first, second;

    return g_file_equal(a, b) ||
           (g_file_peek_path(a) != NULL && g_stat(g_file_peek_path(a), &first) == 0 &&
            g_file_peek_path(b) != NULL && g_stat(g_file_peek_path(b), &second) == 0 &&
            first.st_dev == second.st_dev && first.st_ino == second.st_ino);
}

static gboolean fail_with(int code, GError **error)
{
    g_set_error_literal(error, G_FILE_ERROR, g_file_error_from_errno(code), g_strerror(code));
    return FALSE;
}

/* Returns: 0, or the errno that writing would meet */
static int find_obstacle(const char *path)
{
    GStatBuf status;

    if (g_stat(path, &status) == 0) {
        if (S_ISDIR(status.st_mode))
            return EISDIR;
        if (g_access(path, W_OK) != 0)
            return errno;
        if (!S_ISREG(status.st_mode))
            return 0;
    } else if (errno != ENOENT) {
        return errno;
    }

    /* A file is replaced by way of a new one beside it. */
    g_autofree char *target = realpath(path, NULL);
    g_autofree char *folder = g_path_get_dirname(target != NULL ? target : path);
    return g_access(folder, W_OK) == 0 ? 0 : errno;
}

gboolean pl_file_check_writable(GFile *file, GError **error)
{
    int code = g_file_peek_path(file) != NULL ? find_obstacle(g_file_peek_path(file)) : 0;

    if (code != 0) {
        fail_with(code, error);
        pl_file_prefix_error(file, error);
    }
    return code == 0;
}

/* A pipe or a device, such as /dev/stdout, must be written to and not replaced. */
static gboolean write_special(GFile *file, gconstpointer data, gsize size, GError **error)
{
    g_autoptr(GFileOutputStream) stream = g_file_append_to(file, G_FILE_CREATE_NONE, NULL, error);

    return stream != NULL &&
           g_output_stream_write_all(G_OUTPUT_STREAM(stream), data, size, NULL, NULL, error);
}

/* g_file_replace() would not do here: it falls back on overwriting the file in place. */
static gboolean write_local(GFile *file, gconstpointer data, gsize size, GError **error)
{
    const GFileSetContentsFlags flags =
        G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE;
    const char *path = g_file_peek_path(file);
    GStatBuf status;

    if (g_stat(path, &status) != 0)
        return g_file_set_contents_full(path, data, size, flags, NEW_FILE_MODE, error);
    if (!S_ISREG(status.st_mode))
        return write_special(file, data, size, error);

    g_autofree char *target = realpath(path, NULL);
    if (target == NULL)
        return fail_with(errno, error);
    return g_file_set_contents_full(target, data, size, flags, status.st_mode & ACCESSPERMS, error);
}

gboolean pl_file_write(GFile *file, GBytes *contents, GError **error)
{
    g_return_val_if_fail(G_IS_FILE(file), FALSE);
    g_return_val_if_fail(contents != NULL, FALSE);

    if (!pl_file_check_writable(file, error))
        return FALSE;

    gsize size = g_bytes_get_size(contents);
    gconstpointer data = size > 0 ? g_bytes_get_data(contents, NULL) : "";
    gboolean written = g_file_peek_path(file)
                           ? write_local(file, data, size, error)
                           : g_file_replace_contents(file, data, size, NULL, FALSE,
                                                     G_FILE_CREATE_NONE, NULL, NULL, error);
    if (!written)
        pl_file_prefix_error(file, error);
    return written;
}

GFile *pl_file_find_unused(GFile *folder, const char *stem, const char *extension)
{
    for (guint number = 1;; number++) {
        g_autofree char *name = number == 1 ? g_strconcat(stem, extension, NULL)
                                            : g_strdup_printf("%s %u%s", stem, number, extension);
        g_autoptr(GFile) file = g_file_get_child(folder, name);

        if (!g_file_query_exists(file, NULL))
            return g_steal_pointer(&file);
    }
}
