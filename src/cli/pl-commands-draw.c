/* The commands that draw an area, in the context that the options give. */
#include "cli/pl-command.h"

#include <glib/gi18n.h>

#include "game/build/pl-explain.h"
#include "game/io/pl-glitch.h"
#include "game/model/pl-exchange.h"
#include "render/pl-png.h"

/* The game counts pages in a byte. */
#define MAX_COLUMNS ((G_MAXUINT8 + 1) * PL_PAGE_COLUMNS)

/* Opens the game. Returns: (transfer full): the scene of the area that the second argument names */
static PlScene *build_scene(PlInvocation *self, PlBuilder builder, guint n_columns, GError **error)
{
    PlPlace place;
    PlContext context;

    if (!pl_invocation_open_game(self, error))
        return NULL;

    g_autoptr(PlArea) area = pl_invocation_find_area(self, self->arguments[1], &place, error);
    if (area == NULL || !pl_invocation_get_context(self, area, &place, &context, error))
        return NULL;
    return pl_scene_new(self->game, area, &context, builder, n_columns);
}

/* tiles */

static char *columns_option, *builder_option;

const GOptionEntry pl_cli_tiles_options[] = {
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

gboolean pl_cli_tiles(PlInvocation *invocation, GError **error)
{
    PlBuilder builder = PL_BUILDER_AUTOMATIC;
    guint n_columns = 0;

    if (!pl_parse_number("--columns", columns_option, 1, MAX_COLUMNS, &n_columns, error) ||
        (builder_option != NULL && !parse_builder(&builder, error)))
        return FALSE;

    g_autoptr(PlScene) scene = build_scene(invocation, builder, n_columns, error);
    if (scene == NULL)
        return FALSE;

    g_autofree char *text = pl_grid_to_text(scene->grid);
    g_string_append(invocation->text, text);
    json_object_set_string_member(invocation->report, "builder", pl_builder_get_id(scene->builder));

    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
    JsonArray *columns = pl_report_add_array(invocation->report, "columns");
    for (guint i = 0; lines[i] != NULL; i++)
        json_array_add_string_element(columns, lines[i]);
    return TRUE;
}

/* render */

static char *scale_option;
static gboolean all_option, no_enemies_option;

const GOptionEntry pl_cli_render_options[] = {
    { "scale", 0, 0, G_OPTION_ARG_STRING, &scale_option, N_("Enlarge each pixel this many times"),
      "N" },
    { "no-enemies", 0, 0, G_OPTION_ARG_NONE, &no_enemies_option, N_("Leave the enemies out") },
    { "all", 0, 0, G_OPTION_ARG_NONE, &all_option,
      N_("Draw every area, into the folder that -o names") },
    G_OPTION_ENTRY_NULL,
};

static GBytes *render(PlInvocation *invocation, const PlPlace *place, GError **error)
{
    const PlGame *game = invocation->game;
    g_autoptr(PlArea) area = pl_place_get_area(game, place, error);
    PlContext context;
    guint scale = 1;

    if (area == NULL || !pl_invocation_get_context(invocation, area, place, &context, error) ||
        !pl_parse_number("--scale", scale_option, 1, PL_PNG_MAX_SCALE, &scale, error))
        return NULL;
    return pl_png_from_area(game, area, place, &context,
                            no_enemies_option ? PL_RENDER_FIXTURES : PL_RENDER_ALL, (int)scale);
}

static gboolean render_all(PlInvocation *invocation, GError **error)
{
    const PlGame *game = invocation->game;

    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        PlPlace place = pl_game_get_first_place(game, pl_game_get_area_at(game, i)->id);
        g_autofree char *stem = pl_place_get_file_stem(game, &place);
        g_autofree char *name = g_strconcat(stem, ".png", NULL);
        GBytes *png = render(invocation, &place, error);

        if (png == NULL)
            return FALSE;
        pl_invocation_add_folder_output(invocation, name, png);
    }
    return TRUE;
}

gboolean pl_cli_render(PlInvocation *invocation, GError **error)
{
    const char *name = invocation->arguments[1];

    if (all_option == (name != NULL))
        return pl_usage_error(error, _("Give either an area or --all."));
    if (!pl_invocation_open_game(invocation, error))
        return FALSE;
    if (all_option)
        return render_all(invocation, error);

    PlPlace place;
    GBytes *png = pl_game_parse_place(invocation->game, name, &place, error)
                      ? render(invocation, &place, error)
                      : NULL;
    if (png != NULL)
        pl_invocation_add_output(invocation, invocation->output, png);
    return png != NULL;
}

/* explain */

static void report_imprint(JsonObject *report, const PlImprint *imprint)
{
    json_object_set_string_member(report, "tile", pl_metatile_info(imprint->kind)->name.id);
    json_object_set_int_member(report, "metatile", imprint->metatile);
    json_object_set_string_member(report, "source", imprint->source);
    if (imprint->object == NULL)
        return;

    JsonObject *object = json_object_new();
    json_object_set_int_member(object, "column", imprint->object->column);
    json_object_set_int_member(object, "row", imprint->object->row);
    json_object_set_int_member(object, "length", imprint->object->length);
    json_object_set_object_member(report, "object", object);
}

gboolean pl_cli_explain(PlInvocation *invocation, GError **error)
{
    GStrv arguments = invocation->arguments;
    guint column = 0, row = 0;

    if (!pl_parse_number(_("COLUMN"), arguments[2], 0, MAX_COLUMNS - 1, &column, error) ||
        !pl_parse_number(_("ROW"), arguments[3], 0, PL_ROWS - 1, &row, error))
        return FALSE;

    g_autoptr(PlScene) scene = build_scene(invocation, PL_BUILDER_AUTOMATIC, column + 1, error);
    if (scene == NULL)
        return FALSE;

    PlExplanation explanation =
        pl_scene_explain(scene, pl_game_get_catalogue(invocation->game), (int)column, (int)row);
    g_autofree char *reason = pl_explanation_get_reason(&explanation);
    g_autofree char *origin = pl_explanation_get_origin(&explanation);
    JsonObject *covered = json_object_new();

    report_imprint(invocation->report, &explanation.top);
    json_object_set_string_member(invocation->report, "rule", pl_rule_name(explanation.rule)->id);
    json_object_set_string_member(invocation->report, "reason", reason);
    report_imprint(covered, &explanation.covered);
    json_object_set_object_member(invocation->report, "covered", covered);

    g_string_append_printf(invocation->text, "%s\n", reason);
    if (origin != NULL)
        g_string_append_printf(invocation->text, "%s\n", origin);
    return TRUE;
}
