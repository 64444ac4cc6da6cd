#include "game/io/pl-tune-room.h"

#include <glib/gi18n.h>

#include "game/io/pl-gain.h"
#include "level/model/pl-language.h"

const char *pl_game_suggest_tune_room(const PlGame *game)
{
    return pl_game_needs_expand_for(game, PL_ABILITY_MORE_TUNES)
               ? _("Expand gives the tunes far more room, and adds eight long ones.")
               : NULL;
}

static gboolean put_after_gain(PlGame *game, const PlTune *const tunes[PL_N_TUNES], GError **error)
{
    g_autoptr(PlGame) lifted = pl_game_copy(game);

    if (!pl_game_gain(lifted, PL_ABILITY_MORE_TUNES, error) ||
        !pl_game_set_tunes(lifted, tunes, error))
        return FALSE;
    pl_game_swap(game, lifted);
    return TRUE;
}

gboolean pl_game_put_tunes(PlGame *game, const PlTune *const tunes[PL_N_TUNES], GError **error)
{
    g_autoptr(GError) cause = NULL;

    if (pl_game_set_tunes(game, tunes, &cause))
        return TRUE;
    if (g_error_matches(cause, PL_MUSIC_ERROR, PL_MUSIC_ERROR_LACKING) ||
        (pl_game_is_able(game, PL_ABILITY_MORE_TUNES) && !pl_game_get_layout(game)->is_lifted))
        return put_after_gain(game, tunes, error);

    g_autoptr(GString) text = g_string_new(cause->message);
    if (g_error_matches(cause, PL_MUSIC_ERROR, PL_MUSIC_ERROR_NO_ROOM) &&
        pl_game_suggest_tune_room(game) != NULL)
        pl_phrase_add_sentence(text, pl_game_suggest_tune_room(game));
    g_set_error_literal(error, cause->domain, cause->code, text->str);
    return FALSE;
}

gboolean pl_game_put_tune(PlGame *game, PlTuneId id, const PlTune *tune, GError **error)
{
    const PlTune *tunes[PL_N_TUNES] = { 0 };

    tunes[id] = tune;
    return pl_game_put_tunes(game, tunes, error);
}
