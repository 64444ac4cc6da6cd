/* pl-way-inspector.h: where the selected pipe, vine or warp zone leads. */
#pragma once

#include "app/pl-panel.h"

#define PL_TYPE_WAY_INSPECTOR (pl_way_inspector_get_type())
G_DECLARE_FINAL_TYPE(PlWayInspector, pl_way_inspector, PL, WAY_INSPECTOR, PlPanel)

GtkWidget *pl_way_inspector_new(PlWorkspace *workspace);

/** Returns: whether the selection leads anywhere */
gboolean pl_way_inspector_applies(PlDocument *document);
