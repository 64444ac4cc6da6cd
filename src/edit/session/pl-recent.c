#include "edit/session/pl-recent.h"

#include "rom/pl-file.h"

#define RECENT_KEY "recent-files"
#define SAVED_KEY "saved-files"
#define MAX_RECENT 10
#define MAX_SAVED 200

/* Takes @file out of a list of URIs and, unless @limit is 0, puts it first. */
static void update_list(GSettings *settings, const char *key, GFile *file, guint limit)
{
    g_auto(GStrv) old = g_settings_get_strv(settings, key);
    g_autofree char *uri = g_file_get_uri(file);
    g_autoptr(GPtrArray) uris = g_ptr_array_new();

    if (limit > 0)
        g_ptr_array_add(uris, uri);
    for (guint i = 0; old[i] != NULL && (limit == 0 || uris->len < limit); i++) {
        if (!g_str_equal(old[i], uri))
            g_ptr_array_add(uris, old[i]);
    }
    g_ptr_array_add(uris, NULL);
    g_settings_set_strv(settings, key, (const char *const *)uris->pdata);
}

void pl_recent_add(GSettings *settings, GFile *file)
{
    update_list(settings, RECENT_KEY, file, MAX_RECENT);
}

void pl_recent_remove(GSettings *settings, GFile *file)
{
    update_list(settings, RECENT_KEY, file, 0);
}

gboolean pl_recent_is_empty(GSettings *settings)
{
    g_auto(GStrv) uris = g_settings_get_strv(settings, RECENT_KEY);

    return uris[0] == NULL;
}

void pl_recent_add_saved(GSettings *settings, GFile *file)
{
    pl_recent_add(settings, file);
    update_list(settings, SAVED_KEY, file, MAX_SAVED);
}

gboolean pl_recent_was_saved(GSettings *settings, GFile *file)
{
    g_auto(GStrv) uris = g_settings_get_strv(settings, SAVED_KEY);
    g_autofree char *uri = g_file_get_uri(file);

    return g_strv_contains((const char *const *)uris, uri);
}

static void fill_menu(GSettings *settings, const char *key, GMenu *menu)
{
    g_auto(GStrv) uris = g_settings_get_strv(settings, key);

    g_menu_remove_all(menu);
    for (guint i = 0; uris[i] != NULL; i++) {
        g_autoptr(GFile) file = g_file_new_for_uri(uris[i]);
        g_autoptr(GFile) folder = g_file_get_parent(file);
        g_autofree char *name = pl_file_get_display_name(file);
        g_autofree char *folder_name = pl_file_get_display_name(folder != NULL ? folder : file);
        g_autoptr(GString) label = g_string_new(NULL);

        g_string_printf(label, "%s — %s", name, folder_name);
        g_string_replace(label, "_", "__", 0); /* or it would mark a mnemonic */

        g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
        g_menu_item_set_action_and_target(item, "win.open-uri", "s", uris[i]);
        g_menu_append_item(menu, item);
    }
}

void pl_recent_bind_menu(GSettings *settings, GMenu *menu)
{
    g_signal_connect_object(settings, "changed::" RECENT_KEY, G_CALLBACK(fill_menu), menu, 0);
    fill_menu(settings, RECENT_KEY, menu);
}
