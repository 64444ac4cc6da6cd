/* Whole areas from their cells. */
#include "game/build/pl-fitting.h"
#include "game/build/pl-scene.h"
#include "level/build/pl-builder.h"
#include "support/test-cells.h"
#include "support/test-game.h"
#include "support/test-level.h"
#include "support/test-support.h"

static PlSite make_site(const PlGame *game, const PlArea *area)
{
    return (PlSite){ pl_game_get_tables(game), pl_area_get_context(area, 0) };
}

static int measure(const PlSite *site, const PlArea *area)
{
    g_autoptr(PlStream) stream = pl_object_stream_encode(area, site->tables->catalogue);

    return (int)g_bytes_get_size(stream->bytes);
}

/* Returns: (transfer full): @onto, made to draw the cells of @model */
static PlFit *copy_cells(const PlSite *site, const PlArea *model, const PlArea *onto)
{
    g_autoptr(PlGrid) grid = test_cells_build(site, model, 0);
    g_autoptr(PlWishes) wishes = pl_wishes_new_for_grid(grid);
    PlFit *fit = pl_fit_whole(site, onto, wishes);
    g_autoptr(PlGrid) result = test_cells_build(site, fit->area, grid->n_columns);

    g_assert_cmpuint(pl_grid_count_differences(grid, result), ==, fit->marks->len);
    g_assert_cmpint(measure(site, fit->area), ==, fit->n_bytes);
    g_assert_true(test_cells_are_sound(site, fit->area));
    return fit;
}

static PlFit *copy_onto_empty(const PlSite *site, const PlArea *model)
{
    g_autoptr(PlArea) empty = pl_area_new(model->type);

    return copy_cells(site, model, empty);
}

static void test_own_areas(PlGame *game)
{
    int saved = 0;

    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *area = pl_game_get_area_at(game, i);
        PlSite site = make_site(game, area);

        site.context.world = pl_game_get_first_place(game, area->id).world;
        g_autoptr(PlFit) fit = copy_onto_empty(&site, area);
        g_autoptr(PlScene) real =
            pl_scene_new(game, fit->area, &site.context, PL_BUILDER_CARTRIDGE, 0);
        g_autoptr(PlGrid) wanted = test_cells_build(&site, area, 0);

        g_assert_cmpuint(fit->marks->len, ==, 0);
        g_assert_cmpuint(pl_grid_count_differences(real->grid, wanted), ==, 0);
        g_assert_cmpint(fit->n_bytes, <=, measure(&site, area));
        saved += measure(&site, area) - fit->n_bytes;
    }
    g_assert_cmpint(saved, >, 0);
}

static void test_random_areas(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(GRand) rand = test_rand_new();
    const guint n_areas = 40;
    guint n_good = 0;

    for (guint i = 0; i < n_areas; i++) {
        g_autoptr(PlArea) area =
            test_cells_random_area(rand, pl_game_get_tables(game), i % PL_N_AREA_TYPES, 48, 12);
        PlSite site = make_site(game, area);
        g_autoptr(PlFit) fit = copy_onto_empty(&site, area);

        n_good += fit->marks->len == 0 && fit->n_bytes <= measure(&site, area);
    }
    g_assert_cmpuint(n_good, >=, n_areas * 9 / 10);
}

static void test_master_tricks(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(PlArea) plain = pl_area_new(PL_AREA_OVERWORLD);
    PlSite site = make_site(game, plain);

    /* Seven blocks in a row, and a pit of two pages. */
    for (int column = 2; column < 9; column++)
        test_add_object(plain, column % 4 == 0 ? PL_OBJECT_USED_BLOCK : PL_OBJECT_BRICK_ROW, column,
                        5, 1);
    for (int column = 10; column < 46; column += 4)
        test_add_object(plain, PL_OBJECT_HOLE, column, 8, 4);
    test_add_object(plain, PL_OBJECT_COIN_ROW, 20, 2, 1);

    g_autoptr(PlFit) fit = copy_onto_empty(&site, plain);
    g_autofree char *list = test_cells_list_objects(fit->area);
    g_assert_cmpstr(list, ==,
                    "brick-row 2,5,6 used-block 4,5,1 used-block 8,5,1 floor-change 9,0,1 "
                    "coin-row 20,2,1 floor-change 45,1,1");
}

