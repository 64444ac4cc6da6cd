#include "game/rules/pl-game-rules.h"

#include <glib/gi18n.h>

#include "game/layout/pl-rule-symbols.h"
#include "game/model/pl-first-world.h"
#include "game/rules/pl-rule-code.h"

/* The frames between ticks of the slow timers, less one, in Europe's release. */
#define EUROPE_TIMER_INTERVAL 0x11

/* Columns are built at 4 pixels a frame, and must keep ahead of the screen. */
#define FASTEST 60
#define SLOWEST 8
#define WEAKEST_TAKE_OFF 0x100
#define STRONGEST_TAKE_OFF 0x700
/* With none, the player never comes down. */
#define LEAST_GRAVITY 4
/* With more, a fall can overshoot its top speed by enough to pass through a floor. */
#define MOST_FALL_GRAVITY 0x90
#define MOST_FALL_GRAVITY_IN_EUROPE 0xD0
#define LEAST_ACCELERATION 16
/* With less, the star's tune may never end. */
#define LEAST_STAR_TIME 5
#define LAST_WORLD (PL_MAX_WORLDS - 1)

/* The place of a thing in its table */
enum {
    STANDING = 0,
    WALKING = 2,
    RUNNING = 3,
    SWIMMING = 5
};
enum {
    RUN,
    WALK,
    WADE,
    BRAKE = WADE
};

// clang-format off
#define SPAN(name, index, size) { PL_SYMBOL_##name, index, size, FALSE }
#define AT(name, index) SPAN(name, index, 1)
#define BYTE(name) AT(name, 0)
#define NEGATED(name, index) { PL_SYMBOL_##name, index, 1, TRUE }
#define IS(group, unit, form) PL_RULE_GROUP_##group, PL_UNIT_##unit, PL_FORM_##form

/* A number for each PlEdition */
#define EACH(usual, europe, demo) { usual, europe, usual, usual, demo }
#define BUT_DEMO(usual, demo) EACH(usual, usual, demo)
#define ALL(number) BUT_DEMO(number, number)

#define TIMER(key, label, index, usual) \
    { "timer." key, label, IS(TIME, HUNDREDS, BYTE), { AT(TIMERS, index) }, ALL(usual), 1, ALL(9) }

#define TOP_SPEED(key, label, index, usual, europe, demo, note) \
    { "physics." key, label, IS(RUNNING, SPEED, BYTE), \
      { AT(TOP_SPEEDS, index), NEGATED(TOP_SPEEDS_LEFT, index) }, \
      EACH(usual, europe, demo), SLOWEST, ALL(FASTEST), note }

#define ACCELERATION(key, label, index, usual, europe, demo, note) \
    { "physics." key, label, IS(RUNNING, ACCELERATION, ACCELERATION), { AT(ACCELERATIONS, index) }, \
      EACH(usual, europe, demo), LEAST_ACCELERATION, ALL(G_MAXUINT16), note }

#define SECOND_ACCELERATION(key, label, index, usual) \
    { "physics.player-2." key, label, IS(SECOND_RUNNING, ACCELERATION, ACCELERATION), \
      { AT(SECOND_ACCELERATIONS, index) }, ALL(usual), LEAST_ACCELERATION, ALL(G_MAXUINT16), \
      .only_with = PL_SYMBOL_SECOND_ACCELERATIONS }

/* The game has five jumps, of which the first two are alike, and so are the last two. */
#define TAKE_OFF(key, group, index, size, usual, europe, demo) \
    { "physics." key ".speed", N_("Speed Upward"), IS(group, FINE_SPEED, NEGATIVE_WORD), \
      { SPAN(TAKE_OFF_SPEEDS, index, size), SPAN(TAKE_OFF_FRACTIONS, index, size) }, \
      EACH(usual, europe, demo), WEAKEST_TAKE_OFF, ALL(STRONGEST_TAKE_OFF) }

#define RISE(key, group, table, index, size, usual, europe, demo, only) \
    { "physics." key ".rise-gravity", N_("Gravity While A Is Held"), IS(group, GRAVITY, BYTE), \
      { SPAN(table, index, size) }, EACH(usual, europe, demo), LEAST_GRAVITY, ALL(G_MAXUINT8), \
      .only_with = (only) }

