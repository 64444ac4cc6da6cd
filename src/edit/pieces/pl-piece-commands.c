#include "edit/pieces/pl-piece-commands.h"

#include <glib/gi18n.h>

#include "edit/commands/pl-selection.h"
#include "game/io/pl-expand.h"

PlPlacer *pl_placer_new_for_workspace(PlWorkspace *workspace)
{
    PlDocument *document = pl_workspace_get_document(workspace);

    return pl_placer_new(pl_document_get_game(document), pl_document_get_place(document),
                         pl_workspace_get_piece(workspace), pl_workspace_get_checker(workspace));
}

/* Nobody should expand the ROM only to hear that the spot is wrong. */
static void refuse(PlWorkspace *workspace, const PlPlacement *placement)
{
    PlDocument *document = pl_workspace_get_document(workspace);
    const PlGame *game = pl_document_get_game(document);
    g_autoptr(PlGame) expanded = NULL;
    g_autoptr(PlPlacement) roomy = NULL;

    if (pl_refusal_is_for_room(placement->refusal) && pl_game_can_expand(game))
        expanded = pl_game_expand(game, NULL);
    if (expanded != NULL) {
        g_autoptr(PlPlacer) placer =
            pl_placer_new(expanded, pl_document_get_place(document),
                          pl_workspace_get_piece(workspace), pl_workspace_get_checker(workspace));

        roomy = pl_placer_try(placer, placement->column, placement->row);
    }
    pl_workspace_refuse(
        workspace, roomy != NULL && roomy->refusal != NULL ? roomy->refusal : placement->refusal,
        placement->column, placement->row);
}

void pl_command_place_piece(PlWorkspace *workspace, int column, int row)
{
    PlDocument *document = pl_workspace_get_document(workspace);

    if (pl_workspace_get_piece(workspace) == NULL || !pl_document_can_edit(document))
        return;

    g_autoptr(PlPiece) piece = pl_piece_ref(pl_workspace_get_piece(workspace));
    g_autoptr(PlPlacer) placer = pl_placer_new_for_workspace(workspace);
    g_autoptr(PlPlacement) placement = pl_placer_try(placer, column, row);
    if (placement->refusal != NULL) {
        refuse(workspace, placement);
        return;
    }

    gboolean is_stamp = piece->kind == PL_PIECE_STAMP;
    /* Translators: a step to undo; %s is the name of a ready-made piece, such as “Maze”. */
    g_autofree char *label = g_strdup_printf(_("Place %s"), piece->name);

    if (!is_stamp)
        pl_workspace_set_brush(workspace, NULL);
    pl_game_take_states(pl_document_begin_edit(document, is_stamp ? _("Place Stamp") : label),
                        placement->game);
    pl_document_update(document);
    pl_selection_set(document, placement->things);
    pl_document_commit(document);
    if (placement->note != NULL)
        pl_workspace_notice(workspace, placement->note);
}
