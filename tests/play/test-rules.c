/* Lives, worlds, times, Bowser and the score are as the rules say, at both ends of each range. */
#include <math.h>

#include "game/io/pl-expand.h"
#include "game/layout/pl-rule-symbols.h"
#include "game/model/pl-stages.h"
#include "game/model/pl-worlds.h"
#include "play/pl-steering.h"
#include "support/test-nestopia.h"
#include "test-arena.h"

/* Variables of the real games that have no symbol */
#define SPARE_LIVES 0x075A
#define COINS 0x075E
#define SCORE 0x07DD /* in tens */
#define HARD_MODE 0x06CC
#define INJURY_TIMER 0x079E
#define PLAYING_SOUND 0x00F1
#define BOWSER_HITS 0x0483
#define BOWSER_SPEED 0x0365
#define HAMMER_STATES 0x002A
#define CONTINUE_WORLD 0x07FD
#define SPRITES 0x0200

#define INJURY_SOUND 0x10
#define N_HAMMERS 9
#define DEMO_MISSILE 0x3B
#define DEMO_FIRST_MISSILE 9
#define SCORE_DIGITS 6
#define ITEM_SLOT 5
#define BLOCK_COLUMN 8
#define BLOCK_ROW 7
#define POLE_COLUMN 20
#define SECOND 60
#define PATIENCE (200 * SECOND)

/* Holds @buttons until @condition is true, which it must become. */
#define HOLD_UNTIL(run, buttons, condition)      \
    for (guint held = 0; !(condition); held++) { \
        g_assert_cmpuint(held, <, PATIENCE);     \
        test_run_hold(run, buttons, 1);          \
    }

static guint get_lives(const PlRun *run)
{
    return arena_peek(run, "lives", SPARE_LIVES) + !arena_is_demo(run);
}

static guint read_digits(const PlRun *run, guint16 address, guint count)
{
    guint number = 0;

    for (guint i = 0; i < count; i++)
        number = 10 * number + pl_nes_peek(run->nes, address + i);
    return number;
}

static guint get_score(const PlRun *run)
{
    return read_digits(run, arena_find(run, "score_digits", SCORE), SCORE_DIGITS) *
           (arena_is_demo(run) ? 1 : 10);
}

static guint get_time(const PlRun *run)
{
    return read_digits(run, pl_layout_address(run->layout, PL_SYMBOL_TIMER_DIGITS),
                       PL_RUN_TIMER_DIGITS);
}

/* Returns: (transfer full): a run with the player below a block of @kind */
static PlRun *start_below(PlGame *game, PlObjectKind kind, PlPower power)
{
    test_run_add_object(test_run_clear_first_level(game), kind, BLOCK_COLUMN, BLOCK_ROW, 1);

    PlRun *run = arena_start(game, power, FALSE);
    arena_place(run, BLOCK_COLUMN * PL_RUN_CELL, ARENA_FLOOR_Y);
    return run;
}

static void jump(PlRun *run)
{
    test_run_hold(run, BUTTON_A, SECOND / 4);
    HOLD_UNTIL(run, 0, pl_run_get_player(run).standing);
    test_run_hold(run, 0, 1);
}

/* Hits the block, and goes to what comes out until that is gone. */
static void take_item(PlRun *run)
{
    jump(run);
    test_run_hold(run, 0, SECOND / 2);
    for (guint i = 0; pl_run_get_at(run, PL_SYMBOL_ENEMY_ACTIVE, ITEM_SLOT); i++) {
        g_assert_cmpuint(i, <, SECOND);
        arena_place(run, pl_run_get_position(run, PL_SYMBOL_ENEMY_PAGE, ITEM_SLOT),
                    pl_run_get_at(run, PL_SYMBOL_ENEMY_Y, ITEM_SLOT) - PL_RUN_CELL);
        test_run_hold(run, 0, 1);
    }
}

/* The start of a game */

