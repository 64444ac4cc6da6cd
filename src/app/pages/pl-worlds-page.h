/* pl-worlds-page.h: a map of each world, and the tools that edit the level table. */
#pragma once

#include "app/widgets/pl-panel.h"

#define PL_TYPE_WORLDS_PAGE (pl_worlds_page_get_type())
G_DECLARE_FINAL_TYPE(PlWorldsPage, pl_worlds_page, PL, WORLDS_PAGE, PlPanel)

GtkWidget *pl_worlds_page_new(PlWorkspace *workspace);
