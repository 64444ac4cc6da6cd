/* pl-pipe-inspector.h: what the selected pipe or vine has for itself: its plant, and its link. */
#pragma once

#include "app/widgets/pl-panel.h"

#define PL_TYPE_PIPE_INSPECTOR (pl_pipe_inspector_get_type())
G_DECLARE_FINAL_TYPE(PlPipeInspector, pl_pipe_inspector, PL, PIPE_INSPECTOR, PlPanel)

GtkWidget *pl_pipe_inspector_new(PlWorkspace *workspace);
