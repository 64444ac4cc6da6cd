#include "cli/pl-command.h"

#include <glib/gi18n.h>

#include "game/io/pl-glitch.h"
#include "game/model/pl-exchange.h"

static gboolean replace_area(PlInvocation *invocation, PlGame *game, GError **error)
{
    const char *name = invocation->arguments[1];
    PlPlace place;

    if (!pl_game_parse_place(game, name, &place, error))
        return FALSE;
    if (place.area == PL_NO_ID) {
        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_NO_SUCH_AREA,
                    _("%s is a glitch and not a real area, so nothing can be stored in it."), name);
        return FALSE;
    }

    g_autoptr(GFile) file = pl_invocation_add_input(invocation, invocation->arguments[2]);
    g_autoptr(PlArea) area = pl_game_read_area(game, place.area, file, error);
    if (area == NULL)
        return FALSE;

    g_autofree char *caveats = pl_game_import_area(game, &place, area);
    if (caveats != NULL)
        pl_report_note("%s", caveats);
    return TRUE;
}

static gboolean run(PlInvocation *invocation, GError **error)
{
    g_autoptr(PlGame) game = pl_invocation_load_game(invocation, invocation->arguments[0], error);

    return game != NULL && replace_area(invocation, game, error) &&
           pl_invocation_add_game_output(invocation, game, pl_game_get_rom(game), error);
}

const PlCommand pl_cli_import = {
    .name = "import",
    .usage = N_("ROM AREA FILE -o ROM"),
    .summary = N_("Replace an area with the one in a JSON or GreatEd file"),
    .min_arguments = 3,
    .max_arguments = 3,
    .flags = PL_COMMAND_NEEDS_OUTPUT,
    .run = run,
};
