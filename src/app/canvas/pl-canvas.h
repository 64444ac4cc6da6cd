/* pl-canvas.h: the game's picture of the shown area, and the place where it is edited.
 *
 * The canvas scrolls itself and draws only what is in view. It hands the pointer to the tools of
 * src/edit, and leaves all that is drawn over the picture to layers.
 */
#pragma once

#include "app/canvas/pl-canvas-layer.h"

#define PL_TYPE_CANVAS (pl_canvas_get_type())
G_DECLARE_FINAL_TYPE(PlCanvas, pl_canvas, PL, CANVAS, GtkWidget)

GtkWidget *pl_canvas_new(PlWorkspace *workspace);

/**
 * pl_canvas_add_layer:
 * @layer: must outlive the canvas
 *
 * Later layers draw over earlier ones, and hear of the pointer before them and before the tools. A
 * layer is drawn anew when the scene or selection changes, and after gtk_widget_queue_draw().
 */
void pl_canvas_add_layer(PlCanvas *self, const PlCanvasLayer *layer, gpointer data);

/** Stores the cell that an action means by "here": under the pointer, or else the cursor's. */
void pl_canvas_get_target(PlCanvas *self, int *column, int *row);

/** Returns: where the area now lies in the widget. The `zoom` property tells of a new zoom. */
PlViewport pl_canvas_get_viewport(PlCanvas *self);

/** Returns: (transfer none): the `canvas.` actions, for widgets that are not within the canvas */
GActionGroup *pl_canvas_get_actions(PlCanvas *self);
