/* pl-rule-bytes.h: the number of a rule, as a ROM keeps it. */
#pragma once

#include "game/rules/pl-game-rules.h"

/** Returns: (transfer none) (nullable): translated, why the rule cannot be edited in this ROM */
const char *pl_game_rule_explain_lack(const PlGameRule *rule, const PlLayout *layout);

/** Adds those in which the ROM keeps @rule. */
void pl_game_rule_list_bytes(const PlGameRule *rule, const PlLayout *layout, PlByteSet *bytes);

/* The rest are only for a rule that can be edited. */

int pl_game_rule_read(const PlGameRule *rule, const PlLayout *layout);
void pl_game_rule_write(const PlGameRule *rule, PlRomWriter *writer, int number);

/** Gives the rule's bytes the values that they have in @other, a layout of the same ROM. */
void pl_game_rule_copy(const PlGameRule *rule, PlRomWriter *writer, const PlLayout *other);

typedef struct {
    int least, most;
} PlRuleRange;

/** Returns: the numbers that its bytes can hold */
PlRuleRange pl_game_rule_get_capacity(const PlGameRule *rule, const PlLayout *layout);

/** Returns: (transfer full) (nullable): the ints that it can be, if the game shows its points as a
 * picture, and so has only a few */
GArray *pl_game_rule_list_pictured(const PlGameRule *rule, const PlLayout *layout);
