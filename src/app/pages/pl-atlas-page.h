/* pl-atlas-page.h: every world number and area pointer, with how the game gets there. */
#pragma once

#include "app/widgets/pl-panel.h"

#define PL_TYPE_ATLAS_PAGE (pl_atlas_page_get_type())
G_DECLARE_FINAL_TYPE(PlAtlasPage, pl_atlas_page, PL, ATLAS_PAGE, PlPanel)

GtkWidget *pl_atlas_page_new(PlWorkspace *workspace);
