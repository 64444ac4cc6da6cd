#include "game/io/pl-gain.h"

#include <glib/gi18n.h>

#include "game/disk/pl-converted-rom.h"
#include "game/io/pl-expand.h"

PlAbilities pl_game_get_promise(const PlGame *game)
{
    PlOrigin *origin = pl_game_get_origin(game);

    if (pl_game_is_expanded(game))
        return pl_game_get_layout(game)->abilities;
    if (pl_rom_is_disk(pl_game_get_rom(game)))
        return pl_game_foresee_conversion(game);
    if (g_once_init_enter(&origin->promise)) {
        g_autoptr(PlGame) roomy = pl_game_expand_room(pl_game_get_original(game), NULL);

        g_once_init_leave(&origin->promise,
                          1 + (roomy != NULL ? pl_game_get_layout(roomy)->abilities : 0));
    }
    return origin->promise - 1;
}

gboolean pl_game_needs_expand_for(const PlGame *game, PlAbilities abilities)
{
    return !pl_game_is_able(game, abilities) && (abilities & ~pl_game_get_promise(game)) == 0;
}

const char *pl_game_explain_inability(const PlGame *game, PlAbilities abilities)
{
    if (pl_game_is_able(game, abilities))
        return NULL;
    if (pl_game_needs_expand_for(game, abilities))
        return _("This needs Expand.");
    return pl_game_is_expanded(game) || pl_game_can_expand(game)
               ? _("Expand cannot add this to the code that this ROM has.")
               : _("This needs Expand, and this ROM cannot be expanded.");
}

gboolean pl_game_gain(PlGame *game, PlAbilities abilities, GError **error)
{
    const char *inability = pl_game_explain_inability(game, abilities);

    if (inability != NULL) {
        g_set_error_literal(error, PL_GAME_ERROR, PL_GAME_ERROR_UNSUPPORTED, inability);
        return FALSE;
    }
    if (abilities == 0 || pl_game_get_layout(game)->is_lifted)
        return TRUE;

    g_autoptr(PlGame) lifted = pl_game_expand(game, error);
    if (lifted == NULL)
        return FALSE;
    pl_game_swap(game, lifted);
    return TRUE;
}
