/* Each behaviour of a new metatile, played on an expanded ROM. */
#include "game/art/pl-metatiles.h"
#include "game/model/pl-areas.h"
#include "support/test-run.h"
#include "support/test-support.h"
#include "support/test-text.h"
#include "support/test-wide.h"

#define NEW 0xB0
#define FLOOR_ROW 11
#define OVERHEAD 7 /* the row of blocks to be hit */
#define WALL 8
#define SETTLE 90

typedef struct {
    int column, row, width, height;
} Cells;

static const Cells ceiling = { 1, OVERHEAD, 4, 1 };
static const Cells wall = { WALL, 2, 1, FLOOR_ROW - 2 };

static void paint(PlGame *game, Cells cells, guint8 metatile)
{
    PlArea *area = pl_game_edit_area(game, test_game_place(game, "1-1").area);

    for (int i = 0; i < cells.width * cells.height; i++) {
        PlObject tile = pl_object_make(PL_OBJECT_TILE, cells.column + i % cells.width,
                                       cells.row + i / cells.width);

        tile.metatile = metatile;
        pl_area_add_object(area, &tile);
    }
}

static PlGame *build(const PlGame *game, const char *behaviour, Cells cells)
{
    PlGame *expanded = test_game_expand(game);
    g_autofree char *key = pl_new_metatile_get_key(NEW);
    g_autofree char *value = g_strconcat(behaviour, " 1 2 3 4", NULL);

    test_text_set(expanded, key, value);
    test_run_clear_first_level(expanded);
    paint(expanded, cells, NEW);
    return expanded;
}

static PlRun *start(const PlGame *built, PlPower power)
{
    PlRun *run = test_run_start(built, "1-1", (PlStartOptions){ .power = power });

    g_assert_cmpuint(test_run_count_wrong_cells(run), ==, 0);
    return run;
}

static PlRun *play(const PlGame *game, const char *behaviour, Cells cells, PlPower power)
{
    g_autoptr(PlGame) built = build(game, behaviour, cells);

    return start(built, power);
}

/* Returns: the highest that the player's soles get */
static int jump(PlRun *run)
{
    int highest = G_MAXINT;

    for (guint frame = 0; frame < SETTLE; frame++) {
        test_run_hold(run, frame < SETTLE / 3 ? PL_NES_BUTTON_A : 0, 1);
        highest = MIN(highest, pl_run_get_player(run).y);
    }
    return highest;
}

/* Returns: the column that the player gets to */
static int walk(PlRun *run)
{
    test_run_hold(run, PL_NES_BUTTON_RIGHT, 2 * SETTLE);
    return pl_run_get_player(run).x / PL_RUN_CELL;
}

static guint8 get_cell_overhead(const PlRun *run)
{
    return pl_run_get_cell(run, pl_run_get_player(run).x / PL_RUN_CELL, OVERHEAD);
}

static void test_scenery(PlGame *game)
{
    g_autoptr(PlRun) run = play(game, "scenery", wall, PL_POWER_BIG);

    g_assert_cmpint(walk(run), >, WALL);
}

static void test_solid(PlGame *game)
{
    g_autoptr(PlRun) walking = play(game, "solid", wall, PL_POWER_BIG);
    g_autoptr(PlRun) jumping = play(game, "solid", ceiling, PL_POWER_BIG);
    g_autoptr(PlGame) built = build(game, "solid", (Cells){ 20, OVERHEAD, 1, 1 });
    g_autoptr(PlRun) standing = test_run_start(
        built, "1-1", (PlStartOptions){ PL_START_COLUMN, 20, .has_row = TRUE, .row = 2 });

    g_assert_cmpint(walk(walking), ==, WALL - 1);
    g_assert_cmpint(jump(jumping), >, (OVERHEAD + 2) * PL_RUN_CELL);
    g_assert_cmpuint(test_run_count_wrong_cells(jumping), ==, 0);
    test_run_hold(standing, 0, SETTLE);
    g_assert_cmpint(pl_run_get_player(standing).y, ==, OVERHEAD * PL_RUN_CELL);
}

