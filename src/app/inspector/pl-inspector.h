/* pl-inspector.h: the settings of the selection, the shown area and its level, in one column. */
#pragma once

#include "app/widgets/pl-panel.h"

#define PL_TYPE_INSPECTOR (pl_inspector_get_type())
G_DECLARE_FINAL_TYPE(PlInspector, pl_inspector, PL, INSPECTOR, PlPanel)

GtkWidget *pl_inspector_new(PlWorkspace *workspace);
