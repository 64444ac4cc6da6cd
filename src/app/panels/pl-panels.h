/* pl-panels.h: the views around the canvas. Each has a file of its own, and is made floating. */
#pragma once

#include "app/widgets/pl-panel.h"

GtkWidget *pl_brush_panel_new_for_objects(PlWorkspace *workspace);
GtkWidget *pl_brush_panel_new_for_enemies(PlWorkspace *workspace);
GtkWidget *pl_compare_panel_new(PlWorkspace *workspace);
GtkWidget *pl_levels_panel_new(PlWorkspace *workspace);
GtkWidget *pl_paint_panel_new(PlWorkspace *workspace);
GtkWidget *pl_preview_button_new(PlWorkspace *workspace);
GtkWidget *pl_piece_panel_new(PlWorkspace *workspace);
GtkWidget *pl_problems_panel_new(PlWorkspace *workspace);
GtkWidget *pl_status_bar_new(PlWorkspace *workspace);

/** Returns: the lists of the shown area's two streams, side by side */
GtkWidget *pl_stream_list_new_pair(PlWorkspace *workspace);

/** Returns: (nullable): a card for @thing in each context, unless all are alike */
GtkWidget *pl_compare_tooltip_new(PlDocument *document, const PlThing *thing);
