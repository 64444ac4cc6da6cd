/* A dense area is late with no frame that Problems has not warned of. */
#include "edit/check/pl-checker.h"
#include "game/build/pl-scene.h"
#include "play/pl-steering.h"
#include "support/test-level.h"
#include "support/test-run.h"
#include "support/test-support.h"
#include "support/test-wide.h"

#define N_AREAS 2
#define N_PAGES 28
#define N_COLUMNS (N_PAGES * PL_PAGE_COLUMNS)
#define STRETCH_COLUMNS 64
#define SHELF_ROW 6 /* the enemies walk on it, over the player's head */
#define BLOCK_ROW 7
#define JUMP_PERIOD 47
#define JUMP_FRAMES 12
#define FIRE_PERIOD 9
#define MAX_FRAMES 6000
#define CLOUD 0x88

static void add_tile(PlArea *area, int column, int row)
{
    PlObject tile = pl_object_make(PL_OBJECT_TILE, column, row);

    tile.metatile = CLOUD;
    pl_area_add_object(area, &tile);
}

/* None of them stops a player on the floor. */
static void add_pile(PlArea *area, GRand *rand, int column, int height)
{
    static const PlObjectKind kinds[] = {
        PL_OBJECT_SOLID_ROW,  PL_OBJECT_COIN_ROW,      PL_OBJECT_BRICK_COLUMN,
        PL_OBJECT_USED_BLOCK, PL_OBJECT_QUESTION_COIN, PL_OBJECT_BRICK_POWER_UP,
        PL_OBJECT_PULLEY,     PL_OBJECT_SOLID_COLUMN,  PL_OBJECT_LEDGE,
    };

    for (int i = 0; i < height; i++) {
        PlObject object = pl_object_make(kinds[g_rand_int_range(rand, 0, G_N_ELEMENTS(kinds))],
                                         column, g_rand_int_range(rand, 0, 3));

        object.length = MIN(object.length, 2);
        pl_area_add_object(area, &object);
    }
}

static void add_stretch(PlArea *area, GRand *rand, int first)
{
    static const PlEnemyKind kinds[] = {
        PL_ENEMY_GOOMBA,  PL_ENEMY_GREEN_KOOPA,   PL_ENEMY_HAMMER_BRO, PL_ENEMY_RED_PARATROOPA,
        PL_ENEMY_FIREBAR, PL_ENEMY_VERTICAL_LIFT, PL_ENEMY_RED_KOOPA,
    };
    int tallest = g_rand_int_range(rand, 2, PL_WIDE_SLOTS);
    gboolean has_blocks = g_rand_boolean(rand);

    for (int left = g_rand_int_range(rand, 0, 5); left > 0; left--)
        test_add_enemy(area, kinds[g_rand_int_range(rand, 0, G_N_ELEMENTS(kinds))],
                       first + g_rand_int_range(rand, 0, 12), SHELF_ROW);
    if (g_rand_boolean(rand)) {
        PlId pipe = test_add_object(area, PL_OBJECT_PIPE, first + 14, 2, 2);

        if (area->abilities & PL_ABILITY_PLANTS)
            pl_area_find_object(area, pipe)->plant = first / STRETCH_COLUMNS % PL_N_PLANTS;
    }
    for (int column = first; column < first + STRETCH_COLUMNS; column++) {
        if (column % PL_PAGE_COLUMNS == 0)
            test_add_object(area, PL_OBJECT_SOLID_ROW, column, SHELF_ROW, PL_PAGE_COLUMNS);
        if (column % PL_PAGE_COLUMNS == 0 && has_blocks)
            test_add_object(area, PL_OBJECT_BRICK_ROW, column, BLOCK_ROW, PL_PAGE_COLUMNS);
        add_pile(area, rand, column, column % 3 == 0 ? g_rand_int_range(rand, 0, tallest) : 0);
        for (int left = g_rand_int_range(rand, 0, 4); left > 0; left--)
            add_tile(area, column, g_rand_int_range(rand, 0, 3));
    }
}

/* Returns: how many warnings of lag @area has, or any if that is PL_NO_ID. Marks their columns */
static guint find_warnings(const PlGame *game, PlId area, gboolean is_warned[PL_MAX_COLUMNS])
{
    g_autoptr(GArray) problems = pl_game_check(game);
    guint count = 0;

    for (guint i = 0; i < problems->len; i++) {
        const PlProblem *problem = pl_problem_at(problems, i);

        if (problem->kind != PL_PROBLEM_LAG || (area != PL_NO_ID && problem->area != area))
            continue;
        for (int column = problem->column; column <= problem->value; column++)
            is_warned[column] = TRUE;
        count++;
    }
    return count;
}

