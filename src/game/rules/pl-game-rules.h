/* pl-game-rules.h: the table of the rules that can be changed: lives, times, points and physics.
 *
 * Within Plumbline a rule's value is a number, which is mostly its byte. pl-rule-bytes.h reads and
 * writes those, and pl-rule-values.h turns them into what people see.
 */
#pragma once

#include "game/layout/pl-layout.h"

#define PL_RULE_MAX_SPANS 4

/* The numbers of a world and of a level that never come. */
#define PL_RULE_NO_WORLD 0xFF
#define PL_RULE_NO_LEVEL 0xFFFF
#define PL_RULE_LEVEL(world, level) ((world) << 8 | (level))

typedef enum {
    PL_RULE_GROUP_GAME,
    PL_RULE_GROUP_TIME,
    PL_RULE_GROUP_RUNNING,
    PL_RULE_GROUP_STANDING_JUMP,
    PL_RULE_GROUP_WALKING_JUMP,
    PL_RULE_GROUP_RUNNING_JUMP,
    PL_RULE_GROUP_SWIMMING,
    PL_RULE_GROUP_SECOND_RUNNING,
    PL_RULE_GROUP_SECOND_STANDING_JUMP,
    PL_RULE_GROUP_SECOND_WALKING_JUMP,
    PL_RULE_GROUP_SECOND_RUNNING_JUMP,
    PL_RULE_GROUP_SECOND_SWIMMING,
    PL_RULE_GROUP_ENEMIES,
    PL_RULE_GROUP_BOWSER,
    PL_RULE_GROUP_TRUE_FORMS,
    PL_RULE_GROUP_POINTS,
    PL_RULE_GROUP_FLAGPOLE,
    PL_N_RULE_GROUPS,
} PlRuleGroup;

/** What each 1 of a rule's number stands for. */
typedef enum {
    PL_UNIT_COUNT,
    PL_UNIT_HUNDREDS,
    PL_UNIT_POINTS,
    PL_UNIT_TEN_POINTS,
    PL_UNIT_HUNDRED_POINTS,
    PL_UNIT_FRAMES,
    PL_UNIT_SLOW_TICKS,   /* of the game's slow timers */
    PL_UNIT_SPEED,        /* a 16th of a pixel a frame */
    PL_UNIT_FINE_SPEED,   /* a 256th */
    PL_UNIT_GRAVITY,      /* as much again in each frame */
    PL_UNIT_ACCELERATION, /* a 16th of that */

    /* Those from here on are no amounts. */
    PL_UNIT_SWITCH,
    PL_UNIT_WORLD,
    PL_UNIT_WORLD_OR_NONE,
    PL_UNIT_LEVEL,
    PL_UNIT_ENEMY,
} PlRuleUnit;

/** How the number is kept in the rule's spans. */
typedef enum {
    PL_FORM_BYTE,          /* in each; the ROM need only have the first */
    PL_FORM_LESS_ONE,      /* the same, less one */
    PL_FORM_WORD,          /* the high byte in the first span, and the low in the second */
    PL_FORM_NEGATIVE_WORD, /* the same, negated */
    PL_FORM_ACCELERATION,  /* the low byte, under a high byte that does not change */
    PL_FORM_FLOATING,      /* as an entry of the floating numbers */
    PL_FORM_COIN,          /* as hundreds, and the two tiles that show them */
    PL_FORM_FLAG,          /* as an amount, its decimal place, and two tiles */
    PL_FORM_FIRST_WORLD,   /* see pl-first-world.h */
    PL_FORM_PLANT_BRANCH,  /* see pl-rule-code.h, for this and the next two */
    PL_FORM_BOWSER_HITS,
    PL_FORM_INJURY_TIME,
    PL_N_RULE_FORMS,
} PlRuleForm;

/** Entries of a symbol that belong to one rule. */
typedef struct {
    PlSymbol symbol;
    guint8 index, size;
    gboolean is_negated;
} PlRuleSpan;

/** The games whose usual numbers differ. */
typedef enum {
    PL_EDITION_FIRST,
    PL_EDITION_EUROPE,
    PL_EDITION_LOST_LEVELS,
    PL_EDITION_ALL_NIGHT,
    PL_EDITION_DEMO,
    PL_N_EDITIONS,
} PlEdition;

typedef struct {
    const char *key;
    const char *label; /* within its group; marked with N_() */
    PlRuleGroup group;
    PlRuleUnit unit;
    PlRuleForm form;
    PlRuleSpan spans[PL_RULE_MAX_SPANS];
    int usual[PL_N_EDITIONS];
    int least, most[PL_N_EDITIONS]; /* outside these the game hangs or misbehaves */
    const char *note;               /* nullable: what else it does, except in the demo; N_() */
    PlSymbol only_with;             /* a game without this has no such rule; 0 if all have it */
} PlGameRule;

/** Returns: (transfer none) (nullable): each rule, group by group, and then %NULL */
const PlGameRule *pl_game_rule_at(guint index);

/** Returns: (transfer none) (nullable): the one with @key */
const PlGameRule *pl_game_rule_find(const char *key);

/** Returns: whether the rule means anything in this game: not all have a world 9, say */
gboolean pl_game_rule_applies(const PlGameRule *rule, const PlLayout *layout);

/** Returns: (transfer full): its translated name, with that of its group */
char *pl_game_rule_get_title(const PlGameRule *rule);

/** Returns: (transfer none): translated */
const char *pl_rule_group_get_label(PlRuleGroup group);

PlEdition pl_layout_get_edition(const PlLayout *layout);
