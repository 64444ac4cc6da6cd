/* The place tool: a click leaves the brush's thing, and a drag draws it to length. */
#include <glib/gi18n.h>

#include "edit/commands/pl-brush.h"
#include "edit/things/pl-arrange.h"
#include "edit/tools/pl-tool.h"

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
    const PlScene *scene = pl_document_get_scene(gesture->document);
    PlThing top = pl_thing_find(scene->area,
                                pl_hit_top(scene, pointer->column, pointer->row, gesture->hidden));

    if (!pl_thing_same_kind(&top, brush))
        return FALSE;
    return pointer->row < PL_ROWS ||
           pl_thing_get_cells(&top, scene->area).column == pointer->column;
}

static PlCursorShape claim(const PlGesture *gesture, const PlPointer *pointer)
{
    const PlThing *brush = pl_workspace_get_brush(gesture->workspace);

    if (brush == NULL || !pl_document_is_editable(gesture->document))
        return PL_CURSOR_NONE;
    if (pointer->row >= PL_ROWS && pl_thing_get_lane(brush) != pointer->row)
        return PL_CURSOR_NONE;
    return is_on_own_kind(gesture, brush, pointer) ? PL_CURSOR_NONE : PL_CURSOR_PLACE;
}

static void show(PlGesture *gesture, const PlThing *thing)
{
    PlId id = pl_thing_add(thing, pl_gesture_edit(gesture, _("Place")));

    pl_document_update(gesture->document);
    pl_document_set_selection(gesture->document, &id, 1);
}

static void press(PlGesture *gesture)
{
    gesture->thing = pl_brush_apply(pl_workspace_get_brush(gesture->workspace), gesture->document,
                                    gesture->start.column, gesture->start.row);
    show(gesture, &gesture->thing);
}

static void turn(PlObject *object, gboolean upright)
{
    for (guint i = 0; i < G_N_ELEMENTS(turnable_kinds); i++)
        if (object->kind == turnable_kinds[i].across || object->kind == turnable_kinds[i].upright)
            pl_object_retype(object,
                             upright ? turnable_kinds[i].upright : turnable_kinds[i].across);
}

/* Returns: whether the object has a length to draw */
static gboolean draw_length(PlObject *object, PlStyle style, int columns, int rows)
{
    turn(object, ABS(rows) > ABS(columns));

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

static void drag(PlGesture *gesture, const PlPointer *pointer)
{
    PlStyle style = pl_document_get_area(gesture->document)->header.style;
    PlThing thing = gesture->thing;

    if (!gesture->moved)
        return;
    if (thing.sort != PL_SORT_OBJECT ||
        !draw_length(&thing.object, style, pointer->column - gesture->start.column,
                     pointer->row - gesture->start.row))
        pl_thing_show_at(&thing, pointer->column, pointer->row);
    show(gesture, &thing);
}

const PlTool pl_place_tool = { claim, press, drag };
