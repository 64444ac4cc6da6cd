#include "edit/look/pl-look-commands.h"

#include <glib/gi18n.h>

#include "game/art/pl-metatiles.h"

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

static void add_assignment(GArray *assignments, const PlLayout *layout, guint8 metatile,
                           const PlMetatileParts *parts)
{
    PlBehaviour behaviour = pl_layout_get_behaviour(layout, metatile);

    if (behaviour == PL_NO_BEHAVIOUR)
        pl_assignments_add(assignments, pl_metatile_get_key(metatile), pl_metatile_spell(parts));
    else
        pl_assignments_add(assignments, pl_new_metatile_get_key(metatile),
                           pl_new_metatile_spell(parts, behaviour));
}

gboolean pl_look_rebuild_metatile(PlDocument *document, guint8 metatile, guint quarter, guint8 tile,
                                  gboolean with_disguises, GError **error)
{
    const PlLayout *layout = pl_game_get_layout(pl_document_get_game(document));
    PlMetatileParts parts = pl_layout_read_metatile(layout, metatile);
    g_autoptr(GArray) assignments = pl_assignments_new();

    parts.tiles[quarter] = tile;
    for (guint other = 0; other < PL_N_METATILES; other++) {
        if (other == metatile ||
            (with_disguises && pl_metatile_is_disguise(layout, metatile, other)))
            add_assignment(assignments, layout, other, &parts);
    }
    return pl_look_assign(document, _("Rebuild Metatile"), FALSE,
                          (const PlAssignment *)assignments->data, assignments->len, error);
}
