/* pl-space-page.h: what each area takes of the ROM, and how to make room. */
#pragma once

#include "app/widgets/pl-panel.h"

#define PL_TYPE_SPACE_PAGE (pl_space_page_get_type())
G_DECLARE_FINAL_TYPE(PlSpacePage, pl_space_page, PL, SPACE_PAGE, PlPanel)

GtkWidget *pl_space_page_new(PlWorkspace *workspace);