static double measure_lives(PlGame *game, const PlGameRule *rule)
{
    g_autoptr(PlRun) run = arena_press_start(game, 0);
    guint lives = get_lives(run);

    if (!pl_layout_has(run->layout, PL_SYMBOL_CONTINUE_LIVES))
        return lives;
    pl_nes_poke(run->nes, SPARE_LIVES, 0);
    test_run_hold(run, 0, SECOND);
    pl_run_set(run, PL_SYMBOL_PLAYER_TASK, PL_PLAYER_TASK_LOST);
    test_run_hold(run, 0, SECOND);
    HOLD_UNTIL(run, PL_NES_BUTTON_START, pl_run_get(run, PL_SYMBOL_MODE) == PL_MODE_PLAY);
    g_assert_cmpuint(get_lives(run), ==, lives);
    return lives;
}

static double measure_coins_per_life(PlGame *game, const PlGameRule *rule)
{
    PlArea *area = test_run_clear_first_level(game);

    for (int page = 0; page <= 16; page++)
        test_run_add_object(area, PL_OBJECT_COIN_ROW, 4 + 16 * page, ARENA_FLOOR_ROW - 1, 16);

    g_autoptr(PlRun) run = arena_start(game, PL_POWER_SMALL, FALSE);
    guint lives = get_lives(run);
    HOLD_UNTIL(run, BUTTON_RIGHT | BUTTON_B, get_lives(run) > lives);
    return get_score(run) / arena_get(game, "score.coin");
}

static void assert_starts_in(const PlRun *run, guint world)
{
    g_assert_cmpuint(pl_run_get_player(run).world, ==, world);
    g_assert_cmpuint(pl_run_get(run, PL_SYMBOL_LEVEL), ==, 0);
    g_assert_cmpuint(pl_run_get_player(run).area, ==,
                     pl_game_get_worlds(run->game)->worlds[world].stages[0].area);
    g_assert_cmpuint(test_run_count_wrong_cells(run), ==, 0);
}

static void test_first_world(PlGame *game)
{
    for (guint world = 0; world <= pl_game_get_last_world(game); world++) {
        g_autofree char *value = g_strdup_printf("%u", world + 1);

        arena_set(game, "first-world", value);

        g_autoptr(PlRun) run = arena_press_start(game, 0);
        assert_starts_in(run, world);
    }

    guint last = pl_game_get_last_world(game);
    g_autoptr(PlRun) with_a = arena_press_start(game, BUTTON_A);
    g_autoptr(PlRun) playtest = test_run_start(game, "1-1", (PlStartOptions){ 0 });
    assert_starts_in(with_a, last);
    assert_starts_in(playtest, 0);
    if (pl_game_can_expand(game)) {
        g_autoptr(PlGame) expanded = pl_game_expand(game, NULL);
        g_autoptr(PlRun) run = arena_press_start(expanded, 0);

        assert_starts_in(run, last);
    }
}

static void test_continuing(PlGame *game)
{
    arena_set(game, "first-world", "6");

    g_autoptr(PlRun) run = pl_run_new(game, NULL);
    HOLD_UNTIL(run, 0, pl_run_is_running(run, PL_MODE_TITLE));
    test_run_hold(run, 0, 4);
    g_assert_cmpuint(pl_run_get_player(run).area, ==, test_game_place(game, "1-1").area);
    pl_nes_poke(run->nes, CONTINUE_WORLD, 6);
    test_run_hold(run, PL_NES_BUTTON_START | BUTTON_A, 1);
    HOLD_UNTIL(run, 0, pl_run_is_in_area(run));
    assert_starts_in(run, 6);
}

