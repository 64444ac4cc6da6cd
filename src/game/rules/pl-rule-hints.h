/* pl-rule-hints.h: what follows from the rules, for those who change them and for the editor. */
#pragma once

#include "game/model/pl-game.h"
#include "game/rules/pl-game-rules.h"

/** Returns: about how many blocks high the jump of @group goes with A held; 0 if it is no jump */
double pl_game_get_jump_height(const PlGame *game, PlRuleGroup group);

/** Returns: (transfer full) (nullable): a few translated words on @group as it is now */
char *pl_rule_group_describe(PlRuleGroup group, const PlGame *game);

/** Returns: (transfer full) (nullable): the same for one rule, or why it cannot be edited */
char *pl_game_rule_describe(const PlGameRule *rule, const PlGame *game);

/** Returns: (transfer full): the label of a value of a header's @field; timers follow the rules */
char *pl_game_name_header_value(const PlGame *game, PlField field, guint value);
