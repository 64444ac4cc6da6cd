/* pl-link-window.h: links the selected pipe or vine to a page picked from pictures. */
#pragma once

#include "app/widgets/pl-panel.h"

#define PL_TYPE_LINK_WINDOW (pl_link_window_get_type())
G_DECLARE_FINAL_TYPE(PlLinkWindow, pl_link_window, PL, LINK_WINDOW, AdwWindow)

void pl_link_window_show(GtkWindow *parent, PlWorkspace *workspace);
