#include "edit/commands/pl-route-commands.h"

#include <glib/gi18n.h>

#include "edit/commands/pl-selection.h"
#include "edit/commands/pl-world-commands.h"
#include "game/io/pl-gain.h"
#include "game/model/pl-mazes.h"
#include "game/model/pl-routes.h"
#include "game/starts/pl-arrival.h"
#include "game/starts/pl-new-room.h"
#include "level/model/pl-links.h"

/* A failure on an earlier page would take the screen left of the area's start. */
#define FIRST_NEW_PAGE (PL_LOOP_PAGES + 1)

#define GATE_COLUMNS 2

/* Exits */

const PlObject *pl_exit_get_selected(PlDocument *document)
{
    const PlArea *area = pl_document_get_area(document);
    PlThing thing = pl_selection_get_single(document);

    if (thing.sort != PL_SORT_OBJECT || !pl_area_can_lead_away(area, &thing.object) ||
        !pl_area_can_be_door(area, &thing.object))
        return NULL;
    return pl_area_find_object(area, thing.object.id);
}

const PlEnemy *pl_exit_get_link(PlDocument *document, const PlObject *exit_object)
{
    const PlGame *game = pl_document_get_game(document);
    const PlArea *area = pl_document_get_area(document);
    guint world = pl_document_get_place(document)->world;

    return pl_game_warps_at(game, area, exit_object, world)
               ? NULL
               : pl_game_find_exit_link(game, area, exit_object, world);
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

static guint choose_worlds(PlDocument *document, gboolean all_worlds)
{
    const PlPlace *place = pl_document_get_place(document);

    return 1U << place->world |
           (all_worlds ? pl_game_get_area_worlds(pl_document_get_game(document), place->area) : 0);
}

static void tell_crowded(PlWorkspace *workspace)
{
    const PlGame *game = pl_document_get_game(pl_workspace_get_document(workspace));

    pl_workspace_notice(
        workspace, pl_game_needs_expand_for(game, PL_ABILITY_OWN_LINKS)
                       ? _("Pipes and vines less than a screen apart may lead to the same place. "
                           "After Expand, link them again and each keeps its own.")
                       : _("Pipes and vines less than a screen apart may lead to the same place"));
}

void pl_exit_link(PlWorkspace *workspace, PlId target, guint page, gboolean all_worlds)
{
    PlDocument *document = pl_workspace_get_document(workspace);
    const PlObject *exit_object = pl_exit_get_selected(document);

    if (exit_object == NULL || !pl_document_can_edit(document))
        return;

    const PlPlace *place = pl_document_get_place(document);
    const PlGame *game = pl_document_get_game(document);
    guint worlds = choose_worlds(document, all_worlds);
    PlLink link = { .page = page };

    g_return_if_fail(pl_game_get_area(game, target)->series ==
                     pl_document_get_area(document)->series);
    pl_game_aim_link(game, &link, pl_game_get_pointer(game, target));

    PlGame *edited = pl_document_begin_edit(document, _("Link"));
    gboolean is_clear = pl_game_link_exit(edited, pl_game_edit_area(edited, place->area),
                                          exit_object, worlds, link);

    pl_game_carry_mazes(edited, game);
    pl_document_commit(document);
    if (!is_clear)
        tell_crowded(workspace);
}

static void tell_way_back(PlWorkspace *workspace)
{
    PlDocument *document = pl_workspace_get_document(workspace);
    const PlArea *room = pl_document_get_area(document);
    const PlLink *link = &pl_area_find_any_link(room, PL_ENDLESS)->link;
    int column = pl_arrival_get_column(link->page, room->header.style == PL_STYLE_CLOUD);
    g_autofree char *name = pl_game_describe_area(pl_document_get_game(document), link->target);
    g_autofree char *text =
        g_strdup_printf(_("The way out of this room leads to column %d of %s"), column, name);

    pl_workspace_notice(workspace, text);
}

gboolean pl_exit_link_new_room(PlWorkspace *workspace, PlRoomKind kind, gboolean all_worlds,
                               GError **error)
{
    PlDocument *document = pl_workspace_get_document(workspace);
    PlThing thing = pl_selection_get_single(document);

    if (thing.sort != PL_SORT_OBJECT || !pl_document_can_edit(document) ||
        !pl_area_can_be_door(pl_document_get_area(document), &thing.object)) {
        g_set_error_literal(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID,
                            _("A room needs a way in. Select a pipe or a Brick with Vine, "
                              "and choose New Room again."));
        return FALSE;
    }

    guint worlds = choose_worlds(document, all_worlds);
    PlGame *game = pl_document_begin_edit(document, _("New Room"));
    PlDoor door = pl_game_open_door(game, pl_document_get_place(document)->area, thing.id, worlds);
    gboolean is_clear = FALSE;
    PlId room = pl_game_add_room(game, kind, &door, &is_clear, error);

    if (room == PL_NO_ID) {
        pl_document_cancel(document);
        return FALSE;
    }
    pl_document_commit(document);
    pl_command_show_area(document, room);
    (is_clear ? tell_way_back : tell_crowded)(workspace);
    return TRUE;
}

void pl_exit_set_own_link(PlDocument *document, gboolean is_own)
{
    const PlGame *game = pl_document_get_game(document);
    const PlObject *exit_object = pl_exit_get_selected(document);
    const PlEnemy *link = exit_object != NULL ? pl_exit_get_link(document, exit_object) : NULL;

    if (link == NULL || !link->link.is_own == !is_own || !pl_document_can_edit(document) ||
        !pl_game_is_able(game, PL_ABILITY_OWN_LINKS))
        return;

    PlArea *area = pl_document_begin_area_edit(document, _("Link"));
    if (is_own)
        pl_area_link_alone(area, exit_object, link->link.world, link->link);
    else
        pl_area_remove(area, link->id);
    pl_document_commit(document);
}

PlWarpZone pl_exit_get_warp_zone(PlDocument *document)
{
    return pl_game_find_warp_zone(pl_document_get_game(document), pl_document_get_place(document));
}

void pl_exit_set_warp(PlDocument *document, guint pipe, guint8 world)
{
    PlWarpZone zone = pl_exit_get_warp_zone(document);

    if (!pl_document_can_edit(document) || pipe >= zone.n_pipes)
        return;
    pl_game_edit_worlds(pl_document_begin_edit(document, _("Change Warp")))
        ->warps[zone.first + pipe] = world;
    pl_document_commit_merging(document);
}

/* Plants */

gboolean pl_pipes_get_plant(PlDocument *document, PlPlant *plant)
{
    const GArray *ids = pl_document_get_selection(document);

    for (guint i = ids->len; i-- > 0;) {
        PlThing thing = pl_thing_find_nth(pl_document_get_area(document), ids, i);

        if (thing.sort != PL_SORT_OBJECT || !pl_object_kind_has_plant(thing.object.kind))
            return FALSE;
        *plant = thing.object.plant;
    }
    return ids->len > 0;
}

void pl_pipes_set_plant(PlDocument *document, PlPlant plant)
{
    const GArray *ids = pl_document_get_selection(document);
    PlAbilities needs = plant != PL_PLANT_USUAL ? PL_ABILITY_PLANTS : 0;
    PlPlant old = PL_PLANT_USUAL;

    if (!pl_document_can_edit(document) || !pl_pipes_get_plant(document, &old) ||
        !pl_game_is_able(pl_document_get_game(document), needs))
        return;

    PlArea *area = pl_document_begin_area_edit(document, _("Change Plant"));
    for (guint i = 0; i < ids->len; i++)
        pl_area_find_object(area, g_array_index(ids, PlId, i))->plant = plant;
    pl_document_commit(document);
}

/* Maze checks */

gboolean pl_maze_check_is_shown(PlDocument *document, const PlLoop *loop)
{
    const PlPlace *place = pl_document_get_place(document);

    return place->role == PL_PLACE_UNUSED ||
           pl_maze_has_check_in(pl_document_get_game(document), loop, place->world);
}

int pl_maze_check_get_row(const PlLoop *loop)
{
    return pl_loop_can_be_passed(loop) ? loop->height / PL_LOOP_ROW_HEIGHT : PL_ROWS;
}

PlRect pl_maze_check_get_gate(const PlLoop *loop)
{
    int row = pl_maze_check_get_row(loop);

    return (PlRect){ pl_loop_get_column(loop) - 1, row < PL_ROWS ? MAX(row - 1, 0) : 0,
                     GATE_COLUMNS, 1 };
}

PlId pl_maze_check_find(PlDocument *document, int column, int row)
{
    const PlArea *area = pl_document_get_area(document);

    for (guint i = 0; i < area->loops->len; i++) {
        const PlLoop *loop = pl_area_loop(area, i);
        PlRect gate = pl_maze_check_get_gate(loop);

        if (pl_maze_check_is_shown(document, loop) && pl_rect_contains(&gate, column, row))
            return loop->id;
    }
    return PL_NO_ID;
}

char *pl_maze_check_describe_failure(PlDocument *document, const PlLoop *loop)
{
    const PlGame *game = pl_document_get_game(document);
    const PlArea *area = pl_document_get_area(document);
    const PlLoop *last =
        pl_maze_find_check(game, area, loop->world, loop->restart_page + PL_LOOP_PAGES);

    if (!pl_maze_has_whole_group(game, area, loop))
        return g_strdup_printf(_("It takes %u checks together to send the player back here."),
                               pl_maze_count_group(game, area, loop));
    if (last != NULL && last != loop)
        return g_strdup_printf(_("A failure shows at the check in column %d."),
                               pl_loop_get_column(last));
    return g_strdup_printf(
        _("A player who fails runs on to column %d, and is then back in column %d."),
        (loop->restart_page + PL_LOOP_PAGES) * PL_PAGE_COLUMNS - 1,
        loop->restart_page * PL_PAGE_COLUMNS);
}

/* Returns: the first page from @page, going by @step, that is free for the check @id */
static int find_free_page(PlDocument *document, PlId id, int page, int step)
{
    for (;; page += step) {
        const PlLoop *occupant =
            pl_maze_find_check(pl_document_get_game(document), pl_document_get_area(document),
                               pl_document_get_place(document)->world, page);

        if (occupant == NULL || occupant->id == id)
            return page;
    }
}

gboolean pl_maze_check_can_add(PlDocument *document)
{
    const PlPlace *place = pl_document_get_place(document);
    PlMazeKeys keys = pl_game_get_traits(pl_document_get_game(document), place->world).mazes;

    if (pl_game_is_able(pl_document_get_game(document), PL_ABILITY_MAZES))
        return TRUE;
    return keys != PL_MAZES_NONE && (keys != PL_MAZES_BY_LEVEL || place->role != PL_PLACE_ROOM);
}

void pl_maze_check_add(PlWorkspace *workspace, int column, int row)
{
    int page = find_free_page(pl_workspace_get_document(workspace), PL_NO_ID,
                              MAX(pl_loop_find_page(column), FIRST_NEW_PAGE), 1);

    if (page < PL_MAX_PAGES)
        pl_maze_check_set(workspace, PL_NO_ID, page, row);
}

PlId pl_maze_check_move(PlDocument *document, PlGame *game, PlId id, int page, int row)
{
    const PlPlace *place = pl_document_get_place(document);
    const PlLoop *loop = pl_area_find_loop(pl_game_get_area(game, place->area), id);

    return pl_maze_set_check(game, place->area, id, loop != NULL ? loop->world : place->world,
                             MAX(page, 0),
                             row < PL_ROWS ? MAX(row, 0) * PL_LOOP_ROW_HEIGHT : PL_LOOP_NEVER);
}

void pl_maze_check_set(PlWorkspace *workspace, PlId id, guint page, int row)
{
    PlDocument *document = pl_workspace_get_document(workspace);

    if (!pl_document_can_edit(document))
        return;

    const PlLoop *loop = pl_area_find_loop(pl_document_get_area(document), id);
    int free_page = loop == NULL
                        ? (int)page
                        : find_free_page(document, id, (int)page, page < loop->page ? -1 : 1);
    PlGame *game =
        pl_document_begin_edit(document, loop == NULL ? _("Add Maze Check") : _("Move Maze Check"));

    id = pl_maze_check_move(document, game, id, free_page, row);
    pl_document_commit(document);
    pl_workspace_reveal(workspace,
                        pl_loop_get_column(pl_area_find_loop(pl_document_get_area(document), id)));
}

void pl_maze_check_toggle_join(PlDocument *document, PlId id)
{
    if (!pl_document_can_edit(document))
        return;
    pl_maze_toggle_join(pl_document_begin_edit(document, _("Change How Checks Count")),
                        pl_document_get_place(document)->area, id);
    pl_document_commit(document);
}

void pl_maze_check_remove(PlDocument *document, PlId id)
{
    if (!pl_document_can_edit(document))
        return;
    pl_maze_remove_check(pl_document_begin_edit(document, _("Remove Maze Check")),
                         pl_document_get_place(document)->area, id);
    pl_document_commit(document);
}
