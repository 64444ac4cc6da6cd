/* The tools for things that are there already: to resize, to move and to gather them. */
#include <glib/gi18n.h>
#include <math.h>

#include "edit/commands/pl-selection.h"
#include "edit/things/pl-arrange.h"
#include "edit/tools/pl-tool.h"

/* Resize: drags a handle of the one selected object. */

typedef struct {
    PlThing thing; /* as it was at the press */
    PlHandle handle;
} Resize;

static PlCursorShape claim_resize(const PlGesture *gesture, const PlPointer *pointer)
{
    const PlArea *area = pl_document_get_area(gesture->document);
    PlThing thing = pl_selection_get_single(gesture->document);

    if (!pl_document_is_editable(gesture->document) ||
        pl_hit_handle(&thing, area, pointer) == PL_HANDLE_NONE)
        return PL_CURSOR_NONE;
    return pl_object_get_axis(&thing.object, area->header.style) == PL_AXIS_X ? PL_CURSOR_RESIZE_X
                                                                              : PL_CURSOR_RESIZE_Y;
}

static void press_resize(gpointer state, PlGesture *gesture, const PlPointer *pointer)
{
    Resize *self = state;

    self->thing = pl_selection_get_single(gesture->document);
    self->handle = pl_hit_handle(&self->thing, pl_document_get_area(gesture->document), pointer);
}

static void drag_resize(gpointer state, PlGesture *gesture, const PlPointer *pointer)
{
    const Resize *self = state;
    PlStyle style = pl_document_get_area(gesture->document)->header.style;
    PlThing thing = self->thing, shown = pl_selection_get_single(gesture->document);
    double distance = pl_object_get_axis(&thing.object, style) == PL_AXIS_X
                          ? pointer->x - gesture->start.x
                          : pointer->y - gesture->start.y;

    pl_arrange_resize(&thing.object, style, self->handle, lround(distance / PL_CELL_PIXELS));
    if (pl_thing_equal(&thing, &shown))
        return;
    pl_thing_store(&thing, pl_gesture_edit_area(gesture, _("Resize")));
    pl_document_update(gesture->document);
}

const PlTool pl_resize_tool = { claim_resize, .press = press_resize, .drag = drag_resize,
                                .state_size = sizeof(Resize) };

/* Move: a click selects a thing, and a drag moves the selection or, with Ctrl, a copy. */

/** The rubber band has this state too. */
typedef struct {
    GArray *ids;           /* PlId: the selection that the press left */
    gboolean on_selection; /* the press was on a thing that was selected already */
    gboolean moves;        /* a drag does */
} Grip;

/* A change is selected anywhere in its span, but moved only by its start, which is then in view. */
static gboolean can_move(const PlGesture *gesture, const PlPointer *pointer)
{
    const PlScene *scene = pl_document_get_scene(gesture->document);

    return pl_document_is_editable(gesture->document) &&
           (pointer->row < PL_ROWS ||
            pl_lane_get_span(scene, pointer->row, pointer->column).cells.column == pointer->column);
}

static PlCursorShape claim_move(const PlGesture *gesture, const PlPointer *pointer)
{
    if (pl_gesture_hit(gesture, pointer) == PL_NO_ID)
        return PL_CURSOR_NONE;
    if (!can_move(gesture, pointer))
        return PL_CURSOR_ARROW;
    return pointer->flags & PL_POINTER_COPY ? PL_CURSOR_COPY : PL_CURSOR_MOVE;
}

static void hover_move(gpointer state, PlGesture *gesture, const PlPointer *pointer)
{
    gesture->feedback.hovered = pl_gesture_hit(gesture, pointer);
}

static void press_move(gpointer state, PlGesture *gesture, const PlPointer *pointer)
{
    Grip *self = state;

    self->moves = can_move(gesture, pointer);
    if (pointer->flags & PL_POINTER_EXTEND)
        pl_selection_toggle(gesture->document, pl_gesture_hit(gesture, pointer));
    else
        self->on_selection = pl_selection_ensure_at(gesture->document, pointer->column,
                                                    pointer->row, gesture->hidden);
    self->ids = pl_selection_dup(gesture->document);
}

static void drag_move(gpointer state, PlGesture *gesture, const PlPointer *pointer)
{
    const Grip *self = state;
    int columns = pointer->column - gesture->start.column;
    int rows = pointer->row - gesture->start.row;
    gboolean copying = (gesture->start.flags & PL_POINTER_COPY) != 0;

    if (!gesture->moved || !self->moves || !pl_document_is_editable(gesture->document))
        return;

    PlArea *area = pl_gesture_edit_area(gesture, copying ? _("Duplicate") : _("Move"));
    g_autoptr(GArray) ids = copying && (columns != 0 || rows != 0)
                                ? pl_things_copy(area, self->ids, area)
                                : g_array_ref(self->ids);
    (copying ? pl_arrange_move : pl_arrange_move_with_links)(area, ids, columns, rows);
    pl_document_update(gesture->document);
    pl_selection_set(gesture->document, ids);
}

static void release_move(gpointer state, PlGesture *gesture)
{
    const PlPointer *start = &gesture->start;

    if (gesture->moved || !((Grip *)state)->on_selection)
        return;
    if (start->flags & PL_POINTER_COPY)
        pl_selection_cycle(gesture->document, start->column, start->row, gesture->hidden);
    else
        pl_selection_set_one(gesture->document, pl_gesture_hit(gesture, start));
}

static void clear_grip(gpointer state)
{
    g_clear_pointer(&((Grip *)state)->ids, g_array_unref);
}

const PlTool pl_move_tool = { claim_move,   hover_move,   press_move, drag_move,
                              release_move, sizeof(Grip), clear_grip };

/* The rubber band: selects what it touches, in addition to the selection if Shift is held. */

static PlCursorShape claim_band(const PlGesture *gesture, const PlPointer *pointer)
{
    return PL_CURSOR_ARROW;
}

static void press_band(gpointer state, PlGesture *gesture, const PlPointer *pointer)
{
    if (!(pointer->flags & PL_POINTER_EXTEND))
        pl_selection_clear(gesture->document);
    ((Grip *)state)->ids = pl_selection_dup(gesture->document);
}

static void drag_band(gpointer state, PlGesture *gesture, const PlPointer *pointer)
{
    PlRect *band = &gesture->feedback.band;

    if (!gesture->moved)
        return;
    *band = pl_rect_between(gesture->start.column, gesture->start.row, MAX(pointer->column, 0),
                            CLAMP(pointer->row, 0, PL_ROWS_WITH_LANES - 1));
    pl_selection_set_rect(gesture->document, ((Grip *)state)->ids, band, gesture->hidden);
}

const PlTool pl_band_tool = { claim_band, .press = press_band, .drag = drag_band,
                              .state_size = sizeof(Grip), .clear_state = clear_grip };