/* He runs, jumps and shoots. Returns: the late frames, each of which must be warned of */
static guint play(const PlGame *game, const gboolean *is_warned)
{
    g_autoptr(PlRun) run = test_run_start(
        game, "1-1", (PlStartOptions){ .power = PL_POWER_FIERY, .invincible = TRUE });
    guint n_late = 0;

    pl_run_set(run, PL_SYMBOL_AREA_NUMBER, 1); /* so that pipes have plants */
    for (guint frame = 0; pl_run_get_build_column(run) < N_COLUMNS; frame++) {
        guint column = pl_run_get_build_column(run);

        test_run_hold(run,
                      PL_NES_BUTTON_RIGHT | (frame % FIRE_PERIOD > 0 ? PL_NES_BUTTON_B : 0) |
                          (frame % JUMP_PERIOD < JUMP_FRAMES ? PL_NES_BUTTON_A : 0),
                      1);
        g_assert_cmpuint(frame, <, MAX_FRAMES);
        if (pl_nes_pads_were_read(run->nes))
            continue;
        /* The demo has gone on to the next column by the time that a frame is missed. */
        if (!is_warned[column] && !is_warned[column - 1])
            g_test_fail_printf("No warning of column %u", column);
        n_late++;
    }
    return n_late;
}

static void test_dense_areas(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);
    g_autoptr(GRand) rand = test_rand_new();
    guint n_late = 0, n_warned = 0;

    for (guint i = 0; i < N_AREAS; i++) {
        PlArea *area = test_run_clear_first_level(expanded);
        gboolean is_warned[PL_MAX_COLUMNS] = { 0 };

        for (int first = 2 * PL_PAGE_COLUMNS; first < N_COLUMNS; first += STRETCH_COLUMNS)
            add_stretch(area, rand, first);
        find_warnings(expanded, area->id, is_warned);
        n_late += play(expanded, is_warned);
        for (int column = 0; column < N_COLUMNS; column++)
            n_warned += is_warned[column];
    }
    g_test_message("%u late frames, %u columns warned of", n_late, n_warned);
    g_assert_cmpuint(n_late, >, 0);
    g_assert_cmpuint(n_warned, <, N_AREAS * N_COLUMNS * 7 / 8);
}

static void test_thousand_objects(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);
    g_autoptr(GRand) rand = test_rand_new();
    PlArea *area = test_run_clear_first_level(expanded);
    gboolean is_warned[PL_MAX_COLUMNS] = { 0 };

    test_wide_fill(area, rand, N_PAGES, 1000, 300);
    g_assert_cmpuint(find_warnings(expanded, area->id, is_warned), ==, 0);
    g_assert_cmpuint(play(expanded, is_warned), ==, 0);
}

/* Such an area has more than three in a column once it is wide. */
static gboolean loses_objects(const PlGame *game, PlId id)
{
    const PlArea *area = pl_game_get_area(game, id);
    PlContext context = pl_area_get_context(area, pl_game_get_first_place(game, id).world);
    g_autoptr(PlScene) scene = pl_scene_new(game, area, &context, PL_BUILDER_NATIVE, 0);

    return scene->grid->n_slots < PL_WIDE_SLOTS;
}

static void test_own_levels(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);
    gboolean is_warned[PL_MAX_COLUMNS] = { 0 };

    g_assert_cmpuint(find_warnings(expanded, PL_NO_ID, is_warned), ==, 0);
    for (guint i = 0; i < pl_game_get_n_areas(expanded); i++) {
        PlId id = pl_game_get_area_at(expanded, i)->id;

        if (!loses_objects(expanded, id))
            add_tile(pl_game_edit_area(expanded, id), 0, 0);
    }
    g_assert_cmpuint(find_warnings(expanded, PL_NO_ID, is_warned), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/lag/dense-areas", test_dense_areas);
    test_add_for_europe("/lag/dense-areas", test_dense_areas);
    test_add_for_all("/lag/thousand-objects", test_thousand_objects);
    test_add_for_all("/lag/own-levels", test_own_levels);
    return g_test_run();
}
