/* The tool of the floor lane. A drag moves the edge that it starts on. From anywhere else it lays a
 * new stretch, since the nearest edge may be out of view. */
#include <glib/gi18n.h>
#include <math.h>

#include "edit/commands/pl-floors.h"
#include "edit/commands/pl-selection.h"
#include "edit/tools/pl-tool.h"

typedef struct {
    PlSpan edge; /* the stretch whose start is held; without a change if none is */
    guint floor; /* under the press */
} Floor;

/* An edge is held in the first cell of its stretch, or just left of that. */
static PlSpan find_edge(const PlGesture *gesture, const PlPointer *pointer)
{
    const PlScene *scene = pl_document_get_scene(gesture->document);
    int near = (int)floor((pointer->x + pointer->reach) / PL_CELL_PIXELS);
    PlSpan span = pl_lane_get_span(scene, PL_ROW_FLOOR_LANE, pointer->column);

    if (span.cells.column == pointer->column && span.change != PL_NO_ID)
        return span;
    span = pl_lane_get_span(scene, PL_ROW_FLOOR_LANE, near);
    return span.cells.column == near ? span : (PlSpan){ 0 };
}

/* Shift, Ctrl and a selection of several things leave the lane to the tools for things. */
static PlCursorShape claim_floor(const PlGesture *gesture, const PlPointer *pointer)
{
    PlDocument *document = gesture->document;

    if (pointer->row != PL_ROW_FLOOR_LANE || pointer->column < 0 || pointer->flags != 0 ||
        !pl_document_is_editable(document) || pl_workspace_get_brush(gesture->workspace) != NULL ||
        (pl_selection_count(document) > 1 &&
         pl_document_is_selected(document, pl_gesture_hit(gesture, pointer))))
        return PL_CURSOR_NONE;
    return find_edge(gesture, pointer).change != PL_NO_ID ? PL_CURSOR_RESIZE_X : PL_CURSOR_PLACE;
}

static PlSpan find_held(const PlGesture *gesture, const PlPointer *pointer)
{
    PlSpan edge = find_edge(gesture, pointer);

    return edge.change != PL_NO_ID ? edge
                                   : pl_lane_get_span(pl_document_get_scene(gesture->document),
                                                      PL_ROW_FLOOR_LANE, pointer->column);
}

static void hover_floor(gpointer state, PlGesture *gesture, const PlPointer *pointer)
{
    gesture->feedback.hovered = find_held(gesture, pointer).change;
}

static void select_change(PlGesture *gesture, PlId id)
{
    pl_document_set_selection(gesture->document, &id, id != PL_NO_ID);
}

static void press_floor(gpointer state, PlGesture *gesture, const PlPointer *pointer)
{
    const PlArea *area = pl_document_get_area(gesture->document);

    *(Floor *)state = (Floor){ find_edge(gesture, pointer), pl_floor_get(area, pointer->column) };
    select_change(gesture, find_held(gesture, pointer).change);
}

/* Up in the picture, the pointer is at the top of the new ground. */
static PlId lay_stretch(const Floor *self, PlGesture *gesture, const PlPointer *pointer)
{
    const PlTables *tables = pl_game_get_tables(pl_document_get_game(gesture->document));
    int from = MIN(gesture->start.column, PL_MAX_COLUMNS - 1);
    int to = CLAMP(pointer->column, 0, PL_MAX_COLUMNS - 1);
    guint pattern = pointer->row < PL_ROWS
                        ? pl_floor_choose(tables, self->floor, PL_ROWS - pointer->row)
                        : pl_floor_invert(tables, self->floor);

    return pl_floor_lay(pl_gesture_edit_area(gesture, _("Change Floor")), MIN(from, to),
                        MAX(from, to), pattern);
}

static void drag_floor(gpointer state, PlGesture *gesture, const PlPointer *pointer)
{
    const Floor *self = state;
    PlId id = self->edge.change;

    if (!gesture->moved)
        return;
    if (id != PL_NO_ID)
        pl_floor_move_edge(pl_gesture_edit_area(gesture, _("Move")), id,
                           self->edge.cells.column + pointer->column - gesture->start.column);
    else
        id = lay_stretch(self, gesture, pointer);
    pl_document_update(gesture->document);
    select_change(gesture, id);
}

const PlTool pl_floor_tool = { claim_floor, hover_floor, press_floor, drag_floor,
                               .state_size = sizeof(Floor) };
