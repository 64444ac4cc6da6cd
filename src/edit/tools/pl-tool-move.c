/* The move tool: a click selects a thing, and a drag moves the selection or, with Ctrl, a copy. */
#include <glib/gi18n.h>

#include "edit/commands/pl-selection.h"
#include "edit/things/pl-arrange.h"
#include "edit/tools/pl-tool.h"

static PlId hit(const PlGesture *gesture, const PlPointer *pointer)
{
    return pl_hit_top(pl_document_get_scene(gesture->document), pointer->column, pointer->row,
                      gesture->hidden);
}

static PlCursorShape claim(const PlGesture *gesture, const PlPointer *pointer)
{
    if (hit(gesture, pointer) == PL_NO_ID)
        return PL_CURSOR_NONE;
    if (!pl_document_is_editable(gesture->document))
        return PL_CURSOR_ARROW;
    return pointer->flags & PL_POINTER_COPY ? PL_CURSOR_COPY : PL_CURSOR_MOVE;
}

static void press(PlGesture *gesture)
{
    const PlPointer *start = &gesture->start;

    if (start->flags & PL_POINTER_EXTEND)
        pl_selection_toggle(gesture->document, hit(gesture, start));
    else
        gesture->on_selection =
            pl_selection_ensure_at(gesture->document, start->column, start->row, gesture->hidden);
}

static void drag(PlGesture *gesture, const PlPointer *pointer)
{
    int columns = pointer->column - gesture->start.column;
    int rows = pointer->row - gesture->start.row;
    gboolean copying = (gesture->start.flags & PL_POINTER_COPY) != 0;

    if (!gesture->moved || !pl_document_is_editable(gesture->document))
        return;

    PlArea *area = pl_gesture_edit(gesture, copying ? _("Duplicate") : _("Move"));
    g_autoptr(GArray) ids = copying && (columns != 0 || rows != 0)
                                ? pl_arrange_duplicate(area, gesture->ids)
                                : g_array_ref(gesture->ids);
    (copying ? pl_arrange_move : pl_arrange_move_with_links)(area, ids, columns, rows);
    pl_document_update(gesture->document);
    pl_selection_set(gesture->document, ids);
}

static void release(PlGesture *gesture)
{
    const PlPointer *start = &gesture->start;

    if (gesture->moved || !gesture->on_selection || start->flags & PL_POINTER_EXTEND)
        return;
    if (start->flags & PL_POINTER_COPY) {
        pl_selection_cycle(gesture->document, start->column, start->row, gesture->hidden);
    } else {
        PlId top = hit(gesture, start);
        pl_document_set_selection(gesture->document, &top, 1);
    }
}

const PlTool pl_move_tool = { claim, press, drag, release };
