#include "edit/commands/pl-maze-checks.h"

#include <glib/gi18n.h>

#include "edit/commands/pl-commands.h"
#include "game/model/pl-mazes.h"

/* A failure on an earlier page would take the screen left of the area's start. */
#define FIRST_NEW_PAGE (PL_LOOP_PAGES + 1)

#define GATE_COLUMNS 2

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
    return g_strdup_printf(_("After a failure, page %u comes in the place of page %u."),
                           loop->restart_page, loop->restart_page + PL_LOOP_PAGES);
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

    if (!pl_command_can_edit(document))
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

void pl_maze_check_remove(PlDocument *document, PlId id)
{
    if (!pl_command_can_edit(document))
        return;
    pl_maze_remove_check(pl_document_begin_edit(document, _("Remove Maze Check")),
                         pl_document_get_place(document)->area, id);
    pl_document_commit(document);
}
