/* pl-setup-inspector.h: what the shown area has of its own on an expanded ROM. */
#pragma once

#include "app/widgets/pl-panel.h"

#define PL_TYPE_SETUP_INSPECTOR (pl_setup_inspector_get_type())
G_DECLARE_FINAL_TYPE(PlSetupInspector, pl_setup_inspector, PL, SETUP_INSPECTOR, PlPanel)

GtkWidget *pl_setup_inspector_new(PlWorkspace *workspace);