static void test_brick(PlGame *game)
{
    g_autoptr(PlRun) small = play(game, "brick", ceiling, PL_POWER_SMALL);
    g_autoptr(PlRun) big = play(game, "brick", ceiling, PL_POWER_BIG);
    gboolean has_bounced = FALSE;

    for (guint frame = 0; frame < SETTLE; frame++) {
        test_run_hold(small, PL_NES_BUTTON_A, 1);
        has_bounced |= get_cell_overhead(small) != NEW;
    }
    g_assert_true(has_bounced);
    g_assert_cmpuint(test_run_count_wrong_cells(small), ==, 0);
    jump(big);
    g_assert_cmphex(get_cell_overhead(big), ==, 0);
}

static void climb(PlRun *run, int column)
{
    for (guint frame = 0; frame < 10 * SETTLE; frame++) {
        int x = pl_run_get_player(run).x;

        test_run_hold(
            run, PL_NES_BUTTON_UP | (x < column * PL_RUN_CELL - 3 ? PL_NES_BUTTON_RIGHT : 0), 1);
        g_assert_cmpint(ABS(pl_run_get_player(run).x - x), <, PL_RUN_CELL);
        if (pl_run_get_player(run).y < 4 * PL_RUN_CELL)
            return;
    }
    g_assert_not_reached();
}

static void test_ladder(PlGame *game)
{
    for (int column = WALL; column <= 2 * PL_PAGE_COLUMNS; column *= 2) {
        g_autoptr(PlRun) run =
            play(game, "ladder", (Cells){ column, wall.row, 1, wall.height }, PL_POWER_SMALL);

        climb(run, column);
    }
}

/* The game's vine keeps it from seeing a wall on the player's other side. */
static void test_no_way_through_a_wall(PlGame *game)
{
    static const char *const behaviours[] = { "ladder", "platform" };

    for (gsize i = 0; i < G_N_ELEMENTS(behaviours); i++) {
        g_autoptr(PlGame) built = build(game, behaviours[i], wall);

        paint(built, (Cells){ WALL + 1, 0, 1, FLOOR_ROW },
              pl_game_get_catalogue(game)->metatiles->square_block);

        g_autoptr(PlRun) run = start(built, PL_POWER_SMALL);
        pl_run_set_position(run, PL_SYMBOL_PLAYER_PAGE, 0, WALL * PL_RUN_CELL);
        g_assert_cmpint(walk(run), <=, WALL);
    }
}

static void test_enemies(PlGame *game)
{
    static const char *const behaviours[] = { "ladder", "solid", "brick", "platform", "hazard" };

    for (gsize i = 0; i < G_N_ELEMENTS(behaviours); i++) {
        g_autoptr(PlGame) built = build(game, behaviours[i], (Cells){ 17, 9, 1, 2 });
        int leftmost = G_MAXINT;

        test_run_add_enemy(pl_game_edit_area(built, test_game_place(built, "1-1").area),
                           PL_ENEMY_BUZZY_BEETLE, 19, FLOOR_ROW);

        g_autoptr(PlRun) run = start(built, PL_POWER_SMALL);
        for (guint frame = 0; frame < 3 * SETTLE; frame++) {
            gboolean is_near = pl_run_get_player(run).x > WALL * PL_RUN_CELL;
            int x = test_run_find_enemy(run, PL_ENEMY_BUZZY_BEETLE);

            leftmost = x >= 0 ? MIN(leftmost, x) : leftmost;
            test_run_hold(run, is_near ? 0 : PL_NES_BUTTON_RIGHT, 1);
        }
        g_assert_cmpint(leftmost, <, 18 * PL_RUN_CELL + PL_RUN_CELL / 2);
        g_assert_cmpint(leftmost < 17 * PL_RUN_CELL, ==, i == 0);
    }
}

static void test_platform(PlGame *game)
{
    g_autoptr(PlRun) walking = play(game, "platform", wall, PL_POWER_BIG);
    g_autoptr(PlRun) jumping = play(game, "platform", (Cells){ 1, 8, 4, 1 }, PL_POWER_SMALL);

    g_assert_cmpint(walk(walking), >, WALL);
    jump(jumping);
    g_assert_cmpint(pl_run_get_player(jumping).y, ==, 8 * PL_RUN_CELL);
    g_assert_true(pl_run_get_player(jumping).standing);
}

static gboolean dies(PlRun *run, guint8 buttons)
{
    for (guint frame = 0; frame < 2 * SETTLE; frame++) {
        test_run_hold(run, buttons, 1);
        if (pl_run_get_player(run).status == PL_PLAYER_DEAD)
            return TRUE;
    }
    return FALSE;
}

