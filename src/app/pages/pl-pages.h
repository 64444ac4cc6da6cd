/* pl-pages.h: the views that take the place of the canvas. Each has a file of its own. */
#pragma once

#include "app/widgets/pl-panel.h"

GtkWidget *pl_atlas_page_new(PlWorkspace *workspace);
GtkWidget *pl_space_page_new(PlWorkspace *workspace);
GtkWidget *pl_type_stack_new(PlWorkspace *workspace);
GtkWidget *pl_worlds_page_new(PlWorkspace *workspace);

void pl_link_window_show(GtkWindow *parent, PlWorkspace *workspace);
