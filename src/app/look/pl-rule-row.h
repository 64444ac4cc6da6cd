/* pl-rule-row.h: one rule on the Rules page: its control, its unit, and a button that resets it. */
#pragma once

#include "app/widgets/pl-panel.h"
#include "game/rules/pl-game-rules.h"

#define PL_TYPE_RULE_ROW (pl_rule_row_get_type())
G_DECLARE_FINAL_TYPE(PlRuleRow, pl_rule_row, PL, RULE_ROW, AdwActionRow)

/** Returns: (transfer floating): a row that edits the game of @page, in which it must stand */
PlRuleRow *pl_rule_row_new(PlPanel *page, const PlGameRule *rule);

/** Shows the rule as it is now. Call it while the page is refreshed. */
void pl_rule_row_refresh(PlRuleRow *self);
