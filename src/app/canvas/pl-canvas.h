/* pl-canvas.h: the game's picture of the shown area, and the place where it is edited.
 *
 * The canvas has the `canvas.` actions and follows the document. It leaves scrolling and zoom to a
 * PlScroller, events to a PlInput, which hands them to the tools, and drawing to the layers.
 */
#pragma once

#include "app/widgets/pl-paint.h"

#define PL_TYPE_CANVAS (pl_canvas_get_type())
G_DECLARE_FINAL_TYPE(PlCanvas, pl_canvas, PL, CANVAS, GtkWidget)

GtkWidget *pl_canvas_new(PlWorkspace *workspace);

typedef void (*PlLayerFunc)(gpointer data, const PlPaint *paint);

/**
 * pl_canvas_add_layer:
 * @data: must outlive the canvas
 *
 * Has @draw draw over the picture and earlier layers, cut off at the picture's edges. It is called
 * anew when the game, scene or selection changes, and after gtk_widget_queue_draw().
 */
void pl_canvas_add_layer(PlCanvas *self, PlLayerFunc draw, gpointer data);

/** Returns: the cell that an action means by "here": under the pointer, or else the cursor's */
PlRect pl_canvas_get_target(PlCanvas *self);

/** Returns: where the area now lies in the widget. The `zoom` property tells of a new zoom. */
PlViewport pl_canvas_get_viewport(PlCanvas *self);

/** Returns: (transfer none): the `canvas.` actions, for widgets that are not within the canvas */
GActionGroup *pl_canvas_get_actions(PlCanvas *self);
