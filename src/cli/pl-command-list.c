#include "cli/pl-command.h"

#include <glib/gi18n.h>

#define POINTER_WIDTH 9
#define TYPE_WIDTH 13
#define COUNT_WIDTH 9

/* Returns: (transfer full): the names of the levels that use the area, each once */
static GStrv list_levels(const PlGame *game, const GArray *places, PlId area)
{
    GPtrArray *names = g_ptr_array_new();

    for (guint i = 0; i < places->len; i++) {
        const PlPlace *place = &g_array_index(places, PlPlace, i);
        if (place->area != area || place->role == PL_PLACE_UNUSED)
            continue;

        g_autofree char *name = pl_place_get_level_name(game, place);
        if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
            g_ptr_array_add(names, g_steal_pointer(&name));
    }
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}

static void report_count(GString *text, JsonObject *entry, const char *member, guint count)
{
    json_object_set_int_member(entry, member, count);
    g_string_append_printf(text, "%-*u", COUNT_WIDTH, count);
}

static void report_area(GString *text, JsonObject *entry, const PlGame *game, const PlArea *area)
{
    g_autoptr(PlStream) objects = pl_object_stream_encode(area, pl_game_get_catalogue(game));
    g_autoptr(PlStream) enemies = pl_enemy_stream_encode(area, pl_game_get_catalogue(game));
    const char *type = pl_area_type_name(area->type)->id;
    guint object_bytes = g_bytes_get_size(objects->bytes);
    guint enemy_bytes = g_bytes_get_size(enemies->bytes);

    pl_report_set_pointer(entry, pl_game_get_pointer(game, area->id));
    json_object_set_string_member(entry, "type", type);
    pl_report_append_cell(text, json_object_get_string_member(entry, "pointer"), POINTER_WIDTH);
    pl_report_append_cell(text, type, TYPE_WIDTH);
    report_count(text, entry, "columns", pl_object_stream_count_columns(objects));
    report_count(text, entry, "objects", area->objects->len);
    report_count(text, entry, "enemies", area->enemies->len);
    report_count(text, entry, "bytes", object_bytes + enemy_bytes);
    json_object_set_int_member(entry, "object_bytes", object_bytes);
    json_object_set_int_member(entry, "enemy_bytes", enemy_bytes);
}

static void report_levels(GString *text, JsonObject *entry, GStrv levels)
{
    JsonArray *array = pl_report_add_array(entry, "levels");
    g_autofree char *joined = g_strjoinv(" ", levels);

    for (guint i = 0; levels[i] != NULL; i++)
        json_array_add_string_element(array, levels[i]);
    g_string_append_printf(text, "%s\n", levels[0] != NULL ? joined : _("unused"));
}

static void append_headings(GString *text)
{
    pl_report_append_cell(text, _("Pointer"), POINTER_WIDTH);
    pl_report_append_cell(text, _("Type"), TYPE_WIDTH);
    pl_report_append_cell(text, _("Columns"), COUNT_WIDTH);
    pl_report_append_cell(text, _("Objects"), COUNT_WIDTH);
    pl_report_append_cell(text, _("Enemies"), COUNT_WIDTH);
    pl_report_append_cell(text, _("Bytes"), COUNT_WIDTH);
    g_string_append_printf(text, "%s\n", _("Levels"));
}

static gboolean run(PlInvocation *invocation, GError **error)
{
    g_autoptr(PlGame) game = pl_invocation_load_game(invocation, invocation->arguments[0], error);
    if (game == NULL)
        return FALSE;

    g_autoptr(GArray) places = pl_game_list_places(game);
    JsonArray *areas = pl_report_add_array(invocation->report, "areas");
    append_headings(invocation->text);
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *area = pl_game_get_area_at(game, i);
        g_auto(GStrv) levels = list_levels(game, places, area->id);
        JsonObject *entry = pl_report_append_object(areas);

        report_area(invocation->text, entry, game, area);
        report_levels(invocation->text, entry, levels);
    }
    return TRUE;
}

const PlCommand pl_cli_list = {
    .name = "list",
    .usage = N_("ROM"),
    .summary = N_("List the areas, with their sizes and the levels that use them"),
    .min_arguments = 1,
    .max_arguments = 1,
    .flags = PL_COMMAND_REPORTS,
    .run = run,
};
