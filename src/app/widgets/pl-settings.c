#include "config.h"

#include "app/widgets/pl-settings.h"

#include "app/widgets/pl-widget.h"

static GSettingsSchema *find_schema_in(const char *folder)
{
    g_autoptr(GSettingsSchemaSource) source =
        g_settings_schema_source_new_from_directory(folder, NULL, FALSE, NULL);

    return source != NULL ? g_settings_schema_source_lookup(source, PL_APP_ID, FALSE) : NULL;
}

/* In the build folder the schema lies beside the program, and outranks an installed one. The
 * prefix that it is installed under need not be one that GLib searches. */
static GSettingsSchema *find_own_schema(void)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = program != NULL ? g_path_get_dirname(program) : NULL;
    GSettingsSchema *schema = folder != NULL ? find_schema_in(folder) : NULL;

    return schema != NULL ? schema : find_schema_in(PL_SCHEMA_DIR);
}

GSettings *pl_settings_get(void)
{
    static GSettings *settings;

    if (settings == NULL) {
        g_autoptr(GSettingsSchema) schema = find_own_schema();
        settings =
            schema != NULL ? g_settings_new_full(schema, NULL, NULL) : g_settings_new(PL_APP_ID);
    }
    return settings;
}

void pl_settings_follow_palette(gpointer listener, GCallback func)
{
    pl_listen(listener, pl_settings_get(), "changed::master-palette", func);
    pl_listen(listener, pl_settings_get(), "changed::palette-file", func);
}