static void test_hazard(PlGame *game)
{
    g_autoptr(PlRun) side = play(game, "hazard", wall, PL_POWER_SMALL);
    g_autoptr(PlRun) head = play(game, "hazard", ceiling, PL_POWER_SMALL);
    g_autoptr(PlRun) feet = play(game, "hazard", (Cells){ WALL, FLOOR_ROW, 3, 1 }, PL_POWER_SMALL);
    g_autoptr(PlRun) big = play(game, "hazard", wall, PL_POWER_BIG);
    g_autoptr(PlRun) starred = play(game, "hazard", wall, PL_POWER_SMALL);

    g_assert_false(dies(side, 0));
    g_assert_true(dies(side, PL_NES_BUTTON_RIGHT));
    g_assert_true(dies(head, PL_NES_BUTTON_A));
    g_assert_true(dies(feet, PL_NES_BUTTON_RIGHT));

    for (guint frame = 0; pl_run_get(big, PL_SYMBOL_PLAYER_POWER) != PL_POWER_SMALL; frame++) {
        g_assert_cmpuint(frame, <, 2UL * SETTLE);
        test_run_hold(big, PL_NES_BUTTON_RIGHT, 1);
    }
    test_run_hold(big, PL_NES_BUTTON_RIGHT, SETTLE);
    g_assert_cmpint(pl_run_get_player(big).status, ==, PL_PLAYER_IN_CONTROL);
    g_assert_cmpint(pl_run_get_player(big).x / PL_RUN_CELL, ==, WALL - 1);

    starred->invincible = TRUE;
    g_assert_false(dies(starred, PL_NES_BUTTON_RIGHT));
    g_assert_cmpint(pl_run_get_player(starred).x / PL_RUN_CELL, ==, WALL - 1);
}

static void test_coin(PlGame *game)
{
    g_autoptr(PlRun) run = play(game, "coin", wall, PL_POWER_SMALL);

    g_assert_cmpint(pl_catalogue_identify_metatile(pl_game_get_catalogue(game),
                                                   pl_run_get_cell(run, WALL, FLOOR_ROW - 1)),
                    ==, PL_METATILE_COIN);
    g_assert_cmpint(walk(run), >, WALL);
    g_assert_cmphex(pl_run_get_cell(run, WALL, FLOOR_ROW - 1), ==, 0);
}

static gboolean has_power_up(const PlRun *run)
{
    for (guint slot = 0; slot < pl_layout_size(run->layout, PL_SYMBOL_ENEMY_ACTIVE); slot++) {
        if (pl_run_get_at(run, PL_SYMBOL_ENEMY_ACTIVE, slot) != 0)
            return TRUE;
    }
    return FALSE;
}

static void test_item_blocks(PlGame *game)
{
    g_autoptr(PlRun) coin = play(game, "coin-block", ceiling, PL_POWER_BIG);
    g_autoptr(PlRun) power = play(game, "power-up-block", ceiling, PL_POWER_BIG);
    guint8 used = pl_game_get_catalogue(game)->metatiles->used_block;

    jump(coin);
    jump(power);
    g_assert_cmphex(get_cell_overhead(coin), ==, used);
    g_assert_cmphex(get_cell_overhead(power), ==, used);
    g_assert_false(has_power_up(coin));

    /* He is lifted up to the flower. */
    pl_run_set_at(power, PL_SYMBOL_PLAYER_Y, 0, (OVERHEAD - 1) * PL_RUN_CELL);
    test_run_hold(power, 0, 2 * SETTLE);
    g_assert_cmpuint(pl_run_get(power, PL_SYMBOL_PLAYER_POWER), ==, PL_POWER_FIERY);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *path;
        void (*test)(PlGame *game);
    } tests[] = {
        { "/behaviours/scenery", test_scenery },
        { "/behaviours/solid", test_solid },
        { "/behaviours/brick", test_brick },
        { "/behaviours/ladder", test_ladder },
        { "/behaviours/no-way-through-a-wall", test_no_way_through_a_wall },
        { "/behaviours/enemies", test_enemies },
        { "/behaviours/platform", test_platform },
        { "/behaviours/hazard", test_hazard },
        { "/behaviours/coin", test_coin },
        { "/behaviours/item-blocks", test_item_blocks },
    };

    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(tests); i++) {
        test_add_for_all(tests[i].path, tests[i].test);
        test_add_for_europe(tests[i].path, tests[i].test);
    }
    return g_test_run();
}
