#include "edit/look/pl-look-commands.h"

#include <glib/gi18n.h>

gboolean pl_look_assign(PlDocument *document, const char *label, gboolean joins,
                        const PlAssignment *assignments, guint n_assignments, GError **error)
{
    if (pl_document_is_editing(document)) {
        g_set_error_literal(error, PL_GAME_ERROR, PL_GAME_ERROR_IN_USE,
                            _("Another edit is under way."));
        return FALSE;
    }
    if (!pl_game_assign(pl_document_begin_edit(document, label), assignments, n_assignments,
                        error)) {
        pl_document_cancel(document);
        return FALSE;
    }
    if (joins)
        pl_document_commit_merging(document);
    else
        pl_document_commit(document);
    return TRUE;
}

gboolean pl_look_set(PlDocument *document, const char *label, gboolean joins, const char *key,
                     const char *value, GError **error)
{
    return pl_look_assign(document, label, joins, &(PlAssignment){ key, value }, 1, error);
}
