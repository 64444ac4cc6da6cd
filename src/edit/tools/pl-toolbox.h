/* pl-toolbox.h: chooses the tool for where the pointer is, and passes the pointer to it.
 *
 * With a painting tool in hand a press paints. Otherwise one on a handle resizes; with a brush it
 * places; on a thing it moves; anywhere else it draws a rubber band. A view passes its events in,
 * and draws the feedback.
 */
#pragma once

#include "edit/tools/pl-tool.h"

typedef struct PlToolbox PlToolbox;

PlToolbox *pl_toolbox_new(PlWorkspace *workspace);
void pl_toolbox_free(PlToolbox *self);

PlHidden pl_toolbox_get_hidden(const PlToolbox *self);
void pl_toolbox_set_hidden(PlToolbox *self, PlHidden hidden);

/** For a menu: selects what is under @pointer, unless that is selected already. */
void pl_toolbox_select_at(PlToolbox *self, const PlPointer *pointer);

/** @pointer is %NULL once it has left. Call this again when the scene or the brush changes. */
void pl_toolbox_hover(PlToolbox *self, const PlPointer *pointer);

/** Shows the ghost of @thing, which is being dragged in from elsewhere, whatever the brush is. */
void pl_toolbox_hover_thing(PlToolbox *self, const PlThing *thing, const PlPointer *pointer);

/** @n_presses is 2 for the second press of a double click. */
void pl_toolbox_press(PlToolbox *self, const PlPointer *pointer, int n_presses);
void pl_toolbox_drag(PlToolbox *self, const PlPointer *pointer);
void pl_toolbox_release(PlToolbox *self);

/** Ends a drag, and puts back what it changed. */
void pl_toolbox_cancel(PlToolbox *self);

/** Returns: whether a drag is under way */
gboolean pl_toolbox_is_busy(const PlToolbox *self);

const PlFeedback *pl_toolbox_get_feedback(const PlToolbox *self);
