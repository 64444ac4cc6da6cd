#include "config.h"

#include "app/pl-settings.h"

/* In the build folder the schema lies beside the program, and outranks an installed one. */
static GSettingsSchema *find_schema_beside_program(void)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    if (program == NULL)
        return NULL;

    g_autofree char *folder = g_path_get_dirname(program);
    g_autoptr(GSettingsSchemaSource) source =
        g_settings_schema_source_new_from_directory(folder, NULL, FALSE, NULL);
    return source != NULL ? g_settings_schema_source_lookup(source, PL_APP_ID, FALSE) : NULL;
}

GSettings *pl_settings_get(void)
{
    static GSettings *settings;

    if (settings == NULL) {
        g_autoptr(GSettingsSchema) schema = find_schema_beside_program();
        settings =
            schema != NULL ? g_settings_new_full(schema, NULL, NULL) : g_settings_new(PL_APP_ID);
    }
    return settings;
}
