/* The player and the enemies move as the rules say, at both ends of each range. */
#include <math.h>

#include "game/model/pl-areas.h"
#include "game/rules/pl-rule-hints.h"
#include "test-arena.h"

#define RISE_FRACTION 0x0433 /* of the player's speed downward, in the real games */
#define CANNON_BULLET 0x33
#define MIDDLE 100 /* of the screen */
#define LONGEST_JUMP 1500
#define SAMPLE 128 /* frames */

static gboolean is(const PlGameRule *rule, const char *word)
{
    return strstr(rule->key, word) != NULL;
}

static PlRun *start(PlGame *game, const PlGameRule *rule)
{
    PlId id = test_run_clear_first_level(game)->id;

    if (is(rule, "swimming") || is(rule, "wade"))
        g_assert_true(pl_game_set_area_type(game, id, PL_AREA_WATER, NULL));
    return arena_start(game, PL_POWER_SMALL, is(rule, "player-2"));
}

/* Returns: blocks a second, or a second squared */
static double per_second(const PlRun *run, double pixels, int power)
{
    return pixels * pow(arena_get_rate(run), power) / PL_RUN_CELL;
}

/* Running */

/* Returns: the pixels that he goes in SAMPLE frames, put back after each so as not to stop */
static int tread(PlRun *run, guint8 buttons)
{
    int distance = 0;

    for (guint i = 0; i < SAMPLE; i++) {
        int x = pl_run_get_player(run).screen_x + MIDDLE;

        arena_place(run, x, ARENA_FLOOR_Y);
        test_run_hold(run, buttons, 1);
        distance += arena_get_x(run) - x;
    }
    return distance;
}

static double measure_top_speed(PlGame *game, const PlGameRule *rule)
{
    g_autoptr(PlRun) run = start(game, rule);
    guint8 b = is(rule, "run") ? BUTTON_B : 0;

    test_run_hold(run, BUTTON_RIGHT | b, 2 * SAMPLE);

    int x = arena_get_x(run);
    test_run_hold(run, BUTTON_RIGHT | b, SAMPLE);

    int distance = arena_get_x(run) - x;
    g_assert_cmpuint(test_run_count_wrong_cells(run), ==, 0);
    tread(run, BUTTON_LEFT | b);
    tread(run, BUTTON_LEFT | b);
    g_assert_cmpint(ABS(tread(run, BUTTON_LEFT | b) + distance), <=, 1);
    return per_second(run, (double)distance / SAMPLE, 1);
}

static double measure_acceleration(PlGame *game, const PlGameRule *rule)
{
    g_autoptr(PlRun) run = start(game, rule);
    gboolean is_braking = is(rule, "braking");
    guint8 buttons = is_braking ? 0 : BUTTON_RIGHT | (is(rule, "run-") ? BUTTON_B : 0);
    int speed = is_braking ? 40 : 14, gain = 0;

    test_run_hold(run, BUTTON_RIGHT, SAMPLE / 2);
    for (guint i = 0; i < 2 * SAMPLE; i++) {
        pl_run_set(run, PL_SYMBOL_PLAYER_SPEED_X, speed);
        test_run_hold(run, buttons, 1);
        gain += pl_run_get(run, PL_SYMBOL_PLAYER_SPEED_X) - speed;
    }
    return per_second(run, ABS(gain) / 16.0 / (2 * SAMPLE), 2);
}

/* Jumping */

typedef struct {
    double speed, rise_gravity, fall_gravity, height; /* in blocks and seconds */
} Jump;

/* Returns: pixels a frame */
static double get_speed_down(const PlRun *run)
{
    gint8 speed = (gint8)pl_run_get(run, PL_SYMBOL_PLAYER_SPEED_Y);

    return arena_is_demo(run) ? speed / 16.0 : speed + pl_nes_peek(run->nes, RISE_FRACTION) / 256.0;
}

static void take_off(PlRun *run, const PlGameRule *rule)
{
    guint8 speed = is(rule, "running") ? 40 : is(rule, "walking") ? 22 : 0;
    guint8 buttons = speed > 0 ? BUTTON_RIGHT | BUTTON_B : 0;

    for (guint i = 0; i < 3; i++) {
        pl_run_set(run, PL_SYMBOL_PLAYER_SPEED_X, speed);
        test_run_hold(run, buttons | (i == 2 ? BUTTON_A : 0), 1);
    }
}

