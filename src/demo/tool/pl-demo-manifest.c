#include "demo/tool/pl-demo-manifest.h"

gboolean pl_demo_fail(GError **error, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(G_KEY_FILE_ERROR, G_KEY_FILE_ERROR_INVALID_VALUE,
                                                format, arguments));
    va_end(arguments);
    return FALSE;
}

GKeyFile *pl_demo_manifest_load(const char *directory, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(directory, name, NULL);
    g_autoptr(GKeyFile) manifest = g_key_file_new();

    if (!g_key_file_load_from_file(manifest, path, G_KEY_FILE_NONE, error))
        return NULL;
    return g_steal_pointer(&manifest);
}

gboolean pl_demo_manifest_visit(GKeyFile *manifest, const char *group, const char *key,
                                PlDemoEntryFunc func, gpointer data, GError **error)
{
    g_autofree char *value = g_key_file_get_value(manifest, group, key, error);

    if (value != NULL && func(key, value, data, error))
        return TRUE;
    g_prefix_error(error, "[%s] %s: ", group, key);
    return FALSE;
}

gboolean pl_demo_manifest_foreach(GKeyFile *manifest, const char *group, PlDemoEntryFunc func,
                                  gpointer data, GError **error)
{
    g_auto(GStrv) keys = g_key_file_get_keys(manifest, group, NULL, error);

    for (guint i = 0; keys != NULL && keys[i] != NULL; i++) {
        if (!pl_demo_manifest_visit(manifest, group, keys[i], func, data, error))
            return FALSE;
    }
    return keys != NULL;
}

GStrv pl_demo_split_words(const char *text)
{
    g_autofree char *copy = g_strdup(text);

    return g_regex_split_simple("\\s+", g_strstrip(copy), 0, 0);
}

gboolean pl_demo_parse_number(const char *word, int min, int max, int *number, GError **error)
{
    gboolean hex = word[0] == '$';
    gint64 value;

    if (!g_ascii_string_to_signed(hex ? word + 1 : word, hex ? 16 : 10, min, max, &value, error))
        return FALSE;
    *number = (int)value;
    return TRUE;
}

gboolean pl_demo_parse_numbers(const char *text, int *const *numbers, GError **error)
{
    g_auto(GStrv) words = pl_demo_split_words(text);
    guint count = 0;

    while (numbers[count] != NULL)
        count++;
    if (g_strv_length(words) != count)
        return pl_demo_fail(error, "needs %u numbers, not %u", count, g_strv_length(words));
    for (guint i = 0; i < count; i++) {
        if (!pl_demo_parse_number(words[i], 0, G_MAXINT16, numbers[i], error))
            return FALSE;
    }
    return TRUE;
}

gboolean pl_demo_parse_bytes(const char *text, GByteArray *bytes, GError **error)
{
    g_auto(GStrv) words = pl_demo_split_words(text);

    for (guint i = 0; words[i] != NULL; i++) {
        int number;

        if (!pl_demo_parse_number(words[i], 0, G_MAXUINT8, &number, error))
            return FALSE;
        g_byte_array_append(bytes, &(guint8){ number }, 1);
    }
    return TRUE;
}
