/* pl-area-inspector.h: the type and the header of the shown area. */
#pragma once

#include "app/widgets/pl-panel.h"

#define PL_TYPE_AREA_INSPECTOR (pl_area_inspector_get_type())
G_DECLARE_FINAL_TYPE(PlAreaInspector, pl_area_inspector, PL, AREA_INSPECTOR, PlPanel)

GtkWidget *pl_area_inspector_new(PlWorkspace *workspace);
