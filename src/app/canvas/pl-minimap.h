/* pl-minimap.h: the whole area at a glance, which is also the canvas's scroll bar. */
#pragma once

#include <gtk/gtk.h>

#include "edit/document/pl-workspace.h"

#define PL_TYPE_MINIMAP (pl_minimap_get_type())
G_DECLARE_FINAL_TYPE(PlMinimap, pl_minimap, PL, MINIMAP, GtkWidget)

/** @adjustment is the canvas's horizontal one. */
GtkWidget *pl_minimap_new(PlWorkspace *workspace, GtkAdjustment *adjustment);
