/* pl-palette-panel.h: pictures of what can be placed, to click and so pick up, or to drag. */
#pragma once

#include "app/pl-panel.h"

#define PL_TYPE_PALETTE_PANEL (pl_palette_panel_get_type())
G_DECLARE_FINAL_TYPE(PlPalettePanel, pl_palette_panel, PL, PALETTE_PANEL, PlPanel)

GtkWidget *pl_palette_panel_new_for_objects(PlWorkspace *workspace);
GtkWidget *pl_palette_panel_new_for_enemies(PlWorkspace *workspace);