static void test_lettered_worlds(PlGame *game)
{
    arena_set(game, "first-world", "6");

    g_autoptr(PlRun) run = pl_run_new(game, NULL);
    HOLD_UNTIL(run, 0, pl_run_is_running(run, PL_MODE_TITLE));

    /* The count of wins is the file of one byte. */
    for (guint i = 0; i < pl_rom_get_n_sections(run->rom); i++) {
        if (pl_rom_get_section(run->rom, i)->size == 1)
            pl_nes_poke(run->nes, pl_rom_get_section(run->rom, i)->load_address, 8);
    }
    test_run_hold(run, 0, 4);
    test_run_hold(run, PL_NES_BUTTON_START | BUTTON_A, 1);
    HOLD_UNTIL(run, 0, pl_run_is_in_area(run));
    assert_starts_in(run, pl_layout_find_world(run->layout, 1, 0));
}

static void test_hard_mode(PlGame *game)
{
    static const char *const levels[] = { "1-1", "1-3", "1-4", "2-1" };
    static const struct {
        const char *value;
        guint n_easy;
    } cases[] = { { "1-1", 0 }, { "1-4", 2 }, { "2-1", 3 }, { "never", 4 } };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        arena_set(game, "hard-mode", cases[i].value);
        for (guint j = 0; j < G_N_ELEMENTS(levels); j++) {
            g_autoptr(PlRun) run = test_run_start(game, levels[j], (PlStartOptions){ 0 });
            PlPlace place = test_game_place(game, levels[j]);
            gboolean is_hard = j >= cases[i].n_easy;

            g_assert_cmpint(arena_peek(run, "hard_mode", HARD_MODE) != 0, ==, is_hard);
            g_assert_cmpint(place.level >= pl_game_get_traits(game, place.world).first_hard_level,
                            ==, is_hard);
        }
    }
}

static void assert_plants(const PlGame *game, gboolean has_plants)
{
    g_autoptr(PlRun) run = arena_start(game, PL_POWER_SMALL, FALSE);

    g_assert_cmpint(test_run_find_enemy(run, PL_ENEMY_PIRANHA_PLANT) >= 0, ==, has_plants);
    g_assert_cmpint(pl_game_get_traits(game, 0).first_pipes_empty, ==, !has_plants);
}

static void test_plants(PlGame *game)
{
    gboolean has_always = pl_game_get_layout(game)->catalogue == PL_CATALOGUE_LOST_LEVELS;

    test_run_add_object(test_run_clear_first_level(game), PL_OBJECT_PIPE, 18, 9, 2);
    assert_plants(game, has_always);
    if (has_always)
        return;
    arena_set(game, "plants-in-1-1", "yes");
    assert_plants(game, TRUE);
}

/* Times */

static double measure_timer(PlGame *game, const PlGameRule *rule)
{
    test_run_clear_first_level(game)->header.timer = rule->spans[0].index + 1;

    g_autoptr(PlRun) run = arena_start(game, PL_POWER_SMALL, FALSE);
    return get_time(run);
}

static double measure_tick(PlGame *game, const PlGameRule *rule)
{
    const guint frames = 4 * pl_game_rule_get(rule, game);

    test_run_clear_first_level(game);

    g_autoptr(PlRun) run = arena_start(game, PL_POWER_SMALL, FALSE);
    guint time = get_time(run), waited = 0;
    HOLD_UNTIL(run, 0, get_time(run) < time);
    for (time = get_time(run); get_time(run) > time - 4 && waited < 2 * frames; waited++)
        test_run_hold(run, 0, 1);
    return waited / 4.0 / arena_get_rate(run);
}

static double measure_star(PlGame *game, const PlGameRule *rule)
{
    g_autoptr(PlRun) run = start_below(game, PL_OBJECT_BRICK_STAR, PL_POWER_SMALL);
    guint frames = 0;

    take_item(run);
    for (; pl_run_get(run, PL_SYMBOL_INVINCIBLE) > 0 && frames < PATIENCE; frames++)
        test_run_hold(run, 0, 1);
    return frames / arena_get_rate(run);
}

