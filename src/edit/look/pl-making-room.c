#include "edit/look/pl-making-room.h"

#include <glib/gi18n.h>

#include "game/io/pl-expand.h"
#include "game/io/pl-gain.h"
#include "game/screens/pl-names.h"

#define MORE_ROOM (PL_ABILITY_METATILES | PL_ABILITY_LONG_TEXT | PL_ABILITY_LARGE_TITLE)

/* Takes @game, which may be %NULL. Returns: (transfer full) (nullable): that game, edited */
static PlGame *try_edit(PlGame *game, PlLookEdit edit, gconstpointer data, GString *notes,
                        GError **error)
{
    g_autoptr(PlGame) edited = game;
    gsize length = notes != NULL ? notes->len : 0;

    if (edited != NULL && edit(edited, data, notes, error))
        return g_steal_pointer(&edited);
    if (notes != NULL)
        g_string_truncate(notes, length);
    return NULL;
}

gboolean pl_game_edit_making_room(PlGame *game, PlLookEdit edit, gconstpointer data, GString *notes,
                                  GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(PlGame) edited = try_edit(pl_game_copy(game), edit, data, notes, &cause);
    gboolean may_gain =
        cause != NULL && g_error_matches(cause, PL_GAME_ERROR, PL_GAME_ERROR_OVER_BUDGET) &&
        !pl_game_get_layout(game)->is_lifted && (pl_game_get_promise(game) & MORE_ROOM) != 0;

    if (may_gain && !pl_game_is_expanded(game)) {
        /* Translators: %s is a sentence that says why an edit does not fit. */
        g_set_error(error, cause->domain, cause->code, _("%s Expand gives more room."),
                    cause->message);
        return FALSE;
    }
    if (may_gain)
        edited = try_edit(pl_game_expand(game, NULL), edit, data, notes, NULL);
    if (edited == NULL) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return FALSE;
    }
    pl_game_swap(game, edited);
    return TRUE;
}

typedef struct {
    const PlAssignment *all;
    guint count;
} Assignments;

static gboolean assign(PlGame *game, gconstpointer data, GString *notes, GError **error)
{
    const Assignments *assignments = data;

    return pl_names_assign(game, assignments->all, assignments->count, notes, error);
}

gboolean pl_game_assign_making_room(PlGame *game, const PlAssignment *assignments,
                                    guint n_assignments, GString *notes, GError **error)
{
    return pl_game_edit_making_room(game, assign, &(Assignments){ assignments, n_assignments },
                                    notes, error);
}
