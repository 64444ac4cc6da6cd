/* pl-thing-inspector.h: the selection's kind and properties, and where it leads. */
#pragma once

#include "app/widgets/pl-panel.h"

#define PL_TYPE_THING_INSPECTOR (pl_thing_inspector_get_type())
G_DECLARE_FINAL_TYPE(PlThingInspector, pl_thing_inspector, PL, THING_INSPECTOR, PlPanel)

GtkWidget *pl_thing_inspector_new(PlWorkspace *workspace);