static double measure_injury(PlGame *game, const PlGameRule *rule)
{
    test_run_add_enemy(test_run_clear_first_level(game), PL_ENEMY_GOOMBA, 17, ARENA_FLOOR_ROW);

    g_autoptr(PlRun) run = arena_start(game, PL_POWER_BIG, FALSE);
    guint frames = 0;

    HOLD_UNTIL(run, BUTTON_RIGHT, pl_run_get(run, PL_SYMBOL_PLAYER_POWER) == PL_POWER_SMALL);
    pl_run_remove_enemies(run);
    test_run_hold(run, 0, 1);
    if (!arena_is_demo(run))
        g_assert_cmphex(pl_nes_peek(run->nes, PLAYING_SOUND), ==, INJURY_SOUND);
    HOLD_UNTIL(run, 0, pl_run_get_player(run).status == PL_PLAYER_IN_CONTROL);
    for (; arena_peek(run, "hero_grace", INJURY_TIMER) > 0 && frames < PATIENCE; frames++)
        test_run_hold(run, 0, 1);
    return frames / arena_get_rate(run);
}

/* The last coin is the first after the time is up, so this is late by up to one jump. */
static double measure_coin_brick(PlGame *game, const PlGameRule *rule)
{
    g_autoptr(PlRun) run = start_below(game, PL_OBJECT_BRICK_COINS, PL_POWER_SMALL);
    guint first = 0, last = 0, score = 0;

    for (guint frame = 1; frame < last + 2 * SECOND && frame < PATIENCE; frame++) {
        test_run_hold(run, frame % 40 < 20 ? BUTTON_A : 0, 1);
        if (get_score(run) > score)
            last = frame;
        first = first > 0 ? first : last;
        score = get_score(run);
    }
    return (last - first) / arena_get_rate(run);
}

/* Floating numbers */

/* Asserts that the game shows its picture of the points of @rule, if it has such pictures. */
static void assert_floats(const PlRun *run, const PlGameRule *rule)
{
    static const int points[] = { 0, 100, 200, 400, 500, 800, 1000, 2000, 4000, 5000, 8000 };
    guint entry = 0, count = 0;

    if (arena_is_demo(run))
        return;
    while (points[entry] != pl_game_rule_get(rule, run->game))
        entry++;
    for (guint16 at = SPRITES; at < SPRITES + 0xFC; at += 4) {
        count += pl_nes_peek(run->nes, at) < PL_NES_HEIGHT &&
                 pl_nes_peek(run->nes, at + 1) ==
                     pl_layout_read(run->layout, PL_SYMBOL_FLOATING_PICTURES, 2 * entry) &&
                 pl_nes_peek(run->nes, at + 5) ==
                     pl_layout_read(run->layout, PL_SYMBOL_FLOATING_PICTURES, 2 * entry + 1);
    }
    g_assert_cmpuint(count, ==, 1);
}

/* Bowser */

/* A star would earn points for his flames. */
static void protect(PlRun *run)
{
    pl_nes_poke(run->nes, arena_find(run, "hero_grace", INJURY_TIMER), G_MAXUINT8);
    pl_run_set(run, PL_SYMBOL_TIMER_DIGITS, 9);
}

static PlRun *meet_bowser(PlGame *game, guint world)
{
    test_run_add_enemy(test_run_clear_first_level(game), PL_ENEMY_BOWSER, 20, ARENA_FLOOR_ROW - 3);

    PlRun *run = arena_start(game, PL_POWER_FIERY, FALSE);
    pl_run_set(run, PL_SYMBOL_WORLD, world);
    protect(run);
    HOLD_UNTIL(run, BUTTON_RIGHT, test_run_find_enemy(run, PL_ENEMY_BOWSER) >= 0);
    if (!arena_is_demo(run))
        g_assert_cmpuint(pl_nes_peek(run->nes, BOWSER_SPEED), ==, 2);
    HOLD_UNTIL(run, BUTTON_RIGHT, pl_run_get_player(run).screen_x > 8 * PL_RUN_CELL);
    test_run_hold(run, 0, SECOND / 2);
    return run;
}

