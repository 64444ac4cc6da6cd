/* The tools that add things: with the brush, by a drop, and in a lane. */
#include <glib/gi18n.h>

#include "edit/commands/pl-placing.h"
#include "edit/commands/pl-selection.h"
#include "edit/things/pl-arrange.h"
#include "edit/tools/pl-tool.h"

/* Place: a click leaves the brush's thing, and a drag draws it to length. */

typedef struct {
    PlThing thing; /* in the ghost, or as it was placed at the press */
    PlScene *ghost;
    PlId ghost_item;
    PlRevision base; /* of the scene from which the ghost was made */
} Place;

/* Blocks come as rows and as columns, and the direction of the drag chooses between them. */
static const struct {
    PlObjectKind across, upright;
} turnable_kinds[] = {
    { PL_OBJECT_BRICK_ROW, PL_OBJECT_BRICK_COLUMN },
    { PL_OBJECT_SOLID_ROW, PL_OBJECT_SOLID_COLUMN },
};

/* A second thing on top of one of its kind would waste a record unseen; the first moves instead. */
static gboolean is_on_own_kind(const PlGesture *gesture, const PlThing *brush,
                               const PlPointer *pointer)
{
    const PlArea *area = pl_document_get_area(gesture->document);
    PlThing top = pl_thing_find(area, pl_gesture_hit(gesture, pointer));

    return pl_thing_same_kind(&top, brush) &&
           (pointer->row < PL_ROWS || pl_thing_get_cells(&top, area).column == pointer->column);
}

static PlCursorShape claim_place(const PlGesture *gesture, const PlPointer *pointer)
{
    const PlThing *brush = pl_workspace_get_brush(gesture->workspace);

    if (brush == NULL || !pl_document_is_editable(gesture->document))
        return PL_CURSOR_NONE;
    if (pointer->row >= PL_ROWS && pl_thing_get_lane(brush) != pointer->row)
        return PL_CURSOR_NONE;
    return is_on_own_kind(gesture, brush, pointer) ? PL_CURSOR_NONE : PL_CURSOR_PLACE;
}

static void clear_place(gpointer state)
{
    g_clear_pointer(&((Place *)state)->ghost, pl_scene_unref);
}

static PlThing make_thing(const PlGesture *gesture, const PlPointer *pointer)
{
    const PlThing *brush =
        gesture->carried != NULL ? gesture->carried : pl_workspace_get_brush(gesture->workspace);

    return pl_placing_make(gesture->document, brush, pointer->column, pointer->row);
}

/* The ghost is built from bytes like any scene, so it shows what the game would make of it. */
static void hover_place(gpointer state, PlGesture *gesture, const PlPointer *pointer)
{
    Place *self = state;
    const PlScene *base = pl_document_get_scene(gesture->document);
    PlThing thing = make_thing(gesture, pointer);

    if (self->base != base->revision || !pl_thing_equal(&thing, &self->thing)) {
        g_autoptr(PlArea) area = pl_area_copy(base->area);
        int n_columns =
            MAX((int)base->grid->n_columns, pl_thing_get_column(&thing) + PL_PAGE_COLUMNS);

        clear_place(self);
        *self = (Place){ thing, .ghost_item = pl_thing_add(&thing, area), .base = base->revision };
        self->ghost = pl_scene_new(pl_document_get_game(gesture->document), area, &base->context,
                                   base->builder, n_columns);
    }
    gesture->feedback.ghost = self->ghost;
    gesture->feedback.ghost_item = self->ghost_item;
}

static void show(PlGesture *gesture, const PlThing *thing)
{
    PlId id = pl_thing_add(thing, pl_gesture_edit_area(gesture, _("Place")));

    pl_document_update(gesture->document);
    pl_selection_set_one(gesture->document, id);
}

static void press_place(gpointer state, PlGesture *gesture, const PlPointer *pointer)
{
    Place *self = state;

    self->thing = make_thing(gesture, pointer);
    show(gesture, &self->thing);
}

/* Returns: whether the object has a length to draw */
static gboolean draw_length(PlObject *object, PlStyle style, int columns, int rows)
{
    for (guint i = 0; i < G_N_ELEMENTS(turnable_kinds); i++)
        if (object->kind == turnable_kinds[i].across || object->kind == turnable_kinds[i].upright)
            pl_object_retype(object, ABS(rows) > ABS(columns) ? turnable_kinds[i].upright
                                                              : turnable_kinds[i].across);

    PlAxis axis = pl_object_get_axis(object, style);
    if (axis == PL_AXIS_NONE)
        return FALSE;

    int cells = axis == PL_AXIS_X ? columns : rows;
    object->length = pl_object_info(object->kind)->min_length;
    if (cells < 0)
        pl_arrange_resize(object, style, PL_HANDLE_START, cells);
    else
        pl_arrange_resize(object, style, PL_HANDLE_END, cells + 1 - object->length);
    return TRUE;
}

static void drag_place(gpointer state, PlGesture *gesture, const PlPointer *pointer)
{
    PlStyle style = pl_document_get_area(gesture->document)->header.style;
    PlThing thing = ((Place *)state)->thing;

    if (!gesture->moved)
        return;
    if (thing.sort != PL_SORT_OBJECT ||
        !draw_length(&thing.object, style, pointer->column - gesture->start.column,
                     pointer->row - gesture->start.row))
        pl_thing_show_at(&thing, pointer->column, pointer->row);
    show(gesture, &thing);
}

const PlTool pl_place_tool = { claim_place, hover_place,   press_place, drag_place,
                               NULL,        sizeof(Place), clear_place };

/* Drop: shows the ghost of what is being dragged in. */

static PlCursorShape claim_drop(const PlGesture *gesture, const PlPointer *pointer)
{
    return gesture->carried != NULL ? PL_CURSOR_PLACE : PL_CURSOR_NONE;
}

const PlTool pl_drop_tool = { claim_drop, hover_place, .state_size = sizeof(Place),
                              .clear_state = clear_place };

/* Lane: a double click starts a change of floor or foreground. */

static PlCursorShape claim_lane(const PlGesture *gesture, const PlPointer *pointer)
{
    gboolean has_brush = pl_workspace_get_brush(gesture->workspace) != NULL;

    return gesture->is_double && pointer->row >= PL_ROWS && !has_brush ? PL_CURSOR_ARROW
                                                                       : PL_CURSOR_NONE;
}

static void press_lane(gpointer state, PlGesture *gesture, const PlPointer *pointer)
{
    pl_placing_add_change(gesture->document, pointer->column, pointer->row);
}

const PlTool pl_lane_tool = { claim_lane, .press = press_lane };
