/* pl-status.h: what the status bar says: why a cell is as it is, and how much room is left. */
#pragma once

#include "edit/document/pl-document.h"

/** Returns: (transfer full) (nullable): its metatile, rule and origin; %NULL outside the grid */
char *pl_status_describe_cell(PlDocument *document, int column, int row);

typedef enum {
    PL_BUDGET_OBJECTS, /* records of the shown area */
    PL_BUDGET_ENEMIES, /* bytes of the shown area */
    PL_BUDGET_SPACE,   /* bytes of the whole game */
    PL_N_BUDGETS,
} PlBudget;

/**
 * pl_status_describe_budget:
 * @exceeded: (out): whether the game cannot be saved for it; the text then says by how much
 *
 * Returns: (transfer full): a few translated words
 */
char *pl_status_describe_budget(PlDocument *document, PlBudget budget, gboolean *exceeded);

/** Returns: (transfer full): "12 bytes free", or "3 bytes over" if @space is negative */
char *pl_status_describe_space(gssize space);