/* Returns: the fireballs that hit him before he fell. He has the first slot. */
static guint defeat_bowser(PlRun *run)
{
    guint hits = 0, left = arena_peek(run, "body_memory", BOWSER_HITS);

    for (guint frame = 0; left > 0; frame++) {
        g_assert_cmpuint(frame, <, PATIENCE);
        arena_place(run, pl_run_get_position(run, PL_SYMBOL_ENEMY_PAGE, 0) - 2 * PL_RUN_CELL,
                    pl_run_get(run, PL_SYMBOL_ENEMY_Y) - PL_RUN_CELL / 2);
        pl_run_set(run, PL_SYMBOL_PLAYER_SPEED_Y, 0);
        protect(run);
        test_run_hold(run, frame % 8 == 0 ? BUTTON_B : 0, 1);
        hits += left - arena_peek(run, "body_memory", BOWSER_HITS);
        left = arena_peek(run, "body_memory", BOWSER_HITS);
    }
    test_run_hold(run, 0, 10);
    return hits;
}

static double measure_bowser_hits(PlGame *game, const PlGameRule *rule)
{
    g_autoptr(PlRun) run = meet_bowser(game, 0);
    guint hits = defeat_bowser(run);

    g_assert_cmpuint(get_score(run), ==, arena_get(game, "score.bowser"));
    return hits;
}

static void test_true_forms(PlGame *game)
{
    const PlGameRule *first = pl_game_rule_find("bowser.true-form.1");
    g_autoptr(GArray) forms = pl_game_rule_list_choices(first, game);

    for (const PlGameRule *rule = first; rule->group == first->group; rule++) {
        guint world = rule - first;
        int form = g_array_index(forms, int, (world + 5) % forms->len);
        g_autofree char *value = pl_game_rule_spell(rule, game, form);

        if (!pl_game_rule_applies(rule, pl_game_get_layout(game)))
            continue;
        arena_set(game, rule->key, value);

        g_autoptr(PlRun) run = meet_bowser(game, world);
        defeat_bowser(run);
        g_assert_cmpint(pl_run_get(run, PL_SYMBOL_ENEMY_ID), ==, form);
        HOLD_UNTIL(run, 0, test_run_find_enemy(run, form) < 0);
    }
}

static gboolean has_demo_missile(const PlRun *run, guint id)
{
    return (pl_run_get_at(run, PL_SYMBOL_ENEMY_ACTIVE, DEMO_FIRST_MISSILE) &&
            pl_run_get_at(run, PL_SYMBOL_ENEMY_ID, DEMO_FIRST_MISSILE) == id) ||
           (pl_run_get_at(run, PL_SYMBOL_ENEMY_ACTIVE, DEMO_FIRST_MISSILE + 1) &&
            pl_run_get_at(run, PL_SYMBOL_ENEMY_ID, DEMO_FIRST_MISSILE + 1) == id);
}

static gboolean has_hammer(const PlRun *run)
{
    if (arena_is_demo(run))
        return has_demo_missile(run, DEMO_MISSILE);
    for (guint i = 0; i < N_HAMMERS; i++) {
        if (pl_nes_peek(run->nes, HAMMER_STATES + i) != 0)
            return TRUE;
    }
    return FALSE;
}

static gboolean has_flame(const PlRun *run)
{
    return arena_is_demo(run) ? has_demo_missile(run, PL_ENEMY_FLAME_FRENZY)
                              : test_run_find_enemy(run, PL_ENEMY_FLAME_FRENZY) >= 0;
}