static void test_commands_stay(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(PlArea) model = pl_area_new(PL_AREA_OVERWORLD);
    g_autoptr(PlArea) old = pl_area_new(PL_AREA_OVERWORLD);
    PlSite site = make_site(game, model);
    PlId lock = test_add_object(old, PL_OBJECT_SCROLL_LOCK, 6, 0, 1);
    PlId frenzy = test_add_object(old, PL_OBJECT_FISH_FRENZY, 200, 0, 1);

    test_add_object(old, PL_OBJECT_PIPE, 12, 8, 3);
    test_add_enemy(old, PL_ENEMY_LINK, 3, 0);
    old->header.timer = 3;
    old->header.foreground = PL_COLOURS_NIGHT;
    model->header.style = PL_STYLE_MUSHROOMS;
    test_add_object(model, PL_OBJECT_LEDGE, 4, 5, 5);
    site.entry_pages = 1 << 1;

    g_autoptr(PlFit) fit = copy_cells(&site, model, old);
    g_autoptr(PlStream) stream = pl_object_stream_encode(fit->area, site.tables->catalogue);
    g_autoptr(PlGrid) entered =
        pl_build_grid_from(site.tables, stream->bytes, &site.context, 1, 32);
    g_assert_cmpuint(fit->marks->len, ==, 0);
    g_assert_nonnull(pl_area_find_object(fit->area, lock));
    g_assert_nonnull(pl_area_find_object(fit->area, frenzy));
    g_assert_cmpuint(fit->area->enemies->len, ==, 1);
    g_assert_cmpuint(fit->area->header.timer, ==, 3);
    g_assert_cmpuint(fit->area->header.foreground, ==, PL_COLOURS_NIGHT);
    g_assert_false(entered->hangs_on_entry);
}

static void test_commands_without_a_record_stay(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(PlArea) area = pl_area_new(PL_AREA_OVERWORLD);
    PlSite site = make_site(game, area);
    g_autoptr(PlGrid) grid = test_cells_build(&site, area, 0);
    g_autoptr(PlWishes) wishes = pl_wishes_new_for_grid(grid);
    const guint n_crowded = 40;

    for (guint i = 0; i < n_crowded; i++)
        test_add_object(area, PL_OBJECT_STOP_FRENZY, 4, 0, 1);
    test_add_object(area, PL_OBJECT_SCROLL_LOCK, 2 * PL_PAGE_COLUMNS - 1, 0, 1);
    test_add_object(area, PL_OBJECT_COIN_ROW, 1, 4, 1);

    g_autoptr(PlFit) fit = pl_fit_whole(&site, area, wishes);
    g_assert_cmpuint(fit->marks->len, ==, 0);
    g_assert_cmpuint(fit->area->objects->len, ==, n_crowded + 1);
}

static void test_colours_outlast_a_foreground(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(PlArea) model = pl_area_new(PL_AREA_OVERWORLD);
    g_autoptr(PlArea) old = pl_area_new(PL_AREA_OVERWORLD);
    PlSite site = make_site(game, model);

    old->header.foreground = PL_COLOURS_SNOW;
    model->header.foreground = PL_FOREGROUND_WALL;

    g_autoptr(PlFit) fit = copy_cells(&site, model, old);
    g_autoptr(PlGrid) grid = test_cells_build(&site, fit->area, 0);
    g_assert_cmpuint(fit->marks->len, ==, 0);
    g_assert_cmpuint(grid->columns[1].scenery.colour_mode, ==, PL_COLOURS_SNOW);
}

static const char *get_reason(const PlFit *fit, int column, int row)
{
    return pl_mark_reason_name(pl_fit_find_mark(fit, column, row)->reason)->id;
}

