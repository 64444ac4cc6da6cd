/* pl-brush-panel.h: pictures of what can be placed, to click and so pick up, or to drag. */
#pragma once

#include "app/widgets/pl-panel.h"

#define PL_TYPE_BRUSH_PANEL (pl_brush_panel_get_type())
G_DECLARE_FINAL_TYPE(PlBrushPanel, pl_brush_panel, PL, BRUSH_PANEL, PlPanel)

GtkWidget *pl_brush_panel_new_for_objects(PlWorkspace *workspace);
GtkWidget *pl_brush_panel_new_for_enemies(PlWorkspace *workspace);