static void test_weapons(PlGame *game)
{
    arena_set(game, "bowser.hammers-from", "2");
    arena_set(game, "bowser.no-flames-from", "3");
    arena_set(game, "bowser.flames-again-in", "4");
    for (guint world = 0; world < 5; world++) {
        g_autoptr(PlRun) run = meet_bowser(game, world);
        gboolean hammers = FALSE, flames = FALSE;

        for (guint frame = 0; frame < 8 * SECOND; frame++) {
            test_run_hold(run, 0, 1);
            hammers |= has_hammer(run);
            flames |= has_flame(run);
        }
        g_assert_cmpint(hammers, ==, world >= 1);
        g_assert_cmpint(flames, ==, world < 2 || world == 3);
    }
}

/* The score */

static double score_bowser(PlGame *game, const PlGameRule *rule)
{
    g_autoptr(PlRun) run = meet_bowser(game, 0);

    defeat_bowser(run);
    assert_floats(run, rule);
    return get_score(run);
}

static double score_coin(PlGame *game, const PlGameRule *rule)
{
    g_autoptr(PlRun) run = start_below(game, PL_OBJECT_QUESTION_COIN, PL_POWER_SMALL);

    HOLD_UNTIL(run, BUTTON_A, arena_peek(run, "coins", COINS) > 0);
    test_run_hold(run, 0, 40);
    assert_floats(run, rule);
    return get_score(run);
}

static double score_brick(PlGame *game, const PlGameRule *rule)
{
    g_autoptr(PlRun) run = start_below(game, PL_OBJECT_BRICK_ROW, PL_POWER_BIG);

    jump(run);
    test_run_hold(run, 0, SECOND / 2);
    g_assert_cmpuint(pl_run_get_cell(run, BLOCK_COLUMN, BLOCK_ROW), ==, 0);
    return get_score(run);
}

static double score_power_up(PlGame *game, const PlGameRule *rule)
{
    g_autoptr(PlRun) run = start_below(game, PL_OBJECT_QUESTION_POWER_UP, PL_POWER_FIERY);

    take_item(run);
    test_run_hold(run, 0, 10);
    assert_floats(run, rule);
    return get_score(run);
}

static double score_enemy(PlGame *game, const PlGameRule *rule)
{
    PlEnemyKind kind = g_str_has_suffix(rule->key, "goomba") ? PL_ENEMY_GOOMBA : PL_ENEMY_RED_KOOPA;

    test_run_add_enemy(test_run_clear_first_level(game), kind, 17, ARENA_FLOOR_ROW);

    g_autoptr(PlRun) run = arena_start(game, PL_POWER_SMALL, FALSE);
    run->invincible = TRUE;
    HOLD_UNTIL(run, BUTTON_RIGHT, arena_get_x(run) > test_run_find_enemy(run, kind));
    test_run_hold(run, 0, 10);
    assert_floats(run, rule);
    return get_score(run);
}

/* Returns: (transfer full): a run in which the player has just caught the pole at @y, with @time */
static PlRun *catch_pole(PlGame *game, int y, guint8 time)
{
    PlArea *area = test_run_clear_first_level(game);

    test_run_add_object(area, PL_OBJECT_FLAGPOLE, POLE_COLUMN, 0, 1);
    test_run_add_object(area, PL_OBJECT_CASTLE, POLE_COLUMN + 4, 6, 1);

    PlRun *run = arena_start(game, PL_POWER_SMALL, FALSE);
    HOLD_UNTIL(run, BUTTON_RIGHT, arena_get_x(run) > (POLE_COLUMN - 2) * PL_RUN_CELL);
    while (pl_run_get_player(run).status == PL_PLAYER_IN_CONTROL) {
        arena_place(run, arena_get_x(run), y);
        pl_run_set(run, PL_SYMBOL_PLAYER_SPEED_Y, 0);
        test_run_hold(run, BUTTON_RIGHT, 1);
    }
    for (guint i = 0; i < PL_RUN_TIMER_DIGITS; i++)
        pl_run_set_at(run, PL_SYMBOL_TIMER_DIGITS, i, i == PL_RUN_TIMER_DIGITS - 1 ? time : 0);
    return run;
}

