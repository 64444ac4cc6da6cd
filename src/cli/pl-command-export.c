#include "cli/pl-command.h"

#include <glib/gi18n.h>

#include "game/io/pl-glitch.h"
#include "game/model/pl-exchange.h"

static gboolean run(PlInvocation *invocation, GError **error)
{
    g_autoptr(PlGame) game = pl_invocation_load_game(invocation, invocation->arguments[0], error);
    PlPlace place;

    if (game == NULL || !pl_game_parse_place(game, invocation->arguments[1], &place, error))
        return FALSE;

    g_autoptr(PlArea) area = pl_place_get_area(game, &place, error);
    g_autoptr(GBytes) contents =
        area != NULL ? pl_game_export_area(game, area, invocation->output, error) : NULL;
    if (contents == NULL)
        return FALSE;

    if (invocation->output != NULL)
        pl_invocation_add_output(invocation, invocation->output, g_steal_pointer(&contents));
    else
        g_string_append_len(invocation->text, g_bytes_get_data(contents, NULL),
                            (gssize)g_bytes_get_size(contents));
    return TRUE;
}

const PlCommand pl_cli_export = {
    .name = "export",
    .usage = N_("ROM AREA [-o FILE]"),
    .summary = N_("Write an area as JSON, or for GreatEd if FILE ends in .bin"),
    .min_arguments = 2,
    .max_arguments = 2,
    .flags = PL_COMMAND_MAY_OUTPUT,
    .run = run,
};
