#include "edit/commands/pl-exits.h"

#include <glib/gi18n.h>

#include "edit/commands/pl-commands.h"
#include "edit/commands/pl-world-commands.h"
#include "game/model/pl-mazes.h"
#include "game/model/pl-routes.h"
#include "game/model/pl-worlds.h"
#include "level/model/pl-links.h"

const PlObject *pl_exit_get_selected(PlDocument *document)
{
    const PlArea *area = pl_document_get_area(document);
    PlThing thing = pl_selection_get_single(document);

    if (thing.sort != PL_SORT_OBJECT || !pl_area_is_exit(area, &thing.object))
        return NULL;
    return pl_area_find_object(area, thing.object.id);
}

const PlEnemy *pl_exit_get_link(PlDocument *document, const PlObject *exit_object)
{
    return pl_game_find_link(pl_document_get_game(document), pl_document_get_area(document),
                             exit_object->column, pl_document_get_place(document)->world);
}

gboolean pl_exit_follow(PlWorkspace *workspace, const PlObject *exit_object)
{
    PlDocument *document = pl_workspace_get_document(workspace);
    const PlEnemy *enemy = pl_exit_get_link(document, exit_object);

    if (enemy == NULL || enemy->link.target == PL_NO_ID || pl_document_is_editing(document))
        return FALSE;

    PlLink link = enemy->link;
    pl_command_show_area(document, link.target);
    pl_workspace_reveal(workspace, link.page * PL_PAGE_COLUMNS + PL_PAGE_COLUMNS / 2);
    return TRUE;
}

void pl_exit_link(PlWorkspace *workspace, PlId target, guint page, gboolean all_worlds)
{
    PlDocument *document = pl_workspace_get_document(workspace);
    const PlObject *exit_object = pl_exit_get_selected(document);

    if (exit_object == NULL || !pl_command_can_edit(document))
        return;

    const PlPlace *place = pl_document_get_place(document);
    const PlGame *game = pl_document_get_game(document);
    guint worlds =
        1U << place->world | (all_worlds ? pl_game_get_area_worlds(game, place->area) : 0);
    PlLink link = { .page = page };
    int column = exit_object->column;

    g_return_if_fail(pl_game_get_area(game, target)->series ==
                     pl_document_get_area(document)->series);
    pl_game_aim_link(game, &link, pl_game_get_pointer(game, target));

    PlGame *edited = pl_document_begin_edit(document, _("Link"));
    gboolean is_clear =
        pl_game_link(edited, pl_game_edit_area(edited, place->area), column, worlds, link);

    pl_game_carry_mazes(edited, game);
    pl_document_commit(document);
    if (!is_clear)
        pl_workspace_notice(
            workspace, _("Pipes and vines less than a screen apart may lead to the same place"));
}

PlWarpZone pl_exit_get_warp_zone(PlDocument *document)
{
    return pl_game_find_warp_zone(pl_document_get_game(document), pl_document_get_place(document));
}

void pl_exit_set_warp(PlDocument *document, guint pipe, guint8 world)
{
    PlWarpZone zone = pl_exit_get_warp_zone(document);

    if (!pl_command_can_edit(document) || pipe >= zone.n_pipes)
        return;
    pl_game_edit_worlds(pl_document_begin_edit(document, _("Change Warp")))
        ->warps[zone.first + pipe] = world;
    pl_document_commit_merging(document);
}
