#include "edit/pl-ways.h"

#include <glib/gi18n.h>

#include "edit/pl-commands.h"
#include "edit/pl-outline.h"
#include "edit/pl-world-commands.h"
#include "game/pl-mazes.h"
#include "game/pl-routes.h"
#include "game/pl-worlds.h"
#include "level/pl-links.h"

const PlObject *pl_ways_get_selected(PlDocument *document)
{
    const PlArea *area = pl_document_get_area(document);
    PlThing thing = pl_selection_get_single(document);

    if (thing.sort != PL_SORT_OBJECT || !pl_area_is_way_out(area, &thing.object))
        return NULL;
    return pl_area_find_object(area, thing.object.id);
}

const PlEnemy *pl_ways_get_link(PlDocument *document, const PlObject *way_out)
{
    return pl_game_find_link(pl_document_get_game(document), pl_document_get_area(document),
                             way_out->column, pl_document_get_place(document)->world);
}

char *pl_ways_describe_link(const PlGame *game, const PlEnemy *link)
{
    if (link == NULL)
        return g_strdup(_("No link"));

    g_autofree char *name = pl_outline_name_pointer(game, pl_link_get_pointer(&link->link));
    return g_strdup_printf(_("%s, page %u"), name, link->link.page);
}

gboolean pl_ways_follow(PlWorkspace *workspace, const PlObject *way_out)
{
    PlDocument *document = pl_workspace_get_document(workspace);
    const PlEnemy *enemy = pl_ways_get_link(document, way_out);

    if (enemy == NULL || enemy->link.target == PL_NO_ID || pl_document_is_editing(document))
        return FALSE;

    PlLink link = enemy->link;
    pl_command_show_area(document, link.target);
    pl_workspace_reveal(workspace, link.page * PL_PAGE_COLUMNS + PL_PAGE_COLUMNS / 2);
    return TRUE;
}

void pl_ways_link(PlWorkspace *workspace, PlId target, guint page, gboolean all_worlds)
{
    PlDocument *document = pl_workspace_get_document(workspace);
    const PlObject *way_out = pl_ways_get_selected(document);

    if (way_out == NULL || !pl_command_can_edit(document))
        return;

    const PlPlace *place = pl_document_get_place(document);
    const PlGame *game = pl_document_get_game(document);
    guint worlds =
        1U << place->world | (all_worlds ? pl_game_get_area_worlds(game, place->area) : 0);
    PlLink link = { .page = page };
    int column = way_out->column;

    g_return_if_fail(pl_game_get_area(game, target)->series ==
                     pl_document_get_area(document)->series);
    pl_game_aim_link(game, &link, pl_game_get_pointer(game, target));

    PlGame *edited = pl_document_begin_edit(document, _("Link"));
    gboolean is_clear =
        pl_game_link(edited, pl_game_edit_area(edited, place->area), column, worlds, link);

    pl_document_commit(document);
    if (!is_clear)
        pl_workspace_notice(
            workspace, _("Pipes and vines less than a screen apart may lead to the same place"));
}

PlWarpZone pl_ways_get_warp_zone(PlDocument *document)
{
    return pl_game_find_warp_zone(pl_document_get_game(document), pl_document_get_place(document));
}

void pl_ways_set_warp(PlDocument *document, guint pipe, guint8 world)
{
    PlWarpZone zone = pl_ways_get_warp_zone(document);

    if (!pl_command_can_edit(document) || pipe >= zone.n_pipes)
        return;
    pl_game_edit_worlds(pl_document_begin_edit(document, _("Change Warp")))
        ->warps[zone.first + pipe] = world;
    pl_document_commit_merging(document);
}

int pl_ways_get_halfway(PlDocument *document)
{
    const PlGame *game = pl_document_get_game(document);
    const PlPlace *place = pl_document_get_place(document);

    if (place->role != PL_PLACE_LEVEL || pl_game_count_halfways(game) == 0)
        return -1;
    return (int)pl_game_get_halfway(game, place->world, place->level);
}

void pl_ways_set_halfway(PlDocument *document, guint page)
{
    const PlPlace *place = pl_document_get_place(document);

    if (!pl_command_can_edit(document) || pl_ways_get_halfway(document) < 0)
        return;

    PlGame *game = pl_document_begin_edit(document, _("Move Halfway Point"));
    pl_game_set_halfway(game, place->world, place->level, MIN(page, pl_game_get_max_halfway(game)));
    pl_document_commit_merging(document);
}

int pl_ways_get_check_row(const PlLoop *loop)
{
    return MIN(loop->height / PL_LOOP_ROW_HEIGHT, PL_ROWS);
}

guint8 pl_ways_get_check_height(int row)
{
    return row < PL_ROWS ? MAX(row, 0) * PL_LOOP_ROW_HEIGHT : PL_LOOP_NEVER;
}

static gboolean has_check(const PlArea *area, guint world, guint page)
{
    for (guint i = 0; i < area->loops->len; i++) {
        if (pl_area_loop(area, i)->world == world && pl_area_loop(area, i)->page == page)
            return TRUE;
    }
    return FALSE;
}

void pl_ways_add_check(PlDocument *document, int column, int row)
{
    guint page =
        MAX((column + PL_LOOP_LEAD_COLUMNS + PL_PAGE_COLUMNS / 2) / PL_PAGE_COLUMNS, PL_LOOP_PAGES);

    while (has_check(pl_document_get_area(document), pl_document_get_place(document)->world, page))
        page++;
    if (page < PL_MAX_PAGES)
        pl_ways_set_check(document, PL_NO_ID, page, row);
}

void pl_ways_set_check(PlDocument *document, PlId id, guint page, int row)
{
    const PlPlace *place = pl_document_get_place(document);

    if (!pl_command_can_edit(document))
        return;
    pl_maze_set_check(pl_document_begin_edit(document, id == PL_NO_ID ? _("Add Maze Check")
                                                                      : _("Move Maze Check")),
                      place->area, id, place->world, page, pl_ways_get_check_height(row));
    if (id == PL_NO_ID)
        pl_document_commit(document);
    else
        pl_document_commit_merging(document);
}

void pl_ways_remove_check(PlDocument *document, PlId id)
{
    if (!pl_command_can_edit(document))
        return;
    pl_maze_remove_check(pl_document_begin_edit(document, _("Remove Maze Check")),
                         pl_document_get_place(document)->area, id);
    pl_document_commit(document);
}