static void wish_for(PlWishes *wishes, int column, int row, guint8 metatile)
{
    pl_wishes_forget(wishes, column, row);
    pl_wishes_allow(wishes, column, row, metatile, PL_GRADE_RIGHT);
}

static void test_reasons(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(PlArea) area = pl_area_new(PL_AREA_OVERWORLD);
    PlSite site = make_site(game, area);
    const PlMetatiles *metatiles = site.tables->catalogue->metatiles;
    g_autoptr(PlGrid) grid = test_cells_build(&site, area, 300);
    g_autoptr(PlWishes) wishes = pl_wishes_new_for_grid(grid);

    wish_for(wishes, 2, 2, metatiles->masonry);
    wish_for(wishes, 4, 2, metatiles->bridge);
    for (int row = 0; row <= PL_USUAL_SLOTS; row++)
        wish_for(wishes, 6, row, metatiles->used_block);
    for (int column = 10; column < 300; column += 2)
        wish_for(wishes, column, 5, metatiles->used_block);

    g_autoptr(PlFit) fit = pl_fit_whole(&site, area, wishes);
    g_assert_cmpstr(get_reason(fit, 2, 2), ==, "no-such-tile");
    g_assert_cmpstr(get_reason(fit, 4, 2), ==, "no-such-shape");
    g_assert_cmpint(g_array_index(fit->marks, PlMark, 2).reason, ==, PL_MARK_NO_SLOT);
    g_assert_cmpstr(get_reason(fit, 298, 5), ==, "area-full");
    g_assert_cmpuint(fit->area->objects->len, ==, PL_MAX_OBJECT_RECORDS);
    g_assert_true(test_cells_are_sound(&site, fit->area));
}

static void test_noise(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(PlArea) area = pl_area_new(PL_AREA_CASTLE);
    PlSite site = make_site(game, area);
    g_autoptr(PlWishes) wishes = pl_wishes_new(PL_MAX_COLUMNS);

    for (int column = 0; column < PL_MAX_COLUMNS; column++) {
        for (int row = 0; row < PL_ROWS; row++)
            wish_for(wishes, column, row, g_rand_boolean(rand) ? 0 : g_rand_int(rand));
    }

    g_autoptr(PlFit) fit = pl_fit_whole(&site, area, wishes);
    g_assert_true(test_cells_are_sound(&site, fit->area));
    g_assert_cmpuint(pl_fit_count_misses(fit), >, 0);
}

static void test_shorter(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(PlArea) area = pl_area_new(PL_AREA_WATER);
    PlSite site = make_site(game, area);

    test_add_object(area, PL_OBJECT_HOLE, 2, 8, 1);
    test_add_object(area, PL_OBJECT_HOLE, 3, 8, 1);
    test_add_object(area, PL_OBJECT_COIN_ROW, 6, 4, 2);
    test_add_object(area, PL_OBJECT_COIN_ROW, 8, 4, 2);

    /* Each hole has its own current. */
    g_autoptr(PlArea) shorter = pl_fit_shorter(&site, area);
    g_autofree char *list = test_cells_list_objects(shorter);
    g_assert_cmpstr(list, ==, "hole 2,8,1 hole 3,8,1 coin-row 6,4,4");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/whole/own-areas", test_own_areas);
    g_test_add_func("/whole/random-areas", test_random_areas);
    g_test_add_func("/whole/master-tricks", test_master_tricks);
    g_test_add_func("/whole/commands-stay", test_commands_stay);
    g_test_add_func("/whole/commands-without-a-record-stay", test_commands_without_a_record_stay);
    g_test_add_func("/whole/colours-outlast-a-foreground", test_colours_outlast_a_foreground);
    g_test_add_func("/whole/reasons", test_reasons);
    g_test_add_func("/whole/noise", test_noise);
    g_test_add_func("/whole/shorter", test_shorter);
    return g_test_run();
}
