/* test-arena.h: an empty first level, in which a test measures what a rule does in the console. */
#pragma once

#include "game/rules/pl-rule-values.h"
#include "support/test-run.h"

#define ARENA_FLOOR_ROW 11
#define ARENA_FLOOR_Y (ARENA_FLOOR_ROW * PL_RUN_CELL) /* the PLAYER_Y of one who stands there */

#define BUTTON_A PL_NES_BUTTON_A
#define BUTTON_B PL_NES_BUTTON_B
#define BUTTON_LEFT PL_NES_BUTTON_LEFT
#define BUTTON_RIGHT PL_NES_BUTTON_RIGHT

/** Measures a rule, in its unit, in a game that may be edited further. */
typedef double (*ArenaMeasure)(PlGame *game, const PlGameRule *rule);

typedef struct {
    const char *keys; /* a pattern, with * for anything */
    ArenaMeasure measure;
    double steps, share; /* it may be off by so many of the rule's steps, and that share of it */
} ArenaProbe;

/** Adds @test for the demo and each release. */
void arena_add_test(const char *path, void (*test)(PlGame *game));

/** Adds a test in which each rule that @probe names has its least value and its most. */
void arena_add_probe(const char *path, const ArenaProbe *probe);

/** Gives a rule a value, which it must take. */
void arena_set(PlGame *game, const char *key, const char *value);

/** Returns: the value of a rule that is an amount, in its unit */
double arena_get(const PlGame *game, const char *key);

/** Returns: (transfer full): the first level, with the player in control; Luigi, if @is_second */
PlRun *arena_start(const PlGame *game, PlPower power, gboolean is_second);

/** Returns: (transfer full): the game switched on and started with @buttons, in its first area */
PlRun *arena_press_start(const PlGame *game, guint8 buttons);

gboolean arena_is_demo(const PlRun *run);
double arena_get_rate(const PlRun *run); /* frames a second */

/** Returns: a variable that has no symbol: its @label in the demo, else the @usual address */
guint16 arena_find(const PlRun *run, const char *label, guint16 usual);
guint8 arena_peek(const PlRun *run, const char *label, guint16 usual);

int arena_get_x(const PlRun *run);

/** Puts the player's left edge at @x, and the top of his box at @y. */
void arena_place(PlRun *run, int x, int y);