static double score_flagpole(PlGame *game, const PlGameRule *rule)
{
    static const int heights[] = { 0x1C, 0x38, 0x5A, 0x7A, 0x98 };
    g_autoptr(PlRun) run = catch_pole(game, heights[rule->spans[0].index], 2);

    test_run_hold(run, 0, 4);
    assert_floats(run, rule);
    HOLD_UNTIL(run, 0, pl_run_get(run, PL_SYMBOL_PLAYER_TASK) == PL_PLAYER_TASK_TO_CASTLE);
    return get_score(run);
}

/* Returns: the points from the foot of the pole to the next level, with @time on the clock */
static guint finish(PlGame *game, guint8 time)
{
    g_autoptr(PlRun) run = catch_pole(game, 0x98, time);

    /* A sequel sets off fireworks where the coins end in the same digit as the time. */
    if (pl_layout_has(run->layout, PL_SYMBOL_SERIES))
        pl_nes_poke(run->nes, SCORE + 11, 1);
    HOLD_UNTIL(run, 0, pl_run_get(run, PL_SYMBOL_LEVEL) > 0);
    return get_score(run) - (guint)arena_get(game, "score.flagpole.5");
}

static double score_time(PlGame *game, const PlGameRule *rule)
{
    return finish(game, 8) / 8.0;
}

static double score_firework(PlGame *game, const PlGameRule *rule)
{
    gboolean is_sequel = pl_layout_has(pl_game_get_layout(game), PL_SYMBOL_SERIES);

    arena_set(game, "score.time", "0");
    return finish(game, 1) / (is_sequel ? 3.0 : 1.0);
}

/* All at once */

static void set_to_ends(PlGame *game, gboolean gravity_is_most, gboolean rest_is_most)
{
    for (guint i = 0; pl_game_rule_at(i) != NULL; i++) {
        const PlGameRule *rule = pl_game_rule_at(i);

        if (rule->unit >= PL_UNIT_SWITCH || !pl_game_rule_applies(rule, pl_game_get_layout(game)) ||
            pl_game_rule_explain_lack(rule, pl_game_get_layout(game)) != NULL)
            continue;

        PlRuleRange range = pl_game_rule_get_range(rule, game);
        gboolean is_most = rule->unit == PL_UNIT_GRAVITY ? gravity_is_most : rest_is_most;
        g_autofree char *value = pl_game_rule_spell(rule, game, is_most ? range.most : range.least);
        arena_set(game, rule->key, value);
    }
    arena_set(game, "timer.tick", "default");
}

/* Plays from just before the goal of the game's own @level, of @kind, until the next level. */
static void reach_goal(const PlGame *game, const char *level, PlObjectKind kind, int y)
{
    const PlArea *area = pl_game_get_area(game, test_game_place(game, level).area);
    guint index = 0;

    while (pl_area_object(area, index)->kind != kind)
        index++;

    int column = pl_area_object(area, index)->column;
    g_autoptr(PlRun) run = test_run_start(
        game, level, (PlStartOptions){ PL_START_COLUMN, column - 1, .invincible = TRUE });
    guint8 before = pl_run_get(run, PL_SYMBOL_LEVEL);

    for (guint i = 0; pl_run_get_player(run).status == PL_PLAYER_IN_CONTROL; i++) {
        g_assert_cmpuint(i, <, PATIENCE);
        arena_place(run, column * PL_RUN_CELL - (int)(i % PL_RUN_CELL), y);
        test_run_hold(run, BUTTON_RIGHT, 1);
    }
    g_assert_cmpint(pl_run_get_player(run).status, !=, PL_PLAYER_DEAD);
    run->invincible = FALSE;
    HOLD_UNTIL(run, 0, pl_run_get(run, PL_SYMBOL_LEVEL) != before);
}

