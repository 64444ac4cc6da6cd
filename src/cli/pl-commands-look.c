/* The commands for a hack's own look: its settings. */
#include "cli/pl-command.h"

#include <glib/gi18n.h>

#include "edit/look/pl-making-room.h"
#include "game/art/pl-colour-keys.h"

/* get */

/* A key names all below it too: "colour.sky" has "colour.sky.water". */
static gboolean is_below(const PlSetting *setting, const char *key)
{
    return key == NULL || (g_str_has_prefix(setting->key, key) &&
                           (setting->key[strlen(key)] == '.' || g_str_has_suffix(key, ".")));
}

static void report_setting(JsonArray *list, const PlSetting *setting)
{
    JsonObject *entry = pl_report_append_object(list);

    json_object_set_string_member(entry, "key", setting->key);
    json_object_set_string_member(entry, "label", setting->label);
    json_object_set_string_member(entry, "value", setting->value);
    if (setting->value == NULL)
        json_object_set_string_member(entry, "reason", setting->reason);
}

static gboolean get_one(PlInvocation *invocation, const char *key, GError **error)
{
    g_autofree char *value = pl_game_get(invocation->game, key, error);

    if (value != NULL)
        g_string_append_printf(invocation->text, "%s\n", value);
    return value != NULL;
}

gboolean pl_cli_get(PlInvocation *invocation, GError **error)
{
    const char *typed = invocation->arguments[1];
    g_autofree char *key = typed != NULL ? pl_setting_clean_key(typed) : NULL;
    g_autoptr(GArray) settings = pl_game_list_settings(invocation->game);
    const PlSetting *exact = key != NULL ? pl_settings_find(settings, key) : NULL;
    JsonArray *list = pl_report_add_array(invocation->report, "settings");

    invocation->is_data = TRUE;
    for (guint i = 0; i < settings->len && exact == NULL; i++) {
        const PlSetting *setting = &g_array_index(settings, PlSetting, i);

        if (!is_below(setting, key) || (setting->is_vacant && key == NULL))
            continue;
        report_setting(list, setting);
        if (setting->value != NULL)
            g_string_append_printf(invocation->text, "%s=%s\n", setting->key, setting->value);
        else
            g_string_append_printf(invocation->text, "# %s: %s\n", setting->key, setting->reason);
    }
    if (exact != NULL)
        report_setting(list, exact);
    return (exact == NULL && json_array_get_length(list) > 0) || get_one(invocation, key, error);
}

/* set */

/* Arguments come as bytes, since any of them may name a file. */
static char *decode(const char *argument, GError **error)
{
    if (g_utf8_validate(argument, -1, NULL))
        return g_strdup(argument);
    return g_locale_to_utf8(argument, -1, NULL, NULL, error);
}

gboolean pl_cli_add_assignment(GArray *assignments, const char *argument, GError **error)
{
    g_autofree char *text = decode(argument, error);
    g_auto(GStrv) halves = text != NULL ? g_strsplit(text, "=", 2) : NULL;

    if (halves == NULL)
        return FALSE;
    if (g_strv_length(halves) < 2)
        return pl_usage_error(error,
                              _("“%s” must be KEY=VALUE, such as lives=5. Put a value with "
                                "spaces in quotes."),
                              text);
    pl_assignments_add(assignments, pl_setting_clean_key(halves[0]), g_strdup(halves[1]));
    return TRUE;
}

gboolean pl_cli_set(PlInvocation *invocation, GError **error)
{
    g_autoptr(GArray) assignments = pl_assignments_new();
    g_autoptr(GString) notes = g_string_new(NULL);

    for (GStrv argument = invocation->arguments + 1; *argument != NULL; argument++) {
        if (!pl_cli_add_assignment(assignments, *argument, error) ||
            !pl_colour_check_typed(invocation->game,
                                   &g_array_index(assignments, PlAssignment, assignments->len - 1),
                                   error))
            return FALSE;
    }
    if (!pl_game_assign_making_room(invocation->game, (const PlAssignment *)assignments->data,
                                    assignments->len, notes, error))
        return FALSE;
    if (notes->len > 0)
        pl_report_note("%s", g_strchomp(notes->str));

    /* What the game can do is not always what was asked, so say what it has now. */
    g_autoptr(GArray) settings = pl_game_list_settings(invocation->game);
    JsonArray *list = pl_report_add_array(invocation->report, "settings");
    invocation->is_data = TRUE;
    for (guint i = 0; i < assignments->len; i++) {
        const PlSetting *setting =
            pl_settings_find(settings, g_array_index(assignments, PlAssignment, i).key);

        report_setting(list, setting);
        g_string_append_printf(invocation->text, "%s=%s\n", setting->key, setting->value);
    }
    return pl_invocation_add_game_output(invocation, invocation->game, error);
}
