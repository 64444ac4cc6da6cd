#include "game/rules/pl-rule-hints.h"

#include <glib/gi18n.h>
#include <math.h>

#include "game/layout/pl-rule-symbols.h"
#include "game/rules/pl-rule-values.h"

#define SECONDS_PER_MINUTE 60
/* A crown, and one digit after it. */
#define MOST_LIVES_SHOWN 19

/* In the order of a header's values, after the one that keeps the timer running. */
static const char *const timers[] = { "timer.long", "timer.medium", "timer.short" };

static const struct {
    const char *speed, *gravity;
} jumps[PL_N_RULE_GROUPS] = {
#define JUMP(name, player)                                               \
    {                                                                    \
        "physics." name ".speed", "physics." player name ".rise-gravity" \
    }
    [PL_RULE_GROUP_STANDING_JUMP] = JUMP("standing-jump", ""),
    [PL_RULE_GROUP_WALKING_JUMP] = JUMP("walking-jump", ""),
    [PL_RULE_GROUP_RUNNING_JUMP] = JUMP("running-jump", ""),
    [PL_RULE_GROUP_SECOND_STANDING_JUMP] = JUMP("standing-jump", "player-2."),
    [PL_RULE_GROUP_SECOND_WALKING_JUMP] = JUMP("walking-jump", "player-2."),
    [PL_RULE_GROUP_SECOND_RUNNING_JUMP] = JUMP("running-jump", "player-2."),
#undef JUMP
};

/* Returns: the rule's amount in its unit; 0 if the ROM lacks it */
static double measure(const PlGame *game, const char *key)
{
    const PlGameRule *rule = pl_game_rule_find(key);

    if (pl_game_rule_explain_lack(rule, pl_game_get_layout(game)) != NULL)
        return 0;
    return pl_game_rule_get(rule, game) * pl_game_rule_get_scale(rule, game).step;
}

double pl_game_get_jump_height(const PlGame *game, PlRuleGroup group)
{
    g_return_val_if_fail(group < PL_N_RULE_GROUPS, 0);

    if (jumps[group].speed == NULL)
        return 0;

    double speed = measure(game, jumps[group].speed), gravity = measure(game, jumps[group].gravity);
    return gravity > 0 ? speed * speed / (2 * gravity) : 0;
}

char *pl_rule_group_describe(PlRuleGroup group, const PlGame *game)
{
    double height = pl_game_get_jump_height(game, group);

    if (group == PL_RULE_GROUP_TRUE_FORMS)
        return g_strdup(_("What fireballs turn him into"));
    return height > 0 ? g_strdup_printf(_("About %.1f blocks high"), height) : NULL;
}

static char *describe_timer(const PlGameRule *rule, const PlGame *game)
{
    long seconds = lround(measure(game, rule->key) * measure(game, "timer.tick"));

    if (seconds == 0)
        return NULL;
    /* Translators: minutes and seconds. */
    return g_strdup_printf(_("Runs out after %ld:%02ld"), seconds / SECONDS_PER_MINUTE,
                           seconds % SECONDS_PER_MINUTE);
}

char *pl_game_rule_describe(const PlGameRule *rule, const PlGame *game)
{
    const PlLayout *layout = pl_game_get_layout(game);
    const char *lack = pl_game_rule_explain_lack(rule, layout);

    if (lack != NULL)
        return g_strdup(lack);
    if (rule->spans[0].symbol == PL_SYMBOL_TIMERS)
        return describe_timer(rule, game);
    if (rule->spans[0].symbol == PL_SYMBOL_LIVES && pl_game_rule_get(rule, game) > MOST_LIVES_SHOWN)
        return g_strdup(_("The game shows more than 19 as a crown and some other tile"));
    if (rule->note == NULL || pl_layout_get_edition(layout) == PL_EDITION_DEMO)
        return NULL;
    return g_strdup(_(rule->note));
}

char *pl_game_name_header_value(const PlGame *game, PlField field, guint value)
{
    gboolean is_timer = field == PL_FIELD_TIMER && value > 0 && value <= G_N_ELEMENTS(timers);
    double time = is_timer ? measure(game, timers[value - 1]) : 0;

    return time > 0 ? g_strdup_printf("%.0f", time)
                    : g_strdup(_(pl_field_info(field)->values[value].label));
}