#define FALL(key, group, table, index, size, usual, europe, demo, only) \
    { "physics." key ".fall-gravity", N_("Gravity Afterwards"), IS(group, GRAVITY, BYTE), \
      { SPAN(table, index, size) }, EACH(usual, europe, demo), LEAST_GRAVITY, \
      EACH(MOST_FALL_GRAVITY, MOST_FALL_GRAVITY_IN_EUROPE, MOST_FALL_GRAVITY), .only_with = (only) }

#define SECOND_JUMP(key, group, index, size, rise, fall) \
    RISE("player-2." key, group, SECOND_RISE_GRAVITIES, index, size, rise, rise, rise, PL_SYMBOL_SECOND_RISE_GRAVITIES), \
    FALL("player-2." key, group, SECOND_FALL_GRAVITIES, index, size, fall, fall, fall, PL_SYMBOL_SECOND_FALL_GRAVITIES)

#define TRUE_FORM(world, label, usual, only) \
    { "bowser.true-form." #world, label, IS(TRUE_FORMS, ENEMY, BYTE), { AT(TRUE_FORMS, (world) - 1) }, \
      BUT_DEMO(PL_ENEMY_##usual, PL_ENEMY_BOWSER), 0, ALL(G_MAXUINT8), .only_with = (only) }

/* The demo has no floating numbers, and counts in hundreds. */
#define FLOATING(key, label, symbol, usual) \
    { "score." key, label, IS(POINTS, POINTS, FLOATING), { BYTE(symbol) }, \
      BUT_DEMO(usual, (usual) / 100), 0, BUT_DEMO(G_MAXINT, 99) }

#define FLAG(stretch, label, usual, demo) \
    { "score.flagpole." #stretch, label, IS(FLAGPOLE, POINTS, FLAG), \
      { AT(FLAG_POINTS, (stretch) - 1), AT(FLAG_PLACES, (stretch) - 1), SPAN(FLAG_PICTURES, 2 * ((stretch) - 1), 2) }, \
      BUT_DEMO(usual, demo), 0, BUT_DEMO(G_MAXINT, 99) }

static const PlGameRule rules[] = {
    { "lives", N_("Lives"), IS(GAME, COUNT, LESS_ONE), { BYTE(LIVES), BYTE(CONTINUE_LIVES) },
      ALL(3), 1, BUT_DEMO(99, 9) },
    { "coins-per-life", N_("Coins for a Life"), IS(GAME, COUNT, BYTE), { BYTE(COINS_PER_LIFE) },
      ALL(100), 1, BUT_DEMO(G_MAXUINT8, 100), N_("The counter on the screen still goes round at 100") },
    { "first-world", N_("First World"), IS(GAME, WORLD, FIRST_WORLD),
      { BYTE(FIRST_WORLD), SPAN(START_CODE, 0, PL_START_CODE_SIZE), SPAN(START_ROOM, 0, PL_START_ROOM_SIZE),
        SPAN(SEQUEL_START_CODE, 0, PL_SEQUEL_START_CODE_SIZE) },
      ALL(0), 0, ALL(LAST_WORLD), N_("The title screen still shows 1-1") },
    { "hard-mode", N_("Hard Mode From"), IS(GAME, LEVEL, WORD), { BYTE(HARD_WORLD_BYTE), BYTE(HARD_LEVEL_BYTE) },
      { PL_RULE_LEVEL(4, 2), PL_RULE_LEVEL(4, 2), PL_RULE_LEVEL(3, 3), PL_RULE_LEVEL(3, 3), PL_RULE_LEVEL(4, 2) },
      0, ALL(PL_RULE_LEVEL(LAST_WORLD, G_MAXUINT8)), N_("More enemies and shorter lifts") },
    { "plants-in-1-1", N_("Plants in 1-1"), IS(GAME, SWITCH, PLANT_BRANCH), { SPAN(PLANT_BRANCH, 0, PL_PLANT_BRANCH_SIZE) },
      { FALSE, FALSE, TRUE, FALSE, FALSE }, FALSE, ALL(TRUE) },

    TIMER("long", N_("Long Timer"), 0, 4),
    TIMER("medium", N_("Medium Timer"), 1, 3),
    TIMER("short", N_("Short Timer"), 2, 2),
    { "timer.tick", N_("One Tick of the Timer"), IS(TIME, FRAMES, BYTE), { BYTE(CLOCK_FRAMES) },
      EACH(24, 20, 24), 2, ALL(G_MAXUINT8) },
    { "star-time", N_("Star"), IS(TIME, SLOW_TICKS, BYTE), { BYTE(STAR_TIME) },
      BUT_DEMO(35, 40), LEAST_STAR_TIME, ALL(G_MAXUINT8) },
    { "injury-time", N_("Safety After a Hit"), IS(TIME, SLOW_TICKS, INJURY_TIME),
      { BYTE(INJURY_TIME), SPAN(INJURY_SOUND, 0, PL_INJURY_SOUND_SIZE), SPAN(INJURY_ROOM, 0, PL_INJURY_ROOM_SIZE) },
      BUT_DEMO(8, 15), 1, ALL(G_MAXUINT8) },
    { "coin-brick-time", N_("Brick with Many Coins"), IS(TIME, SLOW_TICKS, BYTE), { BYTE(COIN_BRICK_TIME) },
      BUT_DEMO(11, 30), 1, ALL(G_MAXUINT8) },

    TOP_SPEED("walk-speed", N_("Walking Speed"), WALK, 24, 28, 24, N_("Also for swimming")),
    TOP_SPEED("run-speed", N_("Running Speed"), RUN, 40, 48, 40, NULL),
    TOP_SPEED("wade-speed", N_("Speed on the Sea Floor"), WADE, 16, 19, 12, NULL),
    ACCELERATION("walk-acceleration", N_("Gaining Speed at a Walk"), WALK, 152, 256, 64, N_("Also slowing from one")),
    ACCELERATION("run-acceleration", N_("Gaining Speed at a Run"), RUN, 228, 448, 64, NULL),
    ACCELERATION("braking", N_("Slowing from a Run"), BRAKE, 208, 384, 128, NULL),

    TAKE_OFF("standing-jump", STANDING_JUMP, STANDING, 2, 1024, 1228, 1088),
    RISE("standing-jump", STANDING_JUMP, RISE_GRAVITIES, STANDING, 2, 32, 48, 32, 0),
    FALL("standing-jump", STANDING_JUMP, FALL_GRAVITIES, STANDING, 2, 112, 168, 96, 0),
    TAKE_OFF("walking-jump", WALKING_JUMP, WALKING, 1, 1024, 1228, 1088),
    RISE("walking-jump", WALKING_JUMP, RISE_GRAVITIES, WALKING, 1, 30, 45, 32, 0),
    FALL("walking-jump", WALKING_JUMP, FALL_GRAVITIES, WALKING, 1, 96, 144, 96, 0),
    TAKE_OFF("running-jump", RUNNING_JUMP, RUNNING, 2, 1280, 1536, 1216),
    RISE("running-jump", RUNNING_JUMP, RISE_GRAVITIES, RUNNING, 2, 40, 56, 32, 0),
    FALL("running-jump", RUNNING_JUMP, FALL_GRAVITIES, RUNNING, 2, 144, 208, 96, 0),
    TAKE_OFF("swimming", SWIMMING, SWIMMING, 1, 384, 384, 416),
    RISE("swimming", SWIMMING, RISE_GRAVITIES, SWIMMING, 1, 13, 13, 16, 0),
    FALL("swimming", SWIMMING, FALL_GRAVITIES, SWIMMING, 1, 10, 10, 16, 0),

    SECOND_ACCELERATION("walk-acceleration", N_("Gaining Speed at a Walk"), WALK, 104),
    SECOND_ACCELERATION("run-acceleration", N_("Gaining Speed at a Run"), RUN, 180),
    SECOND_ACCELERATION("braking", N_("Slowing from a Run"), BRAKE, 160),
    SECOND_JUMP("standing-jump", SECOND_STANDING_JUMP, STANDING, 2, 24, 66),
    SECOND_JUMP("walking-jump", SECOND_WALKING_JUMP, WALKING, 1, 24, 62),
    SECOND_JUMP("running-jump", SECOND_RUNNING_JUMP, RUNNING, 2, 34, 93),
    SECOND_JUMP("swimming", SECOND_SWIMMING, SWIMMING, 1, 13, 10),

    { "enemy.walk-speed", N_("Walkers"), IS(ENEMIES, SPEED, BYTE), { NEGATED(WALKER_SPEED, 0) },
      EACH(8, 10, 8), 1, ALL(32), N_("Until they are stunned or stomped") },
    { "enemy.shell-speed", N_("Kicked Shells"), IS(ENEMIES, SPEED, BYTE), { BYTE(SHELL_SPEED), NEGATED(SHELL_SPEED_LEFT, 0) },
      EACH(48, 56, 48), SLOWEST, ALL(80) },
    { "enemy.bullet-speed", N_("Bullets from Cannons"), IS(ENEMIES, SPEED, BYTE), { BYTE(BULLET_SPEED), NEGATED(BULLET_SPEED_LEFT, 0) },
      EACH(24, 28, 24), SLOWEST, ALL(80) },

    { "bowser.hits", N_("Fireballs to Defeat Him"), IS(BOWSER, COUNT, BOWSER_HITS),
      { BYTE(BOWSER_HITS), SPAN(BOWSER_SPEED, 0, PL_BOWSER_SPEED_SIZE), SPAN(BOWSER_CALL, 0, PL_BOWSER_CALL_SIZE) },
      ALL(5), 1, ALL(G_MAXUINT8) },
    { "bowser.hammers-from", N_("Hammers from World"), IS(BOWSER, WORLD_OR_NONE, BYTE), { BYTE(HAMMER_WORLD) },
      BUT_DEMO(5, PL_RULE_NO_WORLD), 0, ALL(LAST_WORLD) },
    { "bowser.no-flames-from", N_("No Flames from World"), IS(BOWSER, WORLD_OR_NONE, BYTE), { BYTE(FLAMELESS_WORLD) },
      BUT_DEMO(5, PL_RULE_NO_WORLD), 0, ALL(LAST_WORLD) },
    { "bowser.flames-again-in", N_("Flames Again in World"), IS(BOWSER, WORLD_OR_NONE, BYTE), { BYTE(FLAME_WORLD) },
      BUT_DEMO(7, PL_RULE_NO_WORLD), 0, ALL(LAST_WORLD) },

    TRUE_FORM(1, N_("World 1"), GOOMBA, 0),
    TRUE_FORM(2, N_("World 2"), GREEN_KOOPA, 0),
    TRUE_FORM(3, N_("World 3"), BUZZY_BEETLE, 0),
    TRUE_FORM(4, N_("World 4"), SPINY_FRENZY, 0),
    TRUE_FORM(5, N_("World 5"), LAKITU, 0),
    TRUE_FORM(6, N_("World 6"), BLOOPER, 0),
    TRUE_FORM(7, N_("World 7"), HAMMER_BRO, 0),
    TRUE_FORM(8, N_("World 8"), BOWSER, 0),
    TRUE_FORM(9, N_("World 9"), BOWSER, PL_SYMBOL_ENDLESS_WORLD),

    { "score.coin", N_("Coin"), IS(POINTS, POINTS, COIN), { BYTE(COIN_POINTS), BYTE(COIN_PICTURE) },
      BUT_DEMO(200, 1), 0, BUT_DEMO(G_MAXINT, 99) },
    { "score.brick", N_("Broken Brick"), IS(POINTS, TEN_POINTS, BYTE), { BYTE(BRICK_POINTS) },
      BUT_DEMO(5, 1), 0, BUT_DEMO(9, 99) },
    FLOATING("power-up", N_("Power-Up"), POWER_UP_POINTS, 1000),
    FLOATING("goomba", N_("Goomba, Knocked Out"), GOOMBA_POINTS, 100),
    FLOATING("enemy", N_("Other Enemies, Knocked Out"), ENEMY_POINTS, 200),
    FLOATING("bowser", N_("Bowser, by Fireballs"), BOWSER_POINTS, 5000),
    { "score.time", N_("Each Tick Left on the Timer"), IS(POINTS, TEN_POINTS, BYTE), { BYTE(TIME_POINTS) },
      ALL(5), 0, ALL(9) },
    { "score.firework", N_("Firework"), IS(POINTS, HUNDRED_POINTS, BYTE), { BYTE(FIREWORK_POINTS) },
      ALL(5), 0, ALL(9) },

    FLAG(1, N_("At the Top"), 5000, 30),
    FLAG(2, N_("High Up"), 2000, 22),
    FLAG(3, N_("In the Middle"), 800, 16),
    FLAG(4, N_("Low Down"), 400, 10),
    FLAG(5, N_("At the Foot"), 100, 6),
};
// clang-format on

static const char *const group_labels[PL_N_RULE_GROUPS] = {
    [PL_RULE_GROUP_GAME] = N_("The Game"),
    [PL_RULE_GROUP_TIME] = N_("Times"),
    [PL_RULE_GROUP_RUNNING] = N_("Walking and Running"),
    [PL_RULE_GROUP_STANDING_JUMP] = N_("Standing Jump"),
    [PL_RULE_GROUP_WALKING_JUMP] = N_("Walking Jump"),
    [PL_RULE_GROUP_RUNNING_JUMP] = N_("Running Jump"),
    [PL_RULE_GROUP_SWIMMING] = N_("Swimming"),
    [PL_RULE_GROUP_SECOND_RUNNING] = N_("Luigi’s Walking and Running"),
    [PL_RULE_GROUP_SECOND_STANDING_JUMP] = N_("Luigi’s Standing Jump"),
    [PL_RULE_GROUP_SECOND_WALKING_JUMP] = N_("Luigi’s Walking Jump"),
    [PL_RULE_GROUP_SECOND_RUNNING_JUMP] = N_("Luigi’s Running Jump"),
    [PL_RULE_GROUP_SECOND_SWIMMING] = N_("Luigi’s Swimming"),
    [PL_RULE_GROUP_ENEMIES] = N_("Speed of Enemies"),
    [PL_RULE_GROUP_BOWSER] = N_("Bowser"),
    [PL_RULE_GROUP_TRUE_FORMS] = N_("Bowser’s True Form"),
    [PL_RULE_GROUP_POINTS] = N_("Score"),
    [PL_RULE_GROUP_FLAGPOLE] = N_("Score at the Flagpole"),
};

const PlGameRule *pl_game_rule_at(guint index)
{
    return index < G_N_ELEMENTS(rules) ? &rules[index] : NULL;
}

const PlGameRule *pl_game_rule_find(const char *key)
{
    for (const PlGameRule *rule = rules; rule < rules + G_N_ELEMENTS(rules); rule++) {
        if (g_str_equal(rule->key, key))
            return rule;
    }
    return NULL;
}

gboolean pl_game_rule_applies(const PlGameRule *rule, const PlLayout *layout)
{
    return rule->only_with == 0 || pl_layout_has(layout, rule->only_with);
}

char *pl_game_rule_get_title(const PlGameRule *rule)
{
    return g_strdup_printf(C_("setting and value", "%s: %s"), pl_rule_group_get_label(rule->group),
                           _(rule->label));
}

const char *pl_rule_group_get_label(PlRuleGroup group)
{
    g_return_val_if_fail(group < PL_N_RULE_GROUPS, NULL);

    return _(group_labels[group]);
}

PlEdition pl_layout_get_edition(const PlLayout *layout)
{
    switch (layout->catalogue) {
    case PL_CATALOGUE_PLUMB_BOB:
        return PL_EDITION_DEMO;
    case PL_CATALOGUE_LOST_LEVELS:
        return PL_EDITION_LOST_LEVELS;
    case PL_CATALOGUE_ALL_NIGHT:
        return PL_EDITION_ALL_NIGHT;
    default:
        return pl_layout_number(layout, PL_SYMBOL_TIMER_INTERVAL, 0) == EUROPE_TIMER_INTERVAL
                   ? PL_EDITION_EUROPE
                   : PL_EDITION_FIRST;
    }
}
