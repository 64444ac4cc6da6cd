#include "rom/pl-file.h"

#include "rom/pl-bytes.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

#define CHUNK_SIZE 0x10000
#define NEW_FILE_MODE 0666
#define SAME_OWNER ((uid_t)-1)
/* As many as Linux follows. */
#define MAX_LINKS 40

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

GBytes *pl_file_read_start(GFile *file, gsize size, GError **error)
{
    g_return_val_if_fail(G_IS_FILE(file), NULL);

    g_autoptr(GFileInputStream) stream = g_file_read(file, NULL, error);
    if (stream == NULL)
        return NULL;

    g_autoptr(GByteArray) contents = g_byte_array_new();
    for (gsize count = CHUNK_SIZE; count == CHUNK_SIZE;) {
        gsize done = contents->len;
        g_byte_array_set_size(contents, done + CHUNK_SIZE);
        if (!g_input_stream_read_all(G_INPUT_STREAM(stream), contents->data + done,
                                     MIN(CHUNK_SIZE, size - done), &count, NULL, error)) {
            pl_file_prefix_error(file, error);
            return NULL;
        }
        g_byte_array_set_size(contents, done + count);
    }
    return g_byte_array_free_to_bytes(g_steal_pointer(&contents));
}

GBytes *pl_file_read(GFile *file, gsize limit, GError **error)
{
    g_autoptr(GBytes) contents = pl_file_read_start(file, limit + 1, error);

    if (contents != NULL && !pl_check_size(g_bytes_get_size(contents), limit, error)) {
        pl_file_prefix_error(file, error);
        return NULL;
    }
    return g_steal_pointer(&contents);
}

/* GFile cancels ".." against the name before it, which is wrong if that is a link. */
static GFile *locate(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *real_folder = realpath(folder, NULL);
    g_autofree char *name = g_path_get_basename(path);

    return g_file_new_build_filename(real_folder != NULL ? real_folder : folder, name, NULL);
}

/* Returns: (transfer full) (nullable): what @file names, if it is a symbolic link */
static GFile *follow_link(GFile *file)
{
    const char *path = g_file_peek_path(file);
    g_autofree char *target = path != NULL ? g_file_read_link(path, NULL) : NULL;

    if (target == NULL)
        return NULL;
    if (g_path_is_absolute(target))
        return locate(target);

    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *joined = g_build_filename(folder, target, NULL);
    return locate(joined);
}

GPtrArray *pl_file_follow_links(GFile *file)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_object_unref);

    g_ptr_array_add(names, g_object_ref(file));
    while (names->len <= MAX_LINKS && (file = follow_link(file)) != NULL)
        g_ptr_array_add(names, file);
    return names;
}

GFile *pl_file_get_target(GFile *file)
{
    g_autoptr(GPtrArray) names = pl_file_follow_links(file);

    return g_object_ref(names->pdata[names->len - 1]);
}

gboolean pl_file_is_same(GFile *a, GFile *b)
{
    GStatBuf first, second;

    return g_file_equal(a, b) ||
           (g_file_peek_path(a) != NULL && g_stat(g_file_peek_path(a), &first) == 0 &&
            g_file_peek_path(b) != NULL && g_stat(g_file_peek_path(b), &second) == 0 &&
            first.st_dev == second.st_dev && first.st_ino == second.st_ino);
}

gboolean pl_file_is_among(GFile *file, GPtrArray *files)
{
    return g_ptr_array_find_with_equal_func(files, file, (GEqualFunc)pl_file_is_same, NULL);
}

/* Returns: 0, or the errno that writing would meet */
static int find_obstacle(GFile *file)
{
    const char *path = g_file_peek_path(file);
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
    g_autoptr(GFile) target = pl_file_get_target(file);
    g_autofree char *folder = g_path_get_dirname(g_file_peek_path(target));
    return g_access(folder, W_OK) == 0 ? 0 : errno;
}

gboolean pl_file_check_writable(GFile *file, GError **error)
{
    int code = g_file_peek_path(file) != NULL ? find_obstacle(file) : 0;

    if (code != 0) {
        g_set_error_literal(error, G_FILE_ERROR, g_file_error_from_errno(code), g_strerror(code));
        pl_file_prefix_error(file, error);
    }
    return code == 0;
}

static gconstpointer get_data(GBytes *contents)
{
    return g_bytes_get_size(contents) > 0 ? g_bytes_get_data(contents, NULL) : "";
}

/* A pipe or a device, such as /dev/stdout, must be written to and not replaced. */
static gboolean is_special(GFile *file)
{
    const char *path = g_file_peek_path(file);
    GStatBuf status;

    return path != NULL && g_stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

static gboolean write_special(GFile *file, GBytes *contents, GError **error)
{
    g_autoptr(GFileOutputStream) stream = g_file_append_to(file, G_FILE_CREATE_NONE, NULL, error);

    if (stream != NULL && g_output_stream_write_all(G_OUTPUT_STREAM(stream), get_data(contents),
                                                    g_bytes_get_size(contents), NULL, NULL, error))
        return TRUE;
    pl_file_prefix_error(file, error);
    return FALSE;
}

/* The contents are safe by now, so a file system without owners or permissions is no failure. */
static void copy_permissions(const char *path, const GStatBuf *model)
{
    /* Only root may give a file away, but a member of its group may keep that. */
    if (chown(path, model->st_uid, model->st_gid) != 0 &&
        chown(path, SAME_OWNER, model->st_gid) != 0)
        g_debug("%s: its group is not kept: %s", path, g_strerror(errno));
    g_chmod(path, model->st_mode & ACCESSPERMS);
}

/* g_file_replace() would not do here: it falls back on overwriting the file in place. */
static gboolean replace_local(const char *path, gconstpointer data, gsize size,
                              const char *model_path, GError **error)
{
    const GFileSetContentsFlags flags =
        G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE;
    GStatBuf model;

    if (model_path == NULL || g_stat(model_path, &model) != 0)
        return g_file_set_contents_full(path, data, size, flags, NEW_FILE_MODE, error);

    /* The umask takes from this mode, so the file is never more open than it should be. */
    if (!g_file_set_contents_full(path, data, size, flags, model.st_mode & ACCESSPERMS, error))
        return FALSE;
    copy_permissions(path, &model);
    return TRUE;
}

gboolean pl_file_write_like(GFile *file, GBytes *contents, GFile *model, GError **error)
{
    g_return_val_if_fail(G_IS_FILE(file) && G_IS_FILE(model) && contents != NULL, FALSE);

    const char *path = g_file_peek_path(file);
    gsize size = g_bytes_get_size(contents);
    gboolean written =
        path != NULL ? replace_local(path, get_data(contents), size, g_file_peek_path(model), error)
                     : g_file_replace_contents(file, get_data(contents), size, NULL, FALSE,
                                               G_FILE_CREATE_NONE, NULL, NULL, error);
    if (!written)
        pl_file_prefix_error(file, error);
    return written;
}

gboolean pl_file_write(GFile *file, GBytes *contents, GError **error)
{
    g_return_val_if_fail(G_IS_FILE(file), FALSE);
    g_return_val_if_fail(contents != NULL, FALSE);

    if (!pl_file_check_writable(file, error))
        return FALSE;
    if (is_special(file))
        return write_special(file, contents, error);

    g_autoptr(GFile) target = pl_file_get_target(file);
    return pl_file_write_like(target, contents, target, error);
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
