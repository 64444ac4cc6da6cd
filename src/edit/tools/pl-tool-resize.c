/* The resize tool: drags a handle of the one selected object. */
#include <glib/gi18n.h>
#include <math.h>

#include "edit/commands/pl-selection.h"
#include "edit/things/pl-arrange.h"
#include "edit/tools/pl-tool.h"

static PlAxis get_axis(const PlGesture *gesture, const PlThing *thing)
{
    return pl_object_get_axis(&thing->object,
                              pl_document_get_area(gesture->document)->header.style);
}

static PlCursorShape claim(const PlGesture *gesture, const PlPointer *pointer)
{
    PlThing thing = pl_selection_get_single(gesture->document);

    if (!pl_document_is_editable(gesture->document) ||
        pl_hit_handle(&thing, pl_document_get_area(gesture->document), pointer) == PL_HANDLE_NONE)
        return PL_CURSOR_NONE;
    return get_axis(gesture, &thing) == PL_AXIS_X ? PL_CURSOR_RESIZE_X : PL_CURSOR_RESIZE_Y;
}

static void press(PlGesture *gesture)
{
    gesture->thing = pl_selection_get_single(gesture->document);
    gesture->handle =
        pl_hit_handle(&gesture->thing, pl_document_get_area(gesture->document), &gesture->start);
}

static void drag(PlGesture *gesture, const PlPointer *pointer)
{
    PlThing thing = gesture->thing;
    PlThing shown = pl_selection_get_single(gesture->document);
    double distance = get_axis(gesture, &thing) == PL_AXIS_X ? pointer->x - gesture->start.x
                                                             : pointer->y - gesture->start.y;

    pl_arrange_resize(&thing.object, pl_document_get_area(gesture->document)->header.style,
                      gesture->handle, lround(distance / PL_CELL_PIXELS));
    if (pl_thing_equal(&thing, &shown))
        return;
    pl_thing_store(&thing, pl_gesture_edit(gesture, _("Resize")));
    pl_document_update(gesture->document);
}

const PlTool pl_resize_tool = { claim, press, drag };
