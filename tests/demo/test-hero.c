/* What Bob can do with the pad and with blocks, in small areas made for the purpose. */
#include "support/test-level.h"
#include "test-bob.h"

#define BLOCK_COLUMN 5
#define BLOCK_ROW 7

enum {
    AIR = 0x00,
    CORAL = 0x22,
    SHINY_BRICK = 0x51,
    WATER = 0x87,
    CLOUD_BLOCK = 0x88,
    COIN = 0xC2,
    WATER_COIN = 0xC3,
    USED_BLOCK = 0xC4,
};

static PlArea *make_area(PlAreaType type, PlObjectKind kind)
{
    PlArea *area = pl_area_new(type);

    area->header.foreground =
        type == PL_AREA_WATER ? PL_FOREGROUND_UNDER_WATER : PL_FOREGROUND_NONE;
    test_add_object(area, kind, BLOCK_COLUMN, BLOCK_ROW, 1);
    return area;
}

static PlNes *start_on_plain(PlAreaType type)
{
    g_autoptr(PlArea) area = pl_area_new(type);
    PlNes *nes = bob_new_in(area, POWER_NONE);

    bob_place(nes, 2, FLOOR_ROW);
    return nes;
}

static void hit_block(PlNes *nes)
{
    bob_place(nes, BLOCK_COLUMN, BLOCK_ROW + 3);
    bob_hold_until(nes, 0, "player_motion", MOTION_STANDING);
    bob_place(nes, BLOCK_COLUMN, BLOCK_ROW + 3);
    bob_hold(nes, A, SECOND / 2);
    bob_hold(nes, 0, SECOND / 2);
}

static PlNes *start_and_hit(PlObjectKind kind, guint8 power)
{
    g_autoptr(PlArea) area = make_area(PL_AREA_OVERWORLD, kind);
    PlNes *nes = bob_new_in(area, power);

    hit_block(nes);
    return nes;
}

static void take_item(PlNes *nes)
{
    bob_place(nes, (bob_get_x(nes, ITEM) + CELL / 2) / CELL, bob_get_y(nes, ITEM) / CELL);
    bob_hold(nes, 0, 2);
}

static int measure_second(PlNes *nes, guint8 buttons)
{
    bob_hold(nes, buttons, SECOND);

    int from = bob_get_x(nes, BOB);
    bob_hold(nes, buttons, SECOND);
    return bob_get_x(nes, BOB) - from;
}

static void test_walk_and_run(void)
{
    g_autoptr(PlNes) nes = start_on_plain(PL_AREA_OVERWORLD);

    g_assert_cmpint(measure_second(nes, RIGHT), ==, 90);
    g_assert_cmpint(measure_second(nes, RIGHT | B), ==, 150);
    g_assert_cmpint(measure_second(nes, 0), ==, 0);

    int left_edge = bob_get(nes, "screen_page") * 256 + bob_get(nes, "screen_x");
    g_assert_cmpint(left_edge, >, 0);
    bob_hold(nes, LEFT, 2 * SECOND);
    g_assert_cmpint(bob_get_x(nes, BOB), ==, left_edge);
}

static void test_jump(void)
{
    g_autoptr(PlNes) nes = start_on_plain(PL_AREA_OVERWORLD);

    g_assert_cmpint(bob_jump(nes, 0) / CELL, ==, 4);
    bob_hold(nes, RIGHT | B, SECOND);
    g_assert_cmpint(bob_jump(nes, RIGHT | B) / CELL, ==, 5);
}

static void test_tap_is_a_hop(void)
{
    g_autoptr(PlNes) nes = start_on_plain(PL_AREA_OVERWORLD);
    int top = FLOOR_ROW * CELL;

    bob_hold(nes, A, 1);
    while (bob_get(nes, "player_motion") != MOTION_STANDING) {
        top = MIN(top, bob_get_y(nes, BOB));
        bob_hold(nes, 0, 1);
    }
    g_assert_cmpint((FLOOR_ROW * CELL - top) / CELL, ==, 1);
}

