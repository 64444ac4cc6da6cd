/* The fitter on an expanded ROM, where tiles draw what objects cannot. */
#include "game/build/pl-fitting.h"
#include "game/build/pl-scene.h"
#include "level/build/pl-builder.h"
#include "level/fit/pl-overlay.h"
#include "support/test-cells.h"
#include "support/test-game.h"
#include "support/test-level.h"
#include "support/test-support.h"
#include "support/test-wide.h"

#define ODD_METATILE 0x89 /* no material has it */
#define N_COLUMNS 112

typedef struct {
    PlGame *game;
    PlSite site;
    PlArea *area;
    PlFit *fit; /* of the last stroke */
} Sheet;

static void sheet_clear(Sheet *sheet)
{
    pl_game_free(sheet->game);
    pl_area_unref(sheet->area);
    g_clear_pointer(&sheet->fit, pl_fit_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sheet, sheet_clear)

static Sheet sheet_new(const PlGame *game)
{
    Sheet sheet = { test_game_expand(game), .area = pl_area_new(PL_AREA_OVERWORLD) };

    sheet.site = (PlSite){ pl_game_get_tables(sheet.game), { PL_AREA_OVERWORLD } };
    sheet.area->abilities = sheet.site.tables->abilities;
    return sheet;
}

static void keep(Sheet *sheet, PlFit *fit)
{
    g_clear_pointer(&sheet->fit, pl_fit_free);
    sheet->fit = fit;
    pl_area_unref(sheet->area);
    sheet->area = pl_area_ref(fit->area);
}

static void apply(Sheet *sheet, PlStroke *stroke, PlRect rect)
{
    pl_stroke_add(stroke, &rect);
    keep(sheet, pl_game_fit_stroke(sheet->game, &sheet->site, sheet->area, stroke));
}

static void paint(Sheet *sheet, PlMaterial material, PlRect rect)
{
    apply(sheet, &(PlStroke){ material }, rect);
}

static void paint_metatile(Sheet *sheet, guint8 metatile, PlRect rect)
{
    apply(sheet, &(PlStroke){ PL_MATERIAL_METATILE, .metatile = metatile }, rect);
}

/* By the ROM's own code. */
static PlScene *build(const Sheet *sheet, guint n_columns)
{
    return pl_scene_new(sheet->game, sheet->area, &sheet->site.context, PL_BUILDER_CARTRIDGE,
                        n_columns);
}

static guint8 show(const Sheet *sheet, int column, int row)
{
    g_autoptr(PlGrid) grid = test_cells_build(&sheet->site, sheet->area, column + 1);

    return grid->columns[column].cells[row].metatile;
}

static gboolean is_wide(const Sheet *sheet)
{
    g_autoptr(PlStream) stream =
        pl_object_stream_encode(sheet->area, sheet->site.tables->catalogue);

    return stream->is_wide;
}

static guint count_tiles(const Sheet *sheet)
{
    g_autoptr(PlArea) bare = pl_area_strip_tiles(sheet->area);

    return sheet->area->objects->len - bare->objects->len;
}

static const PlMetatiles *get_metatiles(const Sheet *sheet)
{
    return sheet->site.tables->catalogue->metatiles;
}

#define assert_objects(sheet, expected)                                \
    G_STMT_START                                                       \
    {                                                                  \
        g_autofree char *list = test_cells_list_objects((sheet).area); \
        g_assert_cmpstr(list, ==, expected);                           \
    }                                                                  \
    G_STMT_END

/* Strokes */

static void test_objects_come_first(PlGame *game)
{
    g_auto(Sheet) sheet = sheet_new(game);

    paint(&sheet, PL_MATERIAL_BRICKS, (PlRect){ 2, 7, 7, 1 });
    paint(&sheet, PL_MATERIAL_NOTHING, (PlRect){ 5, 7, 1, 1 });
    paint(&sheet, PL_MATERIAL_PIPE, (PlRect){ 12, 8, 1, 3 });
    paint(&sheet, PL_MATERIAL_NOTHING, (PlRect){ 16, 11, 3, 2 });
    paint_metatile(&sheet, get_metatiles(&sheet)->used_block, (PlRect){ 20, 4, 1, 1 });
    paint(&sheet, PL_MATERIAL_LEDGE, (PlRect){ 22, 6, 5, 1 });
    assert_objects(sheet, "brick-row 2,7,3 brick-row 6,7,3 pipe 12,8,3 hole 16,8,3 "
                          "used-block 20,4,1 ledge 22,6,5");

    /* Four rows would be one object fewer, and need one slot too many. */
    paint(&sheet, PL_MATERIAL_BRICKS, (PlRect){ 32, 2, 5, 4 });
    g_assert_false(is_wide(&sheet));

    paint(&sheet, PL_MATERIAL_COINS, (PlRect){ 40, 0, 20, 11 });
    g_assert_cmpuint(sheet.fit->marks->len, ==, 0);
    g_assert_cmpuint(count_tiles(&sheet), ==, 0);
    g_assert_cmpuint(sheet.area->objects->len, ==, 6 + 5 + 2 * 11);
}

static void test_ground_is_as_painted(PlGame *game)
{
    g_auto(Sheet) sheet = sheet_new(game);

    paint(&sheet, PL_MATERIAL_GROUND, (PlRect){ 4, 8, 2, 1 });
    g_assert_cmpuint(sheet.fit->marks->len, ==, 0);
    g_assert_cmphex(show(&sheet, 4, 8), ==, show(&sheet, 4, 11));
    paint(&sheet, PL_MATERIAL_NOTHING, (PlRect){ 4, 8, 2, 1 });
    assert_objects(sheet, "");

    paint(&sheet, PL_MATERIAL_NOTHING, (PlRect){ 8, 11, 1, 1 });
    assert_objects(sheet, "tile 8,11,1");
    paint(&sheet, PL_MATERIAL_NOTHING, (PlRect){ 8, 11, 1, 1 });
    g_assert_false(sheet.fit->has_changed);
    paint(&sheet, PL_MATERIAL_NOTHING, (PlRect){ 8, 12, 1, 1 });
    assert_objects(sheet, "hole 8,8,1");
    g_assert_false(is_wide(&sheet));
}

static void test_tiles_give_way(PlGame *game)
{
    g_auto(Sheet) sheet = sheet_new(game);

    paint_metatile(&sheet, ODD_METATILE, (PlRect){ 4, 4, 3, 1 });
    assert_objects(sheet, "tile 4,4,1 tile 5,4,1 tile 6,4,1");

    PlObject twin = *pl_area_object(sheet.area, 0);
    PlId last = pl_area_object(sheet.area, 2)->id;
    twin.metatile--;
    pl_area_add_object(sheet.area, &twin);
    paint(&sheet, PL_MATERIAL_BRICKS, (PlRect){ 2, 4, 4, 1 });
    assert_objects(sheet, "brick-row 2,4,4 tile 6,4,1");
    g_assert_nonnull(pl_area_find_object(sheet.area, last));

    /* What a tile hides is erased with it. */
    paint_metatile(&sheet, ODD_METATILE, (PlRect){ 3, 4, 1, 1 });
    paint(&sheet, PL_MATERIAL_NOTHING, (PlRect){ 3, 4, 1, 1 });
    assert_objects(sheet, "brick-row 2,4,1 brick-row 4,4,2 tile 6,4,1");
}

static void test_tiles_join(PlGame *game)
{
    g_auto(Sheet) sheet = sheet_new(game);
    const PlMetatiles *all = get_metatiles(&sheet);

    paint(&sheet, PL_MATERIAL_PIPE, (PlRect){ 2, 8, 2, 3 });
    paint(&sheet, PL_MATERIAL_PIPE, (PlRect){ 10, 4, 1, 1 });
    g_assert_cmphex(show(&sheet, 11, 4), ==, show(&sheet, 3, 8));
    paint(&sheet, PL_MATERIAL_PIPE, (PlRect){ 11, 3, 1, 1 });
    for (int cell = 0; cell < 4; cell++)
        g_assert_cmphex(show(&sheet, 10 + cell % 2, 3 + cell / 2), ==,
                        show(&sheet, 2 + cell % 2, 8 + cell / 2));

    paint(&sheet, PL_MATERIAL_LEDGE, (PlRect){ 14, 12, 2, 1 });
    paint(&sheet, PL_MATERIAL_LEDGE, (PlRect){ 16, 12, 1, 1 });
    g_assert_cmphex(show(&sheet, 14, 12), ==, all->tree.left);
    g_assert_cmphex(show(&sheet, 15, 12), ==, all->tree.middle);
    g_assert_cmphex(show(&sheet, 16, 12), ==, all->tree.right);

    paint(&sheet, PL_MATERIAL_WATER, (PlRect){ 20, 3, 2, 2 });
    g_assert_cmphex(show(&sheet, 21, 3), ==, all->water_surface);
    g_assert_cmphex(show(&sheet, 21, 4), ==, all->water);
    paint(&sheet, PL_MATERIAL_BRIDGE, (PlRect){ 24, 3, 2, 1 });
    g_assert_cmphex(show(&sheet, 25, 2), ==, all->bridge_rail);
}

static void test_pipe_keeps_its_plant(PlGame *game)
{
    g_auto(Sheet) sheet = sheet_new(game);
    PlId pipe = test_add_object(sheet.area, PL_OBJECT_ENTERABLE_PIPE, 5, 8, 3);

    pl_area_find_object(sheet.area, pipe)->plant = PL_PLANT_NONE;
    paint(&sheet, PL_MATERIAL_PIPE, (PlRect){ 5, 6, 2, 2 });
    assert_objects(sheet, "enterable-pipe 5,6,5");
    g_assert_cmpint(pl_area_find_object(sheet.area, pipe)->plant, ==, PL_PLANT_NONE);
}

static void test_goals(PlGame *game)
{
    g_auto(Sheet) sheet = sheet_new(game);
    PlId pole = test_add_object(sheet.area, PL_OBJECT_FLAGPOLE, 5, 0, 1);
    PlId axe = test_add_object(sheet.area, PL_OBJECT_AXE, 8, 6, 1);

    paint_metatile(&sheet, ODD_METATILE, (PlRect){ 4, 6, 6, 1 });
    g_assert_cmpuint(sheet.fit->marks->len, ==, 0);
    g_assert_nonnull(pl_area_find_object(sheet.area, pole));
    g_assert_null(pl_area_find_object(sheet.area, axe));
}

static void test_entry_page_keeps_a_record(PlGame *game)
{
    g_auto(Sheet) sheet = sheet_new(game);

    sheet.site.entry_pages = 1 << 2;
    paint_metatile(&sheet, ODD_METATILE, (PlRect){ 4, 4, 1, 1 });
    paint(&sheet, PL_MATERIAL_NOTHING, (PlRect){ 4, 4, 1, 1 });

    g_autoptr(PlScene) scene = build(&sheet, 1);
    g_autoptr(PlGrid) entered =
        pl_build_grid_from(sheet.site.tables, scene->objects->bytes, &sheet.site.context, 2, 48);
    g_assert_false(is_wide(&sheet));
    g_assert_false(entered->hangs_on_entry);
}

static void test_all_slots_under_way(PlGame *game)
{
    g_auto(Sheet) sheet = sheet_new(game);

    for (int column = 0; column < N_COLUMNS; column++)
        test_add_object(sheet.area, PL_OBJECT_BRICK_ROW, column, column % 8, 16);
    paint(&sheet, PL_MATERIAL_COINS, (PlRect){ 70, 9, 4, 1 });
    paint(&sheet, PL_MATERIAL_NOTHING, (PlRect){ 90, 3, 1, 1 });
    g_assert_cmpuint(sheet.fit->marks->len, ==, 0);
    g_assert_true(test_cells_are_sound(&sheet.site, sheet.area));

    g_autoptr(PlScene) real = build(&sheet, N_COLUMNS);
    g_assert_cmphex(real->grid->columns[73].cells[9].metatile, ==,
                    pl_material_get_metatile(PL_MATERIAL_COINS, sheet.site.tables,
                                             &sheet.site.context, PL_STYLE_TREES));
    g_assert_cmphex(real->grid->columns[90].cells[3].metatile, ==, 0);
}

static void test_only_a_full_area_refuses(PlGame *game)
{
    g_auto(Sheet) sheet = sheet_new(game);

    paint_metatile(&sheet, ODD_METATILE, (PlRect){ 0, 0, 380, PL_ROWS });
    g_assert_cmpuint(sheet.fit->marks->len, ==, 0);
    paint_metatile(&sheet, ODD_METATILE, (PlRect){ 400, 0, 20, PL_ROWS });
    g_assert_false(sheet.fit->has_changed);
    g_assert_cmpuint(sheet.fit->marks->len, ==, (gsize)20 * PL_ROWS);
    g_assert_cmpint(pl_fit_find_mark(sheet.fit, 400, 0)->reason, ==, PL_MARK_AREA_FULL);
}

static void check_painted(const Sheet *sheet, const PlStroke *stroke, guint8 metatile)
{
    const PlSite *site = &sheet->site;
    PlMetatileKind kind = pl_catalogue_identify_metatile(site->tables->catalogue, metatile);

    switch (stroke->material) {
    case PL_MATERIAL_METATILE:
        g_assert_cmphex(metatile, ==, stroke->metatile);
        break;
    case PL_MATERIAL_NOTHING:
    case PL_MATERIAL_WATER:
        g_assert_false(pl_metatile_info(kind)->solid);
        break;
    case PL_MATERIAL_GROUND:
    case PL_MATERIAL_BRICKS:
    case PL_MATERIAL_QUESTIONS:
    case PL_MATERIAL_LEDGE:
    case PL_MATERIAL_PIPE:
        g_assert_true(pl_metatile_info(kind)->solid);
        break;
    case PL_MATERIAL_HIDDEN_COINS:
        g_assert_cmpint(kind, ==, PL_METATILE_HIDDEN_BLOCK);
        break;
    default:
        g_assert_cmphex(
            metatile, ==,
            pl_material_get_metatile(stroke->material, site->tables, &site->context, 0));
    }
}

static void paint_at_random(Sheet *sheet, GRand *rand)
{
    g_autoptr(PlGrid) before = test_cells_build(&sheet->site, sheet->area, N_COLUMNS);
    PlStroke stroke = { g_rand_int_range(rand, 0, PL_N_MATERIALS),
                        .metatile = g_rand_int_range(rand, 0, PL_N_METATILES) };
    PlRect rect = { g_rand_int_range(rand, 0, 60), g_rand_int_range(rand, 0, PL_ROWS),
                    g_rand_int_range(rand, 1, 9), g_rand_int_range(rand, 1, 6) };

    apply(sheet, &stroke, rect);

    g_autoptr(PlGrid) after = test_cells_build(&sheet->site, sheet->area, N_COLUMNS);
    for (int cell = 0; cell < N_COLUMNS * PL_ROWS; cell++) {
        int column = cell / PL_ROWS, row = cell % PL_ROWS;
        guint8 metatile = after->columns[column].cells[row].metatile;
        const PlMark *mark = pl_fit_find_mark(sheet->fit, column, row);

        g_assert_true(mark == NULL || mark->reason == PL_MARK_FOLLOWS);
        if (pl_rect_contains(&rect, column, row))
            check_painted(sheet, &stroke, metatile);
        else if (mark == NULL)
            g_assert_cmphex(metatile, ==, before->columns[column].cells[row].metatile);
    }
}

/* The game's own areas, random ones and dense ones. */
static PlArea *make_area(const Sheet *sheet, GRand *rand, guint index)
{
    PlArea *area =
        index % 3 == 0
            ? pl_area_copy(pl_game_get_area_at(
                  sheet->game, g_rand_int_range(rand, 0, (int)pl_game_get_n_areas(sheet->game))))
            : test_cells_random_area(rand, sheet->site.tables, index % PL_N_AREA_TYPES, 60, 20);

    area->abilities = sheet->site.tables->abilities;
    if (index % 3 == 2)
        test_wide_fill(area, rand, 5, 300, 100);
    return area;
}

static void test_any_stroke(PlGame *game)
{
    g_auto(Sheet) sheet = sheet_new(game);
    g_autoptr(GRand) rand = test_rand_new();

    for (guint i = 0; i < 6; i++) {
        pl_area_unref(sheet.area);
        sheet.area = make_area(&sheet, rand, i);
        sheet.site.context = pl_area_get_context(sheet.area, 0);
        for (int count = 0; count < 20; count++)
            paint_at_random(&sheet, rand);

        g_autoptr(PlGrid) meant = test_cells_build(&sheet.site, sheet.area, N_COLUMNS);
        g_autoptr(PlScene) real = build(&sheet, N_COLUMNS);
        g_assert_cmpuint(pl_grid_count_differences(meant, real->grid), ==, 0);
    }
}

/* Whole areas */

static PlWishes *make_noise(guint n_columns)
{
    g_autoptr(GRand) rand = test_rand_new();
    PlWishes *wishes = pl_wishes_new(n_columns);

    for (int cell = 0; cell < (int)n_columns * PL_ROWS; cell++)
        pl_wishes_allow(wishes, cell / PL_ROWS, cell % PL_ROWS,
                        g_rand_boolean(rand) ? 0 : g_rand_int(rand), PL_GRADE_RIGHT);
    return wishes;
}

static void test_any_grid(PlGame *game)
{
    g_auto(Sheet) sheet = sheet_new(game);
    g_autoptr(PlWishes) wishes = make_noise(N_COLUMNS);

    paint_metatile(&sheet, ODD_METATILE, (PlRect){ N_COLUMNS - 2, 0, 4, PL_ROWS });
    keep(&sheet, pl_game_fit_whole(sheet.game, &sheet.site, sheet.area, wishes));
    g_assert_cmpuint(sheet.fit->marks->len, ==, 0);

    g_autoptr(PlScene) real = build(&sheet, N_COLUMNS + 1);
    for (int cell = 0; cell < N_COLUMNS * PL_ROWS; cell++)
        g_assert_true(pl_wishes_are_met(wishes, real->grid, cell / PL_ROWS, cell % PL_ROWS));
    g_assert_cmphex(real->grid->columns[N_COLUMNS].cells[0].metatile, !=, ODD_METATILE);
}

static void test_full_grid(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_auto(Sheet) sheet = sheet_new(game);
    g_autoptr(PlWishes) wishes = make_noise(PL_MAX_COLUMNS / 2);

    keep(&sheet, pl_fit_whole(&sheet.site, sheet.area, wishes));
    g_assert_true(test_cells_are_sound(&sheet.site, sheet.area));
    g_assert_cmpint(sheet.fit->n_bytes, >, PL_WIDE_OBJECT_BYTES - 2 * PL_ROWS);
    g_assert_cmpint(g_array_index(sheet.fit->marks, PlMark, 0).reason, ==, PL_MARK_AREA_FULL);
    g_assert_cmpint(g_array_index(sheet.fit->marks, PlMark, 0).column, >, PL_MAX_COLUMNS / 4);
}

static void test_grid_takes_objects(PlGame *game)
{
    g_auto(Sheet) sheet = sheet_new(game);
    g_autoptr(PlArea) empty = pl_area_copy(sheet.area);

    for (int row = 0; row < 8; row++)
        test_add_object(sheet.area, PL_OBJECT_COIN_ROW, 4, row, 12);
    test_add_object(sheet.area, PL_OBJECT_SPRING, 8, 9, 1);
    paint_metatile(&sheet, ODD_METATILE, (PlRect){ 20, 4, 1, 1 });

    g_autoptr(PlGrid) grid = test_cells_build(&sheet.site, sheet.area, 0);
    g_autoptr(PlWishes) wishes = pl_wishes_new_for_grid(grid);
    keep(&sheet, pl_fit_whole(&sheet.site, empty, wishes));
    g_assert_cmpuint(sheet.fit->marks->len, ==, 0);
    g_assert_cmpuint(count_tiles(&sheet), ==, 1);
    g_assert_cmpuint(sheet.area->objects->len, ==, 10);
    g_assert_true(pl_area_has_kind(sheet.area, PL_OBJECT_SPRING));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_games("/overlay/objects-come-first", test_objects_come_first);
    test_add_for_games("/overlay/ground-is-as-painted", test_ground_is_as_painted);
    test_add_for_games("/overlay/tiles-give-way", test_tiles_give_way);
    test_add_for_games("/overlay/tiles-join", test_tiles_join);
    test_add_for_games("/overlay/pipe-keeps-its-plant", test_pipe_keeps_its_plant);
    test_add_for_games("/overlay/goals", test_goals);
    test_add_for_games("/overlay/entry-page-keeps-a-record", test_entry_page_keeps_a_record);
    test_add_for_games("/overlay/all-slots-under-way", test_all_slots_under_way);
    test_add_for_games("/overlay/only-a-full-area-refuses", test_only_a_full_area_refuses);
    test_add_for_games("/overlay/any-stroke", test_any_stroke);
    test_add_for_games("/overlay/any-grid", test_any_grid);
    g_test_add_func("/overlay/full-grid", test_full_grid);
    test_add_for_games("/overlay/grid-takes-objects", test_grid_takes_objects);
    return g_test_run();
}
