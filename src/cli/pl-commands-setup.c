/* The commands for what an area of an expanded ROM has of its own, and for the sets of tiles. */
#include "cli/pl-command.h"

#include <glib/gi18n.h>

#include "edit/look/pl-setups.h"
#include "game/art/pl-tiles.h"

static gboolean check_output(const PlInvocation *invocation, gboolean changes, GError **error)
{
    if (changes == (invocation->output != NULL))
        return TRUE;
    return pl_usage_error(error, changes ? _("Say with -o where to write the result.")
                                         : _("Nothing is to be changed, so leave out -o."));
}

/* setup */

static gboolean assign(PlInvocation *invocation, const PlPlace *place, GError **error)
{
    g_autoptr(GArray) assignments = pl_assignments_new();

    for (GStrv argument = invocation->arguments + 2; *argument != NULL; argument++) {
        if (!pl_cli_add_assignment(assignments, *argument, error) ||
            !pl_setup_assign(invocation->game, place,
                             &g_array_index(assignments, PlAssignment, assignments->len - 1),
                             error))
            return FALSE;
    }
    return TRUE;
}

gboolean pl_cli_setup(PlInvocation *invocation, GError **error)
{
    gboolean changes = invocation->arguments[2] != NULL;
    PlPlace place;

    if (!check_output(invocation, changes, error) ||
        !pl_cli_find_real_place(invocation, &place, error) || !assign(invocation, &place, error))
        return FALSE;

    g_autoptr(GArray) settings = pl_setup_list(pl_game_get_area(invocation->game, place.area));
    JsonArray *list = pl_report_add_array(invocation->report, "settings");
    invocation->is_data = TRUE;
    for (guint i = 0; i < settings->len; i++) {
        const PlAssignment *setting = &g_array_index(settings, PlAssignment, i);
        JsonObject *entry = pl_report_append_object(list);

        json_object_set_string_member(entry, "key", setting->key);
        json_object_set_string_member(entry, "value", setting->value);
        g_string_append_printf(invocation->text, "%s=%s\n", setting->key, setting->value);
    }
    return !changes || pl_invocation_add_game_output(invocation, invocation->game, error);
}

/* tile-sets */

static char *copied, *removed;

const GOptionEntry pl_cli_tile_sets_options[] = {
    { "copy", 0, 0, G_OPTION_ARG_STRING, &copied, N_("Make a new set as a copy of set N"), "N" },
    { "remove", 0, 0, G_OPTION_ARG_STRING, &removed,
      N_("Remove set N, and give its areas the game’s own"), "N" },
    { NULL },
};

static gboolean change_sets(PlGame *game, GError **error)
{
    guint model = 1, unwanted = 1;

    if (!pl_parse_number("--copy", copied, 1, PL_N_TILE_SETS, &model, error) ||
        !pl_parse_number("--remove", removed, 2, PL_N_TILE_SETS, &unwanted, error) ||
        !pl_game_check_tile_set(game, model - 1, error) ||
        !pl_game_check_tile_set(game, unwanted - 1, error) ||
        (copied != NULL && pl_game_add_tile_set(game, model - 1, error) == 0))
        return FALSE;
    if (removed != NULL)
        pl_game_remove_tile_set(game, unwanted - 1);
    return TRUE;
}

static void report_set(PlInvocation *invocation, JsonArray *list, guint set)
{
    const PlGame *game = invocation->game;
    JsonObject *entry = pl_report_append_object(list);

    json_object_set_int_member(entry, "number", set + 1);
    g_string_append_printf(invocation->text, "%u:", set + 1);

    JsonArray *areas = pl_report_add_array(entry, "areas");
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *area = pl_game_get_area_at(game, i);
        guint own = area->header.setup.tile_set;
        guint8 pointer = pl_game_get_pointer(game, area->id);

        if ((pl_layout_has_set(pl_game_get_layout(game), own) ? own : 0) != set)
            continue;
        pl_report_set_pointer(pl_report_append_object(areas), pointer);
        g_string_append_printf(invocation->text, " 0x%02x", pointer);
    }
    g_string_append_c(invocation->text, '\n');
}

gboolean pl_cli_tile_sets(PlInvocation *invocation, GError **error)
{
    gboolean changes = copied != NULL || removed != NULL;

    if (!check_output(invocation, changes, error) || !change_sets(invocation->game, error))
        return FALSE;

    JsonArray *list = pl_report_add_array(invocation->report, "tile_sets");
    for (guint set = 0; set < PL_N_TILE_SETS; set++) {
        if (pl_layout_has_set(pl_game_get_layout(invocation->game), set))
            report_set(invocation, list, set);
    }
    return !changes || pl_invocation_add_game_output(invocation, invocation->game, error);
}
