/* pl-problems-panel.h: the game's problems, each leading to its spot and offering its fix. */
#pragma once

#include "app/widgets/pl-panel.h"

#define PL_TYPE_PROBLEMS_PANEL (pl_problems_panel_get_type())
G_DECLARE_FINAL_TYPE(PlProblemsPanel, pl_problems_panel, PL, PROBLEMS_PANEL, PlPanel)

GtkWidget *pl_problems_panel_new(PlWorkspace *workspace);
