/* pl-compare-panel.h: a thing, a floor or the whole area under other contexts, side by side. */
#pragma once

#include "app/widgets/pl-panel.h"

#define PL_TYPE_COMPARE_PANEL (pl_compare_panel_get_type())
G_DECLARE_FINAL_TYPE(PlComparePanel, pl_compare_panel, PL, COMPARE_PANEL, PlPanel)

GtkWidget *pl_compare_panel_new(PlWorkspace *workspace);
