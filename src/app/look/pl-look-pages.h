/* pl-look-pages.h: the pages of the Look pane. Each has a file of its own, and is made floating. */
#pragma once

#include "app/widgets/pl-panel.h"

GtkWidget *pl_colours_page_new(PlWorkspace *workspace);
GtkWidget *pl_tiles_page_new(PlWorkspace *workspace);
GtkWidget *pl_metatiles_page_new(PlWorkspace *workspace);
GtkWidget *pl_text_page_new(PlWorkspace *workspace);
GtkWidget *pl_title_page_new(PlWorkspace *workspace);
GtkWidget *pl_rules_page_new(PlWorkspace *workspace);

/** Returns: the controls of the title's demo, which stand below its page */
GtkWidget *pl_recording_bar_new(PlWorkspace *workspace);
