/* pl-compare-card.h: how a thing looks in one context, and why. */
#pragma once

#include <adwaita.h>

#include "edit/document/pl-document.h"
#include "edit/views/pl-comparison.h"

#define PL_TYPE_COMPARE_CARD (pl_compare_card_get_type())
G_DECLARE_FINAL_TYPE(PlCompareCard, pl_compare_card, PL, COMPARE_CARD, AdwBin)

void pl_compare_card_show(PlCompareCard *self, const PlComparisonEntry *entry);

/** Returns: (transfer floating) (nullable): a card for each context, unless all are alike */
GtkWidget *pl_compare_tooltip_new(PlDocument *document, const PlThing *thing);
