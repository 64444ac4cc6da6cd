/* pl-demo-manifest.h: the key files that list the demo's art and worlds, and the tool's errors.
 *
 * A value is words with spaces between them. A number is decimal, or hex after a `$`.
 */
#pragma once

#include <glib.h>

/** Sets @error to %G_KEY_FILE_ERROR_INVALID_VALUE. Returns: %FALSE */
gboolean pl_demo_fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/** Returns: (transfer full) (nullable): the manifest @name in @directory */
GKeyFile *pl_demo_manifest_load(const char *directory, const char *name, GError **error);

/** Takes in one entry of a manifest. */
typedef gboolean (*PlDemoEntryFunc)(const char *key, const char *value, gpointer data,
                                    GError **error);

/** Calls @func for each entry of @group in order, and stops at the first that fails. */
gboolean pl_demo_manifest_foreach(GKeyFile *manifest, const char *group, PlDemoEntryFunc func,
                                  gpointer data, GError **error);

/** Calls @func for one entry, which must be there. */
gboolean pl_demo_manifest_visit(GKeyFile *manifest, const char *group, const char *key,
                                PlDemoEntryFunc func, gpointer data, GError **error);

/** Returns: (transfer full): the words of @text */
GStrv pl_demo_split_words(const char *text);

gboolean pl_demo_parse_number(const char *word, int min, int max, int *number, GError **error);

/** Reads exactly one number, not negative, into each of @numbers, which end with %NULL. */
gboolean pl_demo_parse_numbers(const char *text, int *const *numbers, GError **error);

/** Appends any number of bytes to @bytes. */
gboolean pl_demo_parse_bytes(const char *text, GByteArray *bytes, GError **error);
