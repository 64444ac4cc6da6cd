/* pl-rule-values.h: the number of a rule as people know it: in seconds, blocks, points or by name.
 *
 * These are only for a rule that can be edited in the game.
 */
#pragma once

#include "game/model/pl-game.h"
#include "game/rules/pl-rule-bytes.h"

/** The value that stands for the usual one of the game's release. */
#define PL_RULE_DEFAULT "default"

int pl_game_rule_get(const PlGameRule *rule, const PlGame *game);
int pl_game_rule_get_usual(const PlGameRule *rule, const PlGame *game);

/** Returns: the numbers that the game can bear; a world or level that never comes is not counted */
PlRuleRange pl_game_rule_get_range(const PlGameRule *rule, const PlGame *game);

/** Returns: (transfer full) (nullable): the ints to choose from, the present one among them; %NULL
 * if the rule is a switch, or any amount in its range */
GArray *pl_game_rule_list_choices(const PlGameRule *rule, const PlGame *game);

/** How an amount is shown. */
typedef struct {
    double step;      /* what each 1 of the number is, in the unit */
    guint digits;     /* after the point: enough to tell any two numbers apart */
    const char *unit; /* nullable; translated */
} PlRuleScale;

PlRuleScale pl_game_rule_get_scale(const PlGameRule *rule, const PlGame *game);

/** Returns: (transfer full): the one spelling of @number as the value of a setting */
char *pl_game_rule_spell(const PlGameRule *rule, const PlGame *game, int number);

/** Returns: (transfer full): the same for people, translated, and with its unit */
char *pl_game_rule_name(const PlGameRule *rule, const PlGame *game, int number);

/** Reads a value, and rounds it to the nearest that the game can do. One outside the range is
 * refused, unless the ROM had it when it was opened. */
gboolean pl_game_rule_parse(const PlGameRule *rule, const PlGame *game, const char *value,
                            int *number, GError **error);
