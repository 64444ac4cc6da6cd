/* pl-toolbox.h: turns the pointer into selections and edits.
 *
 * There are no modes to choose. A press on a handle resizes; with a brush it places; on a thing it
 * moves; anywhere else it draws a rubber band. A view passes its events in, and draws the feedback.
 */
#pragma once

#include "edit/document/pl-workspace.h"
#include "edit/things/pl-hit.h"

typedef enum {
    PL_CURSOR_NONE,
    PL_CURSOR_ARROW,
    PL_CURSOR_PLACE,
    PL_CURSOR_MOVE,
    PL_CURSOR_COPY,
    PL_CURSOR_RESIZE_X,
    PL_CURSOR_RESIZE_Y,
    PL_N_CURSORS,
} PlCursorShape;

typedef struct {
    PlCursorShape cursor;
    PlId hovered;   /* what a press would take hold of */
    PlRect band;    /* of no width unless one is being drawn */
    PlScene *ghost; /* the scene as a press would leave it, or NULL */
    PlId ghost_item;
} PlFeedback;

typedef struct PlToolbox PlToolbox;

PlToolbox *pl_toolbox_new(PlWorkspace *workspace);
void pl_toolbox_free(PlToolbox *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlToolbox, pl_toolbox_free)

PlHidden pl_toolbox_get_hidden(const PlToolbox *self);
void pl_toolbox_set_hidden(PlToolbox *self, PlHidden hidden);

/** @pointer is %NULL once it has left. Call this again when the scene or the brush changes. */
void pl_toolbox_hover(PlToolbox *self, const PlPointer *pointer);

/** Shows the ghost of @thing, which is being dragged in from elsewhere, whatever the brush is. */
void pl_toolbox_hover_thing(PlToolbox *self, const PlThing *thing, const PlPointer *pointer);

void pl_toolbox_press(PlToolbox *self, const PlPointer *pointer);
void pl_toolbox_drag(PlToolbox *self, const PlPointer *pointer);
void pl_toolbox_release(PlToolbox *self);

/** Ends a drag, and puts back what it changed. */
void pl_toolbox_cancel(PlToolbox *self);

/** Returns: whether a press has been neither released nor cancelled */
gboolean pl_toolbox_is_busy(const PlToolbox *self);

const PlFeedback *pl_toolbox_get_feedback(const PlToolbox *self);

/** The eyedropper: makes the thing on top at a cell the brush, with its length and values. */
void pl_toolbox_pick(PlToolbox *self, int column, int row);
