/* pl-status-bar.h: why the cell under the pointer is as it is, and how much room is left. */
#pragma once

#include "app/widgets/pl-panel.h"

#define PL_TYPE_STATUS_BAR (pl_status_bar_get_type())
G_DECLARE_FINAL_TYPE(PlStatusBar, pl_status_bar, PL, STATUS_BAR, PlPanel)

GtkWidget *pl_status_bar_new(PlWorkspace *workspace);
