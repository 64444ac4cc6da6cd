/* The tools for where the player goes: links, maze checks and the halfway flag. */
#include <glib/gi18n.h>
#include <math.h>

#include "edit/commands/pl-properties.h"
#include "edit/commands/pl-route-commands.h"
#include "edit/commands/pl-selection.h"
#include "edit/tools/pl-tool.h"

/* Link: a double click on the selected exit shows where it leads. */

static PlCursorShape claim_link(const PlGesture *gesture, const PlPointer *pointer)
{
    const PlObject *exit_object = pl_exit_get_selected(gesture->document);

    if (!gesture->is_double || exit_object == NULL ||
        pl_workspace_get_brush(gesture->workspace) != NULL ||
        pl_gesture_hit(gesture, pointer) != exit_object->id)
        return PL_CURSOR_NONE;

    const PlEnemy *link = pl_exit_get_link(gesture->document, exit_object);
    return link != NULL && link->link.target != PL_NO_ID ? PL_CURSOR_ARROW : PL_CURSOR_NONE;
}

static void press_link(gpointer state, PlGesture *gesture, const PlPointer *pointer)
{
    pl_exit_follow(gesture->workspace, pl_exit_get_selected(gesture->document));
}

const PlTool pl_link_tool = { claim_link, .press = press_link };

/* Maze: a click selects a check, and a drag moves it. The state is the check's id. */

static gboolean can_grab_markers(const PlGesture *gesture)
{
    return !(gesture->hidden & PL_HIDDEN_MARKERS) && pl_document_is_editable(gesture->document) &&
           pl_workspace_get_brush(gesture->workspace) == NULL;
}

static PlCursorShape claim_maze(const PlGesture *gesture, const PlPointer *pointer)
{
    if (!can_grab_markers(gesture) ||
        pl_maze_check_find(gesture->document, pointer->column, pointer->row) == PL_NO_ID)
        return PL_CURSOR_NONE;
    /* Shift and Ctrl reach a thing that the check covers. */
    return pointer->flags != 0 && pl_gesture_hit(gesture, pointer) != PL_NO_ID ? PL_CURSOR_NONE
                                                                               : PL_CURSOR_GRAB;
}

static void press_maze(gpointer state, PlGesture *gesture, const PlPointer *pointer)
{
    PlId *check = state;

    *check = pl_maze_check_find(gesture->document, pointer->column, pointer->row);
    pl_selection_set_one(gesture->document, *check);
}

static void drag_maze(gpointer state, PlGesture *gesture, const PlPointer *pointer)
{
    if (!gesture->moved)
        return;
    pl_maze_check_move(gesture->document, pl_gesture_edit(gesture, _("Move Maze Check")),
                       *(PlId *)state, pl_loop_find_page(pointer->column),
                       pointer->row > 0 ? pointer->row + 1 : PL_ROWS);
    pl_document_update(gesture->document);
}

const PlTool pl_maze_tool = { claim_maze, .press = press_maze, .drag = drag_maze,
                              .state_size = sizeof(PlId) };

/* Halfway: drags the flag from page to page. Like a handle, it is no target for the keyboard. */

static PlCursorShape claim_halfway(const PlGesture *gesture, const PlPointer *pointer)
{
    int page = pl_halfway_get(gesture->document);
    double x = pointer->x - page * PL_PAGE_COLUMNS * PL_CELL_PIXELS - PL_FLAG_X;
    double y = pointer->y - PL_FLAG_TOP;

    if (page < 0 || pointer->reach == 0 || !can_grab_markers(gesture))
        return PL_CURSOR_NONE;
    return x >= -pointer->reach && x <= PL_FLAG_SIZE && y >= 0 && y <= PL_FLAG_SIZE
               ? PL_CURSOR_GRAB
               : PL_CURSOR_NONE;
}

static void drag_halfway(gpointer state, PlGesture *gesture, const PlPointer *pointer)
{
    int page = (int)lround((pointer->x - PL_FLAG_X) / (PL_PAGE_COLUMNS * PL_CELL_PIXELS));

    pl_halfway_move(gesture->document, pl_gesture_edit(gesture, _("Move Halfway Point")),
                    MAX(page, 0));
    pl_document_update(gesture->document);
}

const PlTool pl_halfway_tool = { claim_halfway, .drag = drag_halfway };
