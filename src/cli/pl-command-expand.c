#include "cli/pl-command.h"

#include <glib/gi18n.h>

#include "game/io/pl-expand.h"

static gboolean run(PlInvocation *invocation, GError **error)
{
    g_autoptr(PlGame) game = pl_invocation_load_game(invocation, invocation->arguments[0], error);
    g_autoptr(PlGame) expanded = game != NULL ? pl_game_expand(game, error) : NULL;

    if (expanded == NULL)
        return FALSE;
    if (pl_game_is_expanded(game))
        pl_report_note(_("This ROM is expanded already."));
    return pl_invocation_add_game_output(invocation, expanded, pl_game_get_rom(game), error);
}

const PlCommand pl_cli_expand = {
    .name = "expand",
    .usage = N_("ROM -o ROM"),
    .summary = N_("Make room for every area at full size"),
    .min_arguments = 1,
    .max_arguments = 1,
    .flags = PL_COMMAND_NEEDS_OUTPUT,
    .run = run,
};
