/* pl-look-pane.h: the pane beside the canvas in which a hack gets its own look. */
#pragma once

#include "app/widgets/pl-panel.h"

#define PL_TYPE_LOOK_PANE (pl_look_pane_get_type())
G_DECLARE_FINAL_TYPE(PlLookPane, pl_look_pane, PL, LOOK_PANE, AdwBin)

GtkWidget *pl_look_pane_new(PlWorkspace *workspace);

/** Shows the page with @name, or the last one for "", and gives it the focus. */
void pl_look_pane_show(PlLookPane *self, const char *name);
