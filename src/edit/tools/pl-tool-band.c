/* The rubber band: selects what it touches, in addition to the selection if Shift is held. */
#include "edit/commands/pl-selection.h"
#include "edit/tools/pl-tool.h"

static PlCursorShape claim(const PlGesture *gesture, const PlPointer *pointer)
{
    return PL_CURSOR_ARROW;
}

static void press(PlGesture *gesture)
{
    if (!(gesture->start.flags & PL_POINTER_EXTEND))
        pl_selection_clear(gesture->document);
}

static void drag(PlGesture *gesture, const PlPointer *pointer)
{
    if (!gesture->moved)
        return;
    gesture->band =
        pl_rect_between(gesture->start.column, gesture->start.row, MAX(pointer->column, 0),
                        CLAMP(pointer->row, 0, PL_ROWS_WITH_LANES - 1));
    pl_selection_set_rect(gesture->document, gesture->ids, &gesture->band, gesture->hidden);
}

const PlTool pl_band_tool = { claim, press, drag };
