/* pl-levels-panel.h: the game's levels by world, each with its rooms. */
#pragma once

#include "app/widgets/pl-panel.h"

#define PL_TYPE_LEVELS_PANEL (pl_levels_panel_get_type())
G_DECLARE_FINAL_TYPE(PlLevelsPanel, pl_levels_panel, PL, LEVELS_PANEL, PlPanel)

GtkWidget *pl_levels_panel_new(PlWorkspace *workspace);
