/* pl-level-inspector.h: the halfway page and maze checks of the shown level. */
#pragma once

#include "app/widgets/pl-panel.h"

#define PL_TYPE_LEVEL_INSPECTOR (pl_level_inspector_get_type())
G_DECLARE_FINAL_TYPE(PlLevelInspector, pl_level_inspector, PL, LEVEL_INSPECTOR, PlPanel)

GtkWidget *pl_level_inspector_new(PlWorkspace *workspace);
