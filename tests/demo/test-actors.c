/* Creatures, lifts and the rest of the enemy stream, in small areas made for the purpose. */
#include "support/test-level.h"
#include "test-bob.h"

/* The first column in which a record is not passed over. */
#define COLUMN 17
#define LIFT_ROW 8
#define ROPE 0x40
#define BLANK_ROPE 0x44

static PlNes *start_with(PlEnemyKind kind, int row, guint8 power)
{
    g_autoptr(PlArea) area = pl_area_new(PL_AREA_OVERWORLD);

    test_add_enemy(area, kind, COLUMN, row);

    PlNes *nes = bob_new_in(area, power);
    bob_place(nes, 2, FLOOR_ROW);
    return nes;
}

static void drop_on(PlNes *nes, guint body)
{
    bob_place(nes, (bob_get_x(nes, body) + CELL / 2) / CELL, bob_get_y(nes, body) / CELL - 1);
    bob_hold(nes, 0, SECOND / 4);
}

static gboolean is_alive(const PlNes *nes)
{
    return bob_get(nes, "player_state") == STATE_CONTROL;
}

static void test_stomp(void)
{
    static const PlEnemyKind soft[] = {
        PL_ENEMY_GOOMBA,     PL_ENEMY_GREEN_KOOPA,      PL_ENEMY_BUZZY_BEETLE,
        PL_ENEMY_HAMMER_BRO, PL_ENEMY_STILL_PARATROOPA,
    };

    for (gsize i = 0; i < G_N_ELEMENTS(soft); i++) {
        g_autoptr(PlNes) nes = start_with(soft[i], FLOOR_ROW, POWER_NONE);

        bob_carry(nes, 10, FLOOR_ROW);
        drop_on(nes, 0);
        g_assert_true(is_alive(nes));
        g_assert_cmpuint(bob_get(nes, "player_motion"), ==, MOTION_JUMPING);
        g_assert_cmpuint(bob_get_digits(nes, "score_digits", 6), ==, 100);
    }
}

static void test_touch_hurts(void)
{
    g_autoptr(PlNes) small = start_with(PL_ENEMY_GOOMBA, FLOOR_ROW, POWER_NONE);
    g_autoptr(PlNes) big = start_with(PL_ENEMY_GOOMBA, FLOOR_ROW, POWER_BIG);

    bob_hold_until(small, RIGHT, "player_state", STATE_DYING);
    bob_hold_until(big, RIGHT, "player_small", TRUE);
    bob_hold(big, RIGHT, 3 * SECOND);
    g_assert_true(is_alive(big));
}

static void test_shell_clears_the_way(void)
{
    g_autoptr(PlArea) area = pl_area_new(PL_AREA_OVERWORLD);

    test_add_enemy(area, PL_ENEMY_STILL_KOOPA, COLUMN, FLOOR_ROW);
    test_add_enemy(area, PL_ENEMY_GOOMBA, COLUMN + 10, FLOOR_ROW);

    g_autoptr(PlNes) nes = bob_new_in(area, POWER_NONE);
    bob_carry(nes, COLUMN - 1, FLOOR_ROW - 3);
    drop_on(nes, 0);
    g_assert_cmpint(bob_find_body(nes, PL_ENEMY_GOOMBA), >=, 0);
    bob_place(nes, COLUMN - 2, FLOOR_ROW);
    bob_hold(nes, RIGHT, SECOND / 2);
    bob_hold(nes, 0, 2 * SECOND);
    g_assert_true(is_alive(nes));
    g_assert_cmpint(bob_find_body(nes, PL_ENEMY_GOOMBA), ==, -1);
}

static gboolean survives_fire(PlEnemyKind kind)
{
    g_autoptr(PlNes) nes = start_with(kind, FLOOR_ROW, POWER_FIRE);

    bob_carry(nes, 10, FLOOR_ROW);
    bob_hold(nes, B, 2 * SECOND);
    return bob_find_body(nes, kind) >= 0;
}

static void test_fire(void)
{
    g_assert_false(survives_fire(PL_ENEMY_GOOMBA));
    g_assert_true(survives_fire(PL_ENEMY_BUZZY_BEETLE));
}

static void test_removed_enemy_is_harmless(void)
{
    g_autoptr(PlNes) nes = start_with(PL_ENEMY_GOOMBA, FLOOR_ROW, POWER_NONE);

    bob_set(nes, "body_active", FALSE);
    bob_hold(nes, RIGHT, 4 * SECOND);
    g_assert_cmpint(bob_get_x(nes, BOB), >, (COLUMN + 1) * CELL);
}

static void test_cannon(void)
{
    g_autoptr(PlArea) area = pl_area_new(PL_AREA_OVERWORLD);

    area->header.style = PL_STYLE_CANNONS;
    test_add_object(area, PL_OBJECT_LEDGE, COLUMN, FLOOR_ROW - 1, 1);

    g_autoptr(PlNes) far = bob_new_in(area, POWER_NONE);
    bob_carry(far, 10, FLOOR_ROW);
    bob_hold_until(far, 0, "player_state", STATE_DYING);
    g_assert_cmpint(bob_find_body(far, PL_ENEMY_BULLET_BILL), >=, 0);

    g_autoptr(PlNes) near = bob_new_in(area, POWER_NONE);
    bob_carry(near, COLUMN - 1, FLOOR_ROW);
    bob_hold(near, 0, 10 * SECOND);
    g_assert_true(is_alive(near));
}