/* Returns: the gain of speed in a frame, from the top of a jump until he nears his top speed */
static double measure_fall(PlRun *run, double limit)
{
    double first = get_speed_down(run), last = first;
    guint frames = 0;

    for (guint i = 0; !pl_run_get_player(run).standing; i++) {
        g_assert_cmpuint(i, <, LONGEST_JUMP);
        test_run_hold(run, 0, 1);
        if (frames == i && !pl_run_get_player(run).standing && get_speed_down(run) < limit) {
            last = get_speed_down(run);
            frames++;
        }
    }
    g_assert_cmpint(pl_run_get_player(run).y, ==, ARENA_FLOOR_Y);
    return (last - first) / frames;
}

static Jump jump(PlGame *game, const PlGameRule *rule)
{
    g_autoptr(PlRun) run = start(game, rule);
    int top = ARENA_FLOOR_Y;
    guint frames = 0;

    take_off(run, rule);

    double first = get_speed_down(run), last = first;
    for (guint i = 0; get_speed_down(run) < 0; i++) {
        g_assert_cmpuint(i, <, LONGEST_JUMP);
        test_run_hold(run, BUTTON_A, 1);
        top = MIN(top, pl_run_get_player(run).y);
        /* The surface of the water has a pull of its own. */
        if (top > 2 * PL_RUN_CELL || !is(rule, "swimming")) {
            last = get_speed_down(run);
            frames++;
        }
    }

    double rise = (last - first) / frames;
    double fall = measure_fall(run, is(rule, "swimming") ? 1.125 : 3.5);
    return (Jump){ per_second(run, rise - first, 1), per_second(run, rise, 2),
                   per_second(run, fall, 2), (ARENA_FLOOR_Y - top) / (double)PL_RUN_CELL };
}

static double measure_take_off(PlGame *game, const PlGameRule *rule)
{
    return jump(game, rule).speed;
}

static double measure_rise_gravity(PlGame *game, const PlGameRule *rule)
{
    return jump(game, rule).rise_gravity;
}

static double measure_fall_gravity(PlGame *game, const PlGameRule *rule)
{
    return jump(game, rule).fall_gravity;
}

static void test_heights(PlGame *game)
{
    guint count = 0;

    arena_set(game, "physics.standing-jump.speed", "20");
    for (guint i = 0; pl_game_rule_at(i) != NULL; i++) {
        const PlGameRule *rule = pl_game_rule_at(i);

        if (!is(rule, "jump.rise") || !pl_game_rule_applies(rule, pl_game_get_layout(game)))
            continue;
        g_assert_cmpfloat_with_epsilon(jump(game, rule).height,
                                       pl_game_get_jump_height(game, rule->group), 0.3);
        count++;
    }
    g_assert_cmpuint(count, >=, 3);
}

/* The strongest take-off and the least gravity together, far above the screen. */
static void test_highest_jump(PlGame *game)
{
    const PlGameRule *rule = pl_game_rule_find("physics.standing-jump.rise-gravity");
    const PlGameRule *speed = pl_game_rule_find("physics.standing-jump.speed");
    g_autofree char *least =
        pl_game_rule_spell(rule, game, pl_game_rule_get_range(rule, game).least);
    g_autofree char *most =
        pl_game_rule_spell(speed, game, pl_game_rule_get_range(speed, game).most);

    arena_set(game, rule->key, least);
    arena_set(game, speed->key, most);
    g_assert_cmpfloat_with_epsilon(jump(game, rule).height,
                                   pl_game_get_jump_height(game, rule->group), 1);
}

/* Enemies */

static double time_enemy(PlRun *run, PlEnemyKind kind)
{
    const guint frames = 16;
    int x = test_run_find_enemy(run, kind);

    g_assert_cmpint(x, >=, 0);
    for (guint i = 0; i < frames; i++) {
        arena_place(run, arena_get_x(run), 0);
        test_run_hold(run, 0, 1);
    }
    g_assert_cmpint(test_run_find_enemy(run, kind), >=, 0);
    return per_second(run, ABS(test_run_find_enemy(run, kind) - x) / (double)frames, 1);
}