static void test_late_jump(void)
{
    g_autoptr(PlArea) area = pl_area_new(PL_AREA_OVERWORLD);

    test_add_object(area, PL_OBJECT_HOLE, 6, 8, 4);

    g_autoptr(PlNes) nes = bob_new_in(area, POWER_NONE);
    bob_place(nes, 2, FLOOR_ROW);
    bob_hold_until(nes, 0, "player_motion", MOTION_STANDING);
    bob_hold_until(nes, RIGHT, "player_motion", MOTION_FALLING);
    bob_hold(nes, RIGHT, 1);
    bob_hold(nes, RIGHT | A, SECOND / 4);
    g_assert_cmpint(bob_get_y(nes, BOB), <, (FLOOR_ROW - 2) * CELL);
}

static void test_swim(void)
{
    g_autoptr(PlNes) nes = start_on_plain(PL_AREA_WATER);

    for (guint stroke = 0; stroke < 20; stroke++) {
        bob_hold(nes, A, 2);
        bob_hold(nes, 0, 8);
    }
    /* The surface holds him, and he sinks slowly. */
    g_assert_cmpint(bob_get_y(nes, BOB) / CELL, ==, 1);
    bob_hold(nes, 0, SECOND);
    g_assert_cmpint(bob_get_y(nes, BOB) / CELL, ==, 5);
}

static void assert_coin_leaves(PlAreaType type, guint8 coin, guint8 remainder)
{
    g_autoptr(PlArea) area = make_area(type, PL_OBJECT_COIN_ROW);
    g_autoptr(PlNes) nes = bob_new_in(area, POWER_NONE);

    g_assert_true(bob_shows(nes, BLOCK_COLUMN, BLOCK_ROW, coin));
    bob_place(nes, BLOCK_COLUMN, BLOCK_ROW + 1);
    bob_hold(nes, 0, 2);
    g_assert_cmpuint(bob_get(nes, "coins"), ==, 1);
    g_assert_true(bob_says(nes, "$*01"));
    g_assert_true(bob_shows(nes, BLOCK_COLUMN, BLOCK_ROW, remainder));
}

static void test_coin(void)
{
    assert_coin_leaves(PL_AREA_OVERWORLD, COIN, AIR);
}

static void test_water_coin(void)
{
    assert_coin_leaves(PL_AREA_WATER, WATER_COIN, WATER);
}

static void test_coin_blocks(void)
{
    static const struct {
        PlObjectKind kind;
        guint coins;
    } blocks[] = {
        { PL_OBJECT_QUESTION_COIN, 1 },
        { PL_OBJECT_HIDDEN_COIN, 1 },
        { PL_OBJECT_BRICK_COINS, 5 },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(blocks); i++) {
        g_autoptr(PlNes) nes = start_and_hit(blocks[i].kind, POWER_NONE);

        for (guint hit = 0; hit < blocks[i].coins; hit++)
            hit_block(nes);
        g_assert_cmpuint(bob_get(nes, "coins"), ==, blocks[i].coins);
        g_assert_true(bob_shows(nes, BLOCK_COLUMN, BLOCK_ROW, USED_BLOCK));
    }
}

static void test_power_ups(void)
{
    for (guint power = POWER_NONE; power < POWER_FIRE; power++) {
        g_autoptr(PlNes) nes = start_and_hit(PL_OBJECT_QUESTION_POWER_UP, power);

        take_item(nes);
        g_assert_cmpuint(bob_get(nes, "player_power"), ==, power + 1);
        g_assert_false(bob_get(nes, "player_small"));
    }
}

static void test_star_and_life(void)
{
    g_autoptr(PlNes) star = start_and_hit(PL_OBJECT_BRICK_STAR, POWER_NONE);
    g_autoptr(PlNes) life = start_and_hit(PL_OBJECT_BRICK_ONE_UP, POWER_NONE);

    take_item(star);
    g_assert_cmpuint(bob_get(star, "star_timer"), >, 0);
    bob_hold_until(star, 0, "star_timer", 0);
    take_item(life);
    g_assert_true(bob_says(life, "*4"));
}

