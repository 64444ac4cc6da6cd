/* pl-tool.h: what a press of the pointer can become. Only the toolbox uses this interface. */
#pragma once

#include "edit/tools/pl-toolbox.h"

/** One press, from its start to its release. */
typedef struct {
    PlWorkspace *workspace;
    PlDocument *document;
    PlHidden hidden;
    PlPointer start;
    gboolean moved;        /* the pointer has left its first cell */
    gboolean on_selection; /* the press was on a thing that was selected already */
    GArray *ids;           /* PlId: what was selected once the press had been dealt with */
    PlThing thing;         /* what is placed or resized, as it was at the start */
    PlHandle handle;
    PlRect band; /* of no width unless one is being drawn */
} PlGesture;

typedef struct {
    /** Returns: how the pointer should look if a press there is this tool's, or PL_CURSOR_NONE */
    PlCursorShape (*claim)(const PlGesture *gesture, const PlPointer *pointer);
    void (*press)(PlGesture *gesture);
    void (*drag)(PlGesture *gesture, const PlPointer *pointer);
    /** May be NULL. The toolbox commits any edit that is under way afterwards. */
    void (*release)(PlGesture *gesture);
} PlTool;

extern const PlTool pl_resize_tool, pl_place_tool, pl_move_tool, pl_band_tool;

/** Returns: the shown area as it was at the press, to change anew; the first call begins an edit */
PlArea *pl_gesture_edit(PlGesture *gesture, const char *label);