static gboolean is_burnt(PlEnemyKind firebar, int distance)
{
    g_autoptr(PlNes) nes = start_with(firebar, FLOOR_ROW + 1, POWER_NONE);

    bob_carry(nes, COLUMN - distance, FLOOR_ROW);
    bob_hold(nes, 0, 7 * SECOND);
    return bob_get(nes, "lives") < 3 || !is_alive(nes);
}

static void test_firebars(void)
{
    g_assert_true(is_burnt(PL_ENEMY_FIREBAR, 2));
    g_assert_false(is_burnt(PL_ENEMY_FIREBAR, 5));
    g_assert_true(is_burnt(PL_ENEMY_LONG_FIREBAR, 5));
}

static void board(PlNes *nes, guint lift)
{
    bob_place(nes, bob_get_x(nes, lift) / CELL + 1, bob_get_y(nes, lift) / CELL - 3);
    bob_hold_until(nes, 0, "player_motion", MOTION_STANDING);
}

static int get_sign(int value)
{
    return (value > 0) - (value < 0);
}

static void test_lifts_carry(void)
{
    static const struct {
        PlEnemyKind kind;
        int across, down;
    } lifts[] = {
        { PL_ENEMY_VERTICAL_LIFT, 0, -1 },      { PL_ENEMY_RISING_LIFT, 0, -1 },
        { PL_ENEMY_SINKING_LIFT, 0, 1 },        { PL_ENEMY_HORIZONTAL_LIFT, -1, 0 },
        { PL_ENEMY_FALLING_LIFT, 0, 1 },        { PL_ENEMY_RIDING_LIFT, 1, 0 },
        { PL_ENEMY_SMALL_RISING_LIFTS, 0, -1 }, { PL_ENEMY_SMALL_SINKING_LIFTS, 0, 1 },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(lifts); i++) {
        g_autoptr(PlNes) nes = start_with(lifts[i].kind, LIFT_ROW, POWER_NONE);

        bob_carry(nes, 6, FLOOR_ROW);
        bob_carry(nes, 11, FLOOR_ROW);
        board(nes, 0);

        int x = bob_get_x(nes, BOB);
        int y = bob_get_y(nes, BOB);
        int on_lift = x - bob_get_x(nes, 0);

        bob_hold(nes, 0, SECOND / 4);
        g_assert_cmpint(get_sign(bob_get_x(nes, BOB) - x), ==, lifts[i].across);
        g_assert_cmpint(get_sign(bob_get_y(nes, BOB) - y), ==, lifts[i].down);
        g_assert_cmpint(bob_get_x(nes, BOB) - bob_get_x(nes, 0), ==, on_lift);
        g_assert_cmpint(bob_get_y(nes, BOB), ==, bob_get_y(nes, 0) - 2 * CELL);
        g_assert_cmpuint(bob_get(nes, "player_motion"), ==, MOTION_STANDING);
    }
}

static void test_balance_lifts(void)
{
    const int rope_end = LIFT_ROW - 3; /* the lowest row that has rope */
    g_autoptr(PlArea) area = pl_area_new(PL_AREA_OVERWORLD);

    for (int column = COLUMN; column <= COLUMN + 4; column += 4) {
        test_add_enemy(area, PL_ENEMY_BALANCE_LIFT, column, LIFT_ROW);
        test_add_object(area, PL_OBJECT_BALANCE_ROPE, column + 1, 1, rope_end);
    }

    g_autoptr(PlNes) nes = bob_new_in(area, POWER_NONE);
    bob_carry(nes, COLUMN - 2, FLOOR_ROW);
    board(nes, 0);
    bob_hold(nes, 0, SECOND / 2);

    int sunk = bob_get_y(nes, 0) - LIFT_ROW * CELL;
    g_assert_cmpint(sunk, >, CELL);
    g_assert_cmpint(ABS(LIFT_ROW * CELL - bob_get_y(nes, 1) - sunk), <=, 1);
    g_assert_true(bob_shows(nes, COLUMN + 1, rope_end + 1, ROPE));
    g_assert_true(bob_shows(nes, COLUMN + 5, rope_end, BLANK_ROPE));
}

static void test_frenzies(void)
{
    static const PlEnemyKind frenzies[][2] = {
        { PL_ENEMY_SPINY_FRENZY, PL_ENEMY_LAKITU },
        { PL_ENEMY_FISH_FRENZY, PL_ENEMY_FISH_FRENZY },
        { PL_ENEMY_FLAME_FRENZY, PL_ENEMY_FLAME_FRENZY },
        { PL_ENEMY_BULLET_FRENZY, PL_ENEMY_BULLET_BILL },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(frenzies); i++) {
        g_autoptr(PlNes) nes = start_with(frenzies[i][0], LIFT_ROW, POWER_NONE);

        bob_hold(nes, 0, SECOND / 2);
        g_assert_cmpint(bob_find_body(nes, frenzies[i][1]), >=, 0);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/demo/actors/stomp", test_stomp);
    g_test_add_func("/demo/actors/touch-hurts", test_touch_hurts);
    g_test_add_func("/demo/actors/shell-clears-the-way", test_shell_clears_the_way);
    g_test_add_func("/demo/actors/fire", test_fire);
    g_test_add_func("/demo/actors/removed-enemy-is-harmless", test_removed_enemy_is_harmless);
    g_test_add_func("/demo/actors/cannon", test_cannon);
    g_test_add_func("/demo/actors/firebars", test_firebars);
    g_test_add_func("/demo/actors/lifts-carry", test_lifts_carry);
    g_test_add_func("/demo/actors/balance-lifts", test_balance_lifts);
    g_test_add_func("/demo/actors/frenzies", test_frenzies);
    return g_test_run();
}