static void test_only_big_breaks_bricks(void)
{
    g_autoptr(PlNes) small = start_and_hit(PL_OBJECT_BRICK_ROW, POWER_NONE);
    g_autoptr(PlNes) big = start_and_hit(PL_OBJECT_BRICK_ROW, POWER_BIG);

    g_assert_true(bob_shows(small, BLOCK_COLUMN, BLOCK_ROW, SHINY_BRICK));
    g_assert_true(bob_shows(big, BLOCK_COLUMN, BLOCK_ROW, AIR));
    g_assert_cmpint(bob_jump(small, 0) / CELL, ==, 2);
    g_assert_cmpint(bob_jump(big, 0) / CELL, ==, 4);
}

static void assert_unbreakable(const PlArea *area, guint8 metatile)
{
    g_autoptr(PlNes) nes = bob_new_in(area, POWER_BIG);
    int top = FLOOR_ROW * CELL;

    bob_place(nes, BLOCK_COLUMN, FLOOR_ROW);
    for (guint frame = 0; frame < 3 * SECOND; frame++) {
        bob_hold(nes, frame % 16 < 14 ? A : 0, 1);
        top = MIN(top, bob_get_y(nes, BOB));
    }
    /* His head, a little below the top of his box, came up against it. */
    g_assert_cmpint((top + CELL / 2) / CELL, ==, BLOCK_ROW + 3);
    g_assert_true(bob_shows(nes, BLOCK_COLUMN, BLOCK_ROW, metatile));
}

static void test_cloud_and_coral_hold(void)
{
    g_autoptr(PlArea) reef = make_area(PL_AREA_WATER, PL_OBJECT_BRICK_ROW);
    g_autoptr(PlArea) sky = make_area(PL_AREA_OVERWORLD, PL_OBJECT_BRICK_ROW);

    sky->header.style = PL_STYLE_CLOUD;
    assert_unbreakable(reef, CORAL);
    assert_unbreakable(sky, CLOUD_BLOCK);
}

static void test_spring(void)
{
    g_autoptr(PlArea) area = pl_area_new(PL_AREA_OVERWORLD);

    test_add_object(area, PL_OBJECT_SPRING, BLOCK_COLUMN, FLOOR_ROW - 2, 1);

    g_autoptr(PlNes) nes = bob_new_in(area, POWER_NONE);
    bob_place(nes, BLOCK_COLUMN, FLOOR_ROW - 3);
    bob_hold_until(nes, A, "player_motion", MOTION_JUMPING);
    bob_hold(nes, A, SECOND * 3 / 4);
    g_assert_cmpint(bob_get_y(nes, BOB), <, 0);
}

static void test_pause(void)
{
    g_autoptr(PlNes) nes = start_on_plain(PL_AREA_OVERWORLD);

    bob_hold(nes, START, 1);
    g_assert_cmpint(measure_second(nes, RIGHT), ==, 0);
    bob_hold(nes, START, 1);
    g_assert_cmpint(measure_second(nes, RIGHT), >, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/demo/hero/walk-and-run", test_walk_and_run);
    g_test_add_func("/demo/hero/jump", test_jump);
    g_test_add_func("/demo/hero/tap-is-a-hop", test_tap_is_a_hop);
    g_test_add_func("/demo/hero/late-jump", test_late_jump);
    g_test_add_func("/demo/hero/swim", test_swim);
    g_test_add_func("/demo/hero/coin", test_coin);
    g_test_add_func("/demo/hero/water-coin", test_water_coin);
    g_test_add_func("/demo/hero/coin-blocks", test_coin_blocks);
    g_test_add_func("/demo/hero/power-ups", test_power_ups);
    g_test_add_func("/demo/hero/star-and-life", test_star_and_life);
    g_test_add_func("/demo/hero/only-big-breaks-bricks", test_only_big_breaks_bricks);
    g_test_add_func("/demo/hero/cloud-and-coral-hold", test_cloud_and_coral_hold);
    g_test_add_func("/demo/hero/spring", test_spring);
    g_test_add_func("/demo/hero/pause", test_pause);
    return g_test_run();
}
