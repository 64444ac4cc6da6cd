/* pl-exit-inspector.h: where the selected pipe, vine or warp zone leads. */
#pragma once

#include "app/widgets/pl-panel.h"

#define PL_TYPE_EXIT_INSPECTOR (pl_exit_inspector_get_type())
G_DECLARE_FINAL_TYPE(PlExitInspector, pl_exit_inspector, PL, EXIT_INSPECTOR, PlPanel)

GtkWidget *pl_exit_inspector_new(PlWorkspace *workspace);

/** Returns: whether the selection leads anywhere */
gboolean pl_exit_inspector_applies(PlDocument *document);
