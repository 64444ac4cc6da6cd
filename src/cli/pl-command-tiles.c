#include "cli/pl-command.h"

#include <glib/gi18n.h>

static char *columns_option, *builder_option;

static const GOptionEntry options[] = {
    { "columns", 0, 0, G_OPTION_ARG_STRING, &columns_option,
      N_("How many columns; by default, to a page past the last object"), "N" },
    { "builder", 0, 0, G_OPTION_ARG_STRING, &builder_option,
      N_("Use Plumbline’s own builder, or run the ROM’s code"), "native|cartridge" },
    G_OPTION_ENTRY_NULL,
};

static gboolean parse_builder(PlBuilder *builder, GError **error)
{
    for (*builder = PL_BUILDER_NATIVE; *builder <= PL_BUILDER_CARTRIDGE; (*builder)++) {
        if (g_str_equal(builder_option, pl_builder_get_id(*builder)))
            return TRUE;
    }
    return pl_usage_error(error, _("--builder is “%s”, but must be native or cartridge."),
                          builder_option);
}

static void report(PlInvocation *invocation, const PlScene *scene)
{
    g_autofree char *text = pl_grid_to_text(scene->grid);

    g_string_append(invocation->text, text);
    json_object_set_string_member(invocation->report, "builder", pl_builder_get_id(scene->builder));

    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
    JsonArray *columns = pl_report_add_array(invocation->report, "columns");
    for (guint i = 0; lines[i] != NULL; i++)
        json_array_add_string_element(columns, lines[i]);
}

static gboolean run(PlInvocation *invocation, GError **error)
{
    PlBuilder builder = PL_BUILDER_AUTOMATIC;
    guint n_columns = 0;

    if (!pl_parse_number("--columns", columns_option, 1, PL_COMMAND_MAX_COLUMNS, &n_columns,
                         error) ||
        (builder_option != NULL && !parse_builder(&builder, error)))
        return FALSE;

    g_autoptr(PlGame) game = pl_invocation_load_game(invocation, invocation->arguments[0], error);
    if (game == NULL)
        return FALSE;

    g_autoptr(PlScene) scene = pl_invocation_build_scene(invocation, game, invocation->arguments[1],
                                                         builder, n_columns, error);
    if (scene == NULL)
        return FALSE;
    report(invocation, scene);
    return TRUE;
}

const PlCommand pl_cli_tiles = {
    .name = "tiles",
    .usage = N_("ROM AREA"),
    .summary = N_("Print an area’s metatiles in hex, a line for each column"),
    .min_arguments = 2,
    .max_arguments = 2,
    .flags = PL_COMMAND_REPORTS | PL_COMMAND_HAS_CONTEXT,
    .options = options,
    .run = run,
};
