/* The move tool: a click selects a thing, and a drag moves the selection or, with Ctrl, a copy. */
#include <glib/gi18n.h>

#include "edit/pl-arrange.h"
#include "edit/pl-selection.h"
#include "edit/pl-tool.h"

static GArray *hit(const PlGesture *gesture, const PlPointer *pointer)
{
    return pl_hit_cell(pl_document_get_scene(gesture->document), pointer->column, pointer->row,
                       gesture->hidden);
}

static PlCursorShape claim(const PlGesture *gesture, const PlPointer *pointer)
{
    g_autoptr(GArray) hits = hit(gesture, pointer);

    if (hits->len == 0)
        return PL_CURSOR_NONE;
    if (!pl_document_is_editable(gesture->document))
        return PL_CURSOR_ARROW;
    return pointer->flags & PL_POINTER_COPY ? PL_CURSOR_COPY : PL_CURSOR_MOVE;
}

static gboolean is_any_selected(PlDocument *document, const GArray *ids)
{
    for (guint i = 0; i < ids->len; i++)
        if (pl_document_is_selected(document, g_array_index(ids, PlId, i)))
            return TRUE;
    return FALSE;
}

/* A press on the selection keeps it, even where it is covered, so that it can be dragged. */
static void press(PlGesture *gesture)
{
    g_autoptr(GArray) hits = hit(gesture, &gesture->start);
    PlId top = g_array_index(hits, PlId, 0);

    gesture->on_selection = is_any_selected(gesture->document, hits);
    if (gesture->start.flags & PL_POINTER_EXTEND)
        pl_selection_toggle(gesture->document, top);
    else if (!gesture->on_selection)
        pl_document_set_selection(gesture->document, &top, 1);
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
    pl_arrange_move(area, ids, columns, rows);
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
        g_autoptr(GArray) hits = hit(gesture, start);
        pl_selection_set(gesture->document, g_array_set_size(hits, 1));
    }
}

const PlTool pl_move_tool = { claim, press, drag, release };