/* The game walks the player to the castle, and on from the axe, by the same rules. */
static void test_levels_still_end(PlGame *game)
{
    for (guint ends = 0; ends < 4; ends++) {
        set_to_ends(game, ends % 2 == 1, ends / 2 == 1);
        reach_goal(game, "1-1", PL_OBJECT_FLAGPOLE, 6 * PL_RUN_CELL);
        reach_goal(game, "1-4", PL_OBJECT_AXE, 6 * PL_RUN_CELL + 8);
    }
}

/* A second opinion, on the code that is rewritten for the first world */

static void test_in_nestopia(PlGame *game)
{
    arena_set(game, "first-world", "2");
    arena_set(game, "lives", "7");

    g_autoptr(PlRun) run = pl_run_new(game, NULL);
    g_autoptr(TestNestopia) nestopia = test_nestopia_new(pl_rom_get_bytes(run->rom));
    if (nestopia == NULL) {
        g_test_skip("Nestopia is not installed");
        return;
    }
    for (guint frame = 0; frame < 3 * SECOND; frame++)
        test_nestopia_run_frame(nestopia, frame / 2 == SECOND / 2 ? PL_NES_BUTTON_START : 0);

    const guint8 *ram = test_nestopia_get_ram(nestopia);
    g_assert_cmpuint(ram[pl_layout_address(run->layout, PL_SYMBOL_WORLD)], ==, 1);
    g_assert_cmpuint(ram[arena_find(run, "lives", SPARE_LIVES)] + !arena_is_demo(run), ==, 7);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *path;
        ArenaProbe probe;
    } probes[] = {
        { "/rules/lives", { "lives", measure_lives } },
        { "/rules/coins-per-life", { "coins-per-life", measure_coins_per_life } },
        { "/rules/long-timer", { "timer.long", measure_timer, 0.01 } },
        { "/rules/medium-timer", { "timer.medium", measure_timer, 0.01 } },
        { "/rules/short-timer", { "timer.short", measure_timer, 0.01 } },
        { "/rules/tick", { "timer.tick", measure_tick } },
        { "/rules/star", { "star-time", measure_star, 1.1 } },
        { "/rules/injury", { "injury-time", measure_injury, 1.1 } },
        { "/rules/coin-brick", { "coin-brick-time", measure_coin_brick, 5 } },
        { "/rules/bowser-hits", { "bowser.hits", measure_bowser_hits } },
        { "/rules/score/bowser", { "score.bowser", score_bowser } },
        { "/rules/score/coin", { "score.coin", score_coin } },
        { "/rules/score/brick", { "score.brick", score_brick } },
        { "/rules/score/power-up", { "score.power-up", score_power_up } },
        { "/rules/score/goomba", { "score.goomba", score_enemy } },
        { "/rules/score/enemy", { "score.enemy", score_enemy } },
        { "/rules/score/flagpole", { "score.flagpole.*", score_flagpole } },
        { "/rules/score/time", { "score.time", score_time } },
        { "/rules/score/firework", { "score.firework", score_firework } },
    };

    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(probes); i++)
        arena_add_probe(probes[i].path, &probes[i].probe);
    arena_add_test("/rules/first-world", test_first_world);
    test_add_for("/rules/continuing", "smb", test_smb_game, test_continuing);
    test_add_for_sequels("/rules/lettered-worlds", test_lettered_worlds);
    arena_add_test("/rules/hard-mode", test_hard_mode);
    arena_add_test("/rules/plants", test_plants);
    arena_add_test("/rules/true-forms", test_true_forms);
    arena_add_test("/rules/weapons", test_weapons);
    arena_add_test("/rules/levels-still-end", test_levels_still_end);
    test_add_for("/rules/nestopia", "demo", test_demo_game, test_in_nestopia);
    test_add_for("/rules/nestopia", "smb", test_smb_game, test_in_nestopia);
    return g_test_run();
}
