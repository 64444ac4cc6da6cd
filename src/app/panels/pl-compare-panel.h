/* pl-compare-panel.h: a thing or a floor under each context, side by side. */
#pragma once

#include "app/widgets/pl-panel.h"

#define PL_TYPE_COMPARE_PANEL (pl_compare_panel_get_type())
G_DECLARE_FINAL_TYPE(PlComparePanel, pl_compare_panel, PL, COMPARE_PANEL, PlPanel)

GtkWidget *pl_compare_panel_new(PlWorkspace *workspace);

/** Returns: (transfer floating) (nullable): a card for each context, unless all are alike */
GtkWidget *pl_compare_tooltip_new(PlDocument *document, const PlThing *thing);