static double measure_walker(PlGame *game, const PlGameRule *rule)
{
    test_run_add_enemy(test_run_clear_first_level(game), PL_ENEMY_GOOMBA, 17, ARENA_FLOOR_ROW);

    g_autoptr(PlRun) run = arena_start(game, PL_POWER_SMALL, FALSE);
    return time_enemy(run, PL_ENEMY_GOOMBA);
}

/* Returns: its speed when it is kicked from @side pixels to its right */
static double kick_shell(const PlGame *game, int side)
{
    const PlEnemyKind koopa = PL_ENEMY_GREEN_KOOPA;
    g_autoptr(PlRun) run = arena_start(game, PL_POWER_SMALL, FALSE);

    while (test_run_find_enemy(run, koopa) > MIDDLE + PL_RUN_CELL)
        test_run_hold(run, 0, 1);
    arena_place(run, arena_get_x(run), ARENA_FLOOR_Y - 3 * PL_RUN_CELL);
    for (guint i = 0; get_speed_down(run) >= 0; i++) {
        g_assert_cmpuint(i, <, SAMPLE);
        arena_place(run, test_run_find_enemy(run, koopa), pl_run_get_player(run).y);
        test_run_hold(run, 0, 1);
    }
    arena_place(run, 0, ARENA_FLOOR_Y);
    test_run_hold(run, 0, SAMPLE / 2);
    arena_place(run, test_run_find_enemy(run, koopa) + side, ARENA_FLOOR_Y);
    test_run_hold(run, 0, 3);
    return time_enemy(run, koopa);
}

static double measure_shell(PlGame *game, const PlGameRule *rule)
{
    test_run_add_enemy(test_run_clear_first_level(game), PL_ENEMY_GREEN_KOOPA, 17, ARENA_FLOOR_ROW);

    double rightwards = kick_shell(game, -6);
    g_assert_cmpfloat_with_epsilon(kick_shell(game, 6), rightwards, 0.3);
    return rightwards;
}

static double measure_bullet(PlGame *game, const PlGameRule *rule)
{
    PlArea *area = test_run_clear_first_level(game);

    area->header.style = PL_STYLE_CANNONS;
    test_run_add_object(area, PL_OBJECT_LEDGE, 17, ARENA_FLOOR_ROW - 3, 2);

    g_autoptr(PlRun) run = arena_start(game, PL_POWER_SMALL, FALSE);
    PlEnemyKind bullet = arena_is_demo(run) ? PL_ENEMY_BULLET_BILL : CANNON_BULLET;
    while (pl_run_get_player(run).screen_x < 3 * PL_RUN_CELL)
        test_run_hold(run, BUTTON_RIGHT, 1);
    for (guint i = 0; test_run_find_enemy(run, bullet) < 0; i++) {
        g_assert_cmpuint(i, <, 4 * LONGEST_JUMP);
        test_run_hold(run, 0, 1);
    }
    test_run_hold(run, 0, 1);
    return time_enemy(run, bullet);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *path;
        ArenaProbe probe;
    } probes[] = {
        { "/physics/top-speeds", { "physics.*-speed", measure_top_speed, 0.2 } },
        { "/physics/accelerations", { "physics.*-acceleration", measure_acceleration, 1 } },
        { "/physics/braking", { "physics.*braking", measure_acceleration, 1 } },
        { "/physics/take-offs", { "physics.*.speed", measure_take_off, 1 } },
        { "/physics/rising", { "physics.*.rise-gravity", measure_rise_gravity, 0.5, 0.01 } },
        { "/physics/falling", { "physics.*.fall-gravity", measure_fall_gravity, 0.5 } },
        { "/physics/walkers", { "enemy.walk-speed", measure_walker, 0.5 } },
        { "/physics/shells", { "enemy.shell-speed", measure_shell, 0.5 } },
        { "/physics/bullets", { "enemy.bullet-speed", measure_bullet, 0.5 } },
    };

    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(probes); i++)
        arena_add_probe(probes[i].path, &probes[i].probe);
    arena_add_test("/physics/heights", test_heights);
    arena_add_test("/physics/highest-jump", test_highest_jump);
    return g_test_run();
}
