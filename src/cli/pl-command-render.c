#include "cli/pl-command.h"

#include <glib/gi18n.h>

#include "game/io/pl-glitch.h"
#include "game/model/pl-exchange.h"
#include "render/pl-png.h"

static char *scale_option;
static gboolean all_option, no_enemies_option;

static const GOptionEntry options[] = {
    { "scale", 0, 0, G_OPTION_ARG_STRING, &scale_option, N_("Enlarge each pixel this many times"),
      "N" },
    { "no-enemies", 0, 0, G_OPTION_ARG_NONE, &no_enemies_option, N_("Leave the enemies out") },
    { "all", 0, 0, G_OPTION_ARG_NONE, &all_option,
      N_("Draw every area, into the folder that -o names") },
    G_OPTION_ENTRY_NULL,
};

static GBytes *render(PlInvocation *invocation, const PlGame *game, const PlPlace *place,
                      GError **error)
{
    g_autoptr(PlArea) area = pl_place_get_area(game, place, error);
    PlContext context;
    guint scale = 1;

    if (area == NULL ||
        !pl_invocation_get_context(invocation, game, area, place, &context, error) ||
        !pl_parse_number("--scale", scale_option, 1, PL_PNG_MAX_SCALE, &scale, error))
        return NULL;
    return pl_png_from_area(game, area, place, &context,
                            no_enemies_option ? PL_RENDER_FIXTURES : PL_RENDER_ALL, (int)scale);
}

static gboolean render_all(PlInvocation *invocation, const PlGame *game, GError **error)
{
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        PlPlace place = pl_game_get_first_place(game, pl_game_get_area_at(game, i)->id);
        g_autofree char *stem = pl_place_get_file_stem(game, &place);
        g_autofree char *name = g_strconcat(stem, ".png", NULL);
        GBytes *png = render(invocation, game, &place, error);

        if (png == NULL)
            return FALSE;
        pl_invocation_add_folder_output(invocation, name, png);
    }
    return TRUE;
}

static gboolean run(PlInvocation *invocation, GError **error)
{
    const char *name = invocation->arguments[1];

    if (all_option == (name != NULL))
        return pl_usage_error(error, _("Give either an area or --all."));

    g_autoptr(PlGame) game = pl_invocation_load_game(invocation, invocation->arguments[0], error);
    if (game == NULL)
        return FALSE;
    if (all_option)
        return render_all(invocation, game, error);

    PlPlace place;
    GBytes *png = pl_game_parse_place(game, name, &place, error)
                      ? render(invocation, game, &place, error)
                      : NULL;
    if (png != NULL)
        pl_invocation_add_output(invocation, invocation->output, png);
    return png != NULL;
}

const PlCommand pl_cli_render = {
    .name = "render",
    .usage = N_("ROM AREA -o PNG | ROM --all -o DIR"),
    .summary = N_("Draw an area as the game does, into a PNG file"),
    .min_arguments = 1,
    .max_arguments = 2,
    .flags = PL_COMMAND_NEEDS_OUTPUT | PL_COMMAND_HAS_CONTEXT,
    .options = options,
    .run = run,
};
