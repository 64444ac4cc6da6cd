/* pl-file.h: whole files, read under a size limit and written atomically.
 *
 * Every error message names the file.
 */
#pragma once

#include <gio/gio.h>

/**
 * pl_file_read:
 * @limit: in bytes. No more than this is read, even from a pipe or a device.
 *
 * Returns: (transfer full) (nullable): the contents
 */
GBytes *pl_file_read(GFile *file, gsize limit, GError **error);

/** The same, but a longer file is no error: its first @size bytes are returned. */
GBytes *pl_file_read_start(GFile *file, gsize size, GError **error);

/** Replaces or creates @file. Whatever happens, even to the process, it holds either all of its old
 * contents or all of the new. A symbolic link is followed, even to a file that is gone. Permissions
 * are kept, and so are owner and group as far as the system allows. */
gboolean pl_file_write(GFile *file, GBytes *contents, GError **error);

/** The same for a copy of @model, whose permissions it gets. A link at @file is not followed. */
gboolean pl_file_write_like(GFile *file, GBytes *contents, GFile *model, GError **error);

/** Returns: (transfer full) (element-type GFile): @file, and each name that symbolic links lead to
 * from there. The last need not exist. */
GPtrArray *pl_file_follow_links(GFile *file);

/** Returns: (transfer full): the last of those, which is the file that writing replaces */
GFile *pl_file_get_target(GFile *file);

/** Returns: (transfer full): the last name in the file's path, as valid UTF-8 */
char *pl_file_get_display_name(GFile *file);

/** Puts the name of @file before the message of @error, if there is one. */
void pl_file_prefix_error(GFile *file, GError **error);

/** Returns: whether both are one file, also by way of links; they need not exist */
gboolean pl_file_is_same(GFile *a, GFile *b);

/** Returns: whether @file is the same as one of the GFiles in @files */
gboolean pl_file_is_among(GFile *file, GPtrArray *files);

/** Returns: %FALSE, with the reason, if pl_file_write() is sure to fail; it writes nothing */
gboolean pl_file_check_writable(GFile *file, GError **error);

/** Returns: (transfer full): "@stem@extension" in @folder or, if taken, "@stem 2@extension"… */
GFile *pl_file_find_unused(GFile *folder, const char *stem, const char *extension);
