/* Strokes of the fitter. */
#include "game/build/pl-fitting.h"
#include "game/build/pl-scene.h"
#include "support/test-cells.h"
#include "support/test-game.h"
#include "support/test-level.h"
#include "support/test-support.h"

typedef struct {
    PlSite site;
    PlArea *area;
    PlFit *fit; /* of the last stroke */
} Sheet;

static void sheet_clear(Sheet *sheet)
{
    pl_area_unref(sheet->area);
    g_clear_pointer(&sheet->fit, pl_fit_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sheet, sheet_clear)

static Sheet sheet_new(const PlGame *game, PlAreaType type)
{
    return (Sheet){ { pl_game_get_tables(game), { type } }, pl_area_new(type) };
}

static void paint(Sheet *sheet, PlMaterial material, PlRect rect)
{
    PlStroke stroke = { material };

    pl_stroke_add(&stroke, &rect);
    g_clear_pointer(&sheet->fit, pl_fit_free);
    sheet->fit = pl_fit_stroke(&sheet->site, sheet->area, &stroke);
    pl_area_unref(sheet->area);
    sheet->area = pl_area_ref(sheet->fit->area);
}

#define assert_objects(sheet, expected)                                \
    G_STMT_START                                                       \
    {                                                                  \
        g_autofree char *list = test_cells_list_objects((sheet).area); \
        g_assert_cmpstr(list, ==, expected);                           \
    }                                                                  \
    G_STMT_END

/* Returns: the id of the reason, or "" */
static const char *get_mark(const Sheet *sheet, int column, int row)
{
    const PlMark *mark = pl_fit_find_mark(sheet->fit, column, row);

    return mark != NULL ? pl_mark_reason_name(mark->reason)->id : "";
}

static void test_shapes(PlGame *game)
{
    g_auto(Sheet) sheet = sheet_new(game, PL_AREA_OVERWORLD);

    paint(&sheet, PL_MATERIAL_BRICKS, (PlRect){ 2, 3, 6, 2 });
    g_assert_cmpint(sheet.fit->growth, ==, 4);
    paint(&sheet, PL_MATERIAL_BLOCKS, (PlRect){ 10, 2, 1, 7 });
    paint(&sheet, PL_MATERIAL_QUESTIONS, (PlRect){ 12, 7, 3, 1 });
    paint(&sheet, PL_MATERIAL_COINS, (PlRect){ 16, 5, 20, 1 });
    g_assert_cmpuint(sheet.fit->marks->len, ==, 0);
    g_assert_cmpuint(sheet.area->objects->len, ==, 6);
    paint(&sheet, PL_MATERIAL_NOTHING, (PlRect){ 0, 0, 9, 11 });
    paint(&sheet, PL_MATERIAL_NOTHING, (PlRect){ 20, 0, 30, 11 });
    assert_objects(sheet, "solid-column 10,2,7 question-row-low 12,7,3 coin-row 16,5,4");
}

static void test_rows_split_and_join(PlGame *game)
{
    g_auto(Sheet) sheet = sheet_new(game, PL_AREA_OVERWORLD);

    paint(&sheet, PL_MATERIAL_BRICKS, (PlRect){ 2, 7, 7, 1 });
    paint(&sheet, PL_MATERIAL_NOTHING, (PlRect){ 5, 7, 1, 1 });
    assert_objects(sheet, "brick-row 2,7,3 brick-row 6,7,3");
    paint(&sheet, PL_MATERIAL_BRICKS, (PlRect){ 5, 7, 1, 1 });
    assert_objects(sheet, "brick-row 2,7,7");
    g_assert_cmpint(sheet.fit->growth, ==, -2);
    paint(&sheet, PL_MATERIAL_POWER_UPS, (PlRect){ 5, 7, 1, 1 });
    assert_objects(sheet, "brick-row 2,7,7 question-power-up 5,7,1");
    paint(&sheet, PL_MATERIAL_POWER_UPS, (PlRect){ 5, 7, 1, 1 });
    g_assert_false(sheet.fit->has_changed);
}

static void test_pits(PlGame *game)
{
    g_auto(Sheet) sheet = sheet_new(game, PL_AREA_OVERWORLD);

    paint(&sheet, PL_MATERIAL_NOTHING, (PlRect){ 4, 11, 3, 1 });
    assert_objects(sheet, "hole 4,8,3");
    g_assert_cmpstr(get_mark(&sheet, 4, 12), ==, "follows");
    paint(&sheet, PL_MATERIAL_GROUND, (PlRect){ 5, 12, 1, 1 });
    assert_objects(sheet, "hole 4,8,1 hole 6,8,1");
    paint(&sheet, PL_MATERIAL_GROUND, (PlRect){ 0, 11, 9, 2 });
    assert_objects(sheet, "");
    paint(&sheet, PL_MATERIAL_NOTHING, (PlRect){ 4, 11, 60, 2 });
    assert_objects(sheet, "floor-change 3,0,1 floor-change 63,1,1");
    paint(&sheet, PL_MATERIAL_NOTHING, (PlRect){ 0, 11, 4, 2 });
    assert_objects(sheet, "floor-change 63,1,1");
    g_assert_cmpuint(sheet.area->header.floor, ==, 0);
}

static void test_pits_under_things(PlGame *game)
{
    g_auto(Sheet) sheet = sheet_new(game, PL_AREA_CASTLE);

    /* The hole must take its slot before the stairs do. */
    sheet.area->header.foreground = PL_FOREGROUND_OVER_WATER;
    test_add_object(sheet.area, PL_OBJECT_STAIRS, 4, 10, 6);
    test_add_object(sheet.area, PL_OBJECT_CASTLE_BRIDGE, 32, 8, 1);
    test_add_object(sheet.area, PL_OBJECT_CHAIN, 44, 7, 1);
    test_add_object(sheet.area, PL_OBJECT_SCROLL_LOCK, 44, 0, 1);
    for (int column = 4; column < 10; column += 5) {
        paint(&sheet, PL_MATERIAL_NOTHING, (PlRect){ column, 11, 1, 1 });
        g_assert_cmpuint(pl_fit_count_misses(sheet.fit), ==, 0);
        g_assert_true(sheet.fit->has_changed);
    }
    paint(&sheet, PL_MATERIAL_NOTHING, (PlRect){ 38, 8, 1, 1 });
    g_assert_cmpint(sheet.fit->growth, ==, -2);
}

static void test_hard_cell_costs_only_itself(PlGame *game)
{
    g_auto(Sheet) sheet = sheet_new(game, PL_AREA_OVERWORLD);

    for (int row = 0; row < PL_USUAL_SLOTS; row++)
        test_add_object(sheet.area, PL_OBJECT_COIN_ROW, 12, row, 1);
    paint(&sheet, PL_MATERIAL_LEDGE, (PlRect){ 2, 6, 20, 1 });
    g_assert_cmpuint(pl_fit_count_misses(sheet.fit), ==, 1);
    g_assert_cmpstr(get_mark(&sheet, 12, 6), ==, "no-slot");
}

static void test_floor_and_ceiling(PlGame *game)
{
    g_auto(Sheet) sheet = sheet_new(game, PL_AREA_OVERWORLD);

    paint(&sheet, PL_MATERIAL_GROUND, (PlRect){ 4, 8, 6, 1 });
    assert_objects(sheet, "floor-change 3,6,1 floor-change 9,1,1");
    g_assert_cmpstr(get_mark(&sheet, 4, 0), ==, "ceiling");
    g_assert_cmpstr(get_mark(&sheet, 4, 9), ==, "follows");
    paint(&sheet, PL_MATERIAL_GROUND, (PlRect){ 4, 2, 6, 1 });
    assert_objects(sheet, "floor-change 3,7,1 floor-change 9,1,1");
    paint(&sheet, PL_MATERIAL_NOTHING, (PlRect){ 4, 8, 6, 3 });
    assert_objects(sheet, "floor-change 3,3,1 floor-change 9,1,1");

    /* No floor is three high. */
    paint(&sheet, PL_MATERIAL_GROUND, (PlRect){ 12, 10, 3, 1 });
    assert_objects(sheet, "floor-change 3,3,1 floor-change 9,1,1 solid-row 12,10,3");
    g_assert_cmpstr(get_mark(&sheet, 12, 10), ==, "stand-in");
}

static void test_ground_in_the_sky(PlGame *game)
{
    g_auto(Sheet) sheet = sheet_new(game, PL_AREA_OVERWORLD);

    paint(&sheet, PL_MATERIAL_GROUND, (PlRect){ 2, 5, 5, 1 });
    assert_objects(sheet, "solid-row 2,5,5");
    paint(&sheet, PL_MATERIAL_GROUND, (PlRect){ 10, 8, 2, 3 });
    paint(&sheet, PL_MATERIAL_NOTHING, (PlRect){ 10, 0, 2, 1 });
    assert_objects(sheet, "solid-row 2,5,5 solid-column 10,8,3 solid-column 11,8,3");
}

static void test_wobbling_pipe(PlGame *game)
{
    g_auto(Sheet) sheet = sheet_new(game, PL_AREA_OVERWORLD);
    PlStroke stroke = { PL_MATERIAL_PIPE, { [5] = 1 << 7 | 1 << 8, [6] = 1 << 9 | 1 << 10 } };

    sheet.fit = pl_fit_stroke(&sheet.site, sheet.area, &stroke);
    assert_objects(*sheet.fit, "pipe 5,7,4");
}

static void test_contents_stay(PlGame *game)
{
    g_auto(Sheet) sheet = sheet_new(game, PL_AREA_OVERWORLD);
    PlId star = test_add_object(sheet.area, PL_OBJECT_BRICK_STAR, 5, 4, 1);

    test_add_object(sheet.area, PL_OBJECT_QUESTION_POWER_UP, 7, 4, 1);
    paint(&sheet, PL_MATERIAL_BRICKS, (PlRect){ 4, 4, 5, 1 });
    assert_objects(sheet, "brick-row 4,4,5 brick-star 5,4,1 brick-power-up 7,4,1");
    g_assert_cmpuint(sheet.fit->marks->len, ==, 0);
    paint(&sheet, PL_MATERIAL_QUESTIONS, (PlRect){ 5, 4, 3, 1 });
    g_assert_cmpstr(get_mark(&sheet, 5, 4), ==, "taken");
    g_assert_cmpint(pl_area_find_object(sheet.area, star)->kind, ==, PL_OBJECT_BRICK_STAR);
    assert_objects(sheet,
                   "brick-row 4,4,5 brick-star 5,4,1 question-coin 6,4,1 question-power-up 7,4,1");
}

static void test_pipes(PlGame *game)
{
    g_auto(Sheet) sheet = sheet_new(game, PL_AREA_OVERWORLD);
    PlId pipe = test_add_object(sheet.area, PL_OBJECT_ENTERABLE_PIPE, 5, 8, 3);

    paint(&sheet, PL_MATERIAL_NOTHING, (PlRect){ 3, 11, 7, 2 });
    assert_objects(sheet, "hole 3,8,7 enterable-pipe 5,8,3");
    g_assert_nonnull(pl_area_find_object(sheet.area, pipe));
    paint(&sheet, PL_MATERIAL_NOTHING, (PlRect){ 6, 9, 1, 1 });
    assert_objects(sheet, "hole 3,8,7");
    g_assert_cmpstr(get_mark(&sheet, 5, 8), ==, "follows");
    paint(&sheet, PL_MATERIAL_PIPE, (PlRect){ 12, 9, 1, 2 });
    paint(&sheet, PL_MATERIAL_PIPE, (PlRect){ 12, 8, 2, 1 });
    assert_objects(sheet, "hole 3,8,7 pipe 12,8,3");
}

static void test_ways_out_stay(PlGame *game)
{
    g_auto(Sheet) sheet = sheet_new(game, PL_AREA_OVERWORLD);
    PlId pipe = test_add_object(sheet.area, PL_OBJECT_ENTERABLE_PIPE, 5, 8, 3);

    test_add_object(sheet.area, PL_OBJECT_AXE, 12, 6, 1);
    paint(&sheet, PL_MATERIAL_PIPE, (PlRect){ 5, 5, 2, 6 });
    assert_objects(sheet, "enterable-pipe 5,5,6 axe 12,6,1");
    paint(&sheet, PL_MATERIAL_PIPE, (PlRect){ 6, 4, 1, 1 });
    assert_objects(sheet, "enterable-pipe 5,4,7 axe 12,6,1");
    paint(&sheet, PL_MATERIAL_NOTHING, (PlRect){ 4, 0, 4, 7 });
    paint(&sheet, PL_MATERIAL_NOTHING, (PlRect){ 5, 10, 2, 1 });
    assert_objects(sheet, "enterable-pipe 5,7,3 axe 12,6,1");
    g_assert_nonnull(pl_area_find_object(sheet.area, pipe));

    paint(&sheet, PL_MATERIAL_BRICKS, (PlRect){ 5, 7, 2, 3 });
    g_assert_cmpstr(get_mark(&sheet, 5, 7), ==, "taken");
    paint(&sheet, PL_MATERIAL_COINS, (PlRect){ 12, 6, 1, 1 });
    assert_objects(sheet, "enterable-pipe 5,7,3 axe 12,6,1");
}

static void test_maze_seams(PlGame *game)
{
    g_auto(Sheet) sheet = sheet_new(game, PL_AREA_CASTLE);

    pl_area_add_loop(sheet.area, &(PlLoop){ .page = 1 + PL_LOOP_PAGES, .restart_page = 1 });
    paint(&sheet, PL_MATERIAL_COINS, (PlRect){ 14, 7, 4, 1 });
    paint(&sheet, PL_MATERIAL_COINS, (PlRect){ 78, 7, 4, 1 });
    assert_objects(sheet, "coin-row 14,7,2 coin-row 16,7,2 coin-row 78,7,2 coin-row 80,7,2");
}

static void test_trees_water_and_bridges(PlGame *game)
{
    g_auto(Sheet) sheet = sheet_new(game, PL_AREA_OVERWORLD);

    paint(&sheet, PL_MATERIAL_LEDGE, (PlRect){ 2, 6, 5, 1 });
    paint(&sheet, PL_MATERIAL_LEDGE, (PlRect){ 7, 6, 4, 1 });
    assert_objects(sheet, "ledge 2,6,9");
    paint(&sheet, PL_MATERIAL_NOTHING, (PlRect){ 6, 6, 1, 1 });
    assert_objects(sheet, "ledge 2,6,4 ledge 7,6,4");
    paint(&sheet, PL_MATERIAL_NOTHING, (PlRect){ 0, 6, 12, 1 });
    assert_objects(sheet, "");
    paint(&sheet, PL_MATERIAL_WATER, (PlRect){ 4, 11, 5, 1 });
    paint(&sheet, PL_MATERIAL_BRIDGE, (PlRect){ 3, 8, 7, 1 });
    assert_objects(sheet, "bridge-middle 3,7,7 pool 4,10,5");
    paint(&sheet, PL_MATERIAL_BRIDGE, (PlRect){ 4, 10, 5, 1 });
    assert_objects(sheet, "bridge-middle 3,7,7 pool 4,10,5 bridge-low 4,9,5");
    paint(&sheet, PL_MATERIAL_BRIDGE, (PlRect){ 12, 3, 2, 1 });
    g_assert_cmpstr(get_mark(&sheet, 12, 3), ==, "no-such-shape");
    g_assert_false(sheet.fit->has_changed);
}

static void test_slots(PlGame *game)
{
    g_auto(Sheet) sheet = sheet_new(game, PL_AREA_OVERWORLD);

    paint(&sheet, PL_MATERIAL_COINS, (PlRect){ 4, 2, 1, 5 });
    g_assert_cmpuint(sheet.area->objects->len, ==, PL_USUAL_SLOTS);
    g_assert_cmpstr(get_mark(&sheet, 4, 3), ==, "no-slot");
    g_assert_cmpuint(pl_fit_count_misses(sheet.fit), ==, 5 - PL_USUAL_SLOTS);
    g_assert_cmpint(g_array_index(sheet.fit->marks, PlMark, 0).reason, ==, PL_MARK_NO_SLOT);
    g_assert_true(test_cells_are_sound(&sheet.site, sheet.area));
}

static void test_more_slots(PlGame *game)
{
    g_auto(Sheet) sheet = sheet_new(game, PL_AREA_OVERWORLD);
    g_autofree PlTables *tables = g_memdup2(sheet.site.tables, sizeof *tables);

    tables->n_slots = PL_MAX_SLOTS;
    sheet.site.tables = tables;
    paint(&sheet, PL_MATERIAL_COINS, (PlRect){ 4, 0, 20, 10 });
    g_assert_cmpuint(sheet.fit->marks->len, ==, 0);
    g_assert_cmpuint(sheet.area->objects->len, ==, 20);
}

static void test_full_area_refuses(PlGame *game)
{
    g_auto(Sheet) sheet = sheet_new(game, PL_AREA_OVERWORLD);

    for (int i = 0; i < PL_MAX_OBJECT_RECORDS; i++)
        test_add_object(sheet.area, PL_OBJECT_COIN_ROW, 2 * i, 2, 1);
    paint(&sheet, PL_MATERIAL_BRICKS, (PlRect){ 4, 7, 2, 1 });
    g_assert_false(sheet.fit->has_changed);
    g_assert_cmpstr(get_mark(&sheet, 4, 7), ==, "area-full");
    paint(&sheet, PL_MATERIAL_COINS, (PlRect){ 1, 2, 1, 1 });
    g_assert_cmpint(sheet.fit->growth, ==, -2);
}

static void test_losses_stay(PlGame *game)
{
    g_auto(Sheet) sheet = sheet_new(game, PL_AREA_OVERWORLD);

    for (int row = 0; row <= PL_USUAL_SLOTS; row++)
        test_add_object(sheet.area, PL_OBJECT_COIN_ROW, 4, row, 1);
    paint(&sheet, PL_MATERIAL_BRICKS, (PlRect){ 9, 7, 1, 1 });
    g_assert_cmpstr(get_mark(&sheet, 9, 7), ==, "lost");
    paint(&sheet, PL_MATERIAL_BRICKS, (PlRect){ 25, 7, 1, 1 });
    g_assert_cmpuint(sheet.fit->marks->len, ==, 0);
    g_assert_cmpuint(sheet.area->objects->len, ==, PL_USUAL_SLOTS + 2);
}

static void test_entry_pages(PlGame *game)
{
    g_auto(Sheet) sheet = sheet_new(game, PL_AREA_OVERWORLD);

    sheet.site.entry_pages = 1 << 1;
    test_add_object(sheet.area, PL_OBJECT_COIN_ROW, 20, 3, 1);
    paint(&sheet, PL_MATERIAL_BRICKS, (PlRect){ 14, 7, 4, 1 });
    assert_objects(sheet, "brick-row 14,7,2 brick-row 16,7,2 coin-row 20,3,1");
    paint(&sheet, PL_MATERIAL_NOTHING, (PlRect){ 10, 0, 20, 11 });
    g_assert_cmpuint(sheet.fit->marks->len, ==, 0);
    g_assert_cmpuint(sheet.area->objects->len, ==, 1);
    g_assert_cmpint(pl_area_object(sheet.area, 0)->column / PL_PAGE_COLUMNS, ==, 1);
}

static void test_past_page_skips(PlGame *game)
{
    g_auto(Sheet) sheet = sheet_new(game, PL_AREA_OVERWORLD);

    paint(&sheet, PL_MATERIAL_BRICKS, (PlRect){ PL_MAX_COLUMNS - 2, 7, 9, 1 });
    g_assert_cmpuint(sheet.fit->marks->len, ==, 0);
    g_assert_true(test_cells_are_sound(&sheet.site, sheet.area));
    g_assert_cmpuint(sheet.area->objects->len, ==, PL_MAX_PAGES - PL_OBJECT_SKIP_PAGES);
}

/* Any stroke on any area */

static gboolean paints(const PlStroke *stroke, int column, int row)
{
    return column < PL_MAX_COLUMNS && (stroke->cells[column] >> row & 1);
}

static void check_painted(const PlSite *site, const PlStroke *stroke, guint8 metatile)
{
    PlMetatileKind kind = pl_catalogue_identify_metatile(site->tables->catalogue, metatile);

    if (stroke->material == PL_MATERIAL_METATILE)
        g_assert_cmphex(metatile, ==, stroke->metatile);
    else if (stroke->material == PL_MATERIAL_COINS || stroke->material == PL_MATERIAL_BLOCKS)
        g_assert_cmphex(
            metatile, ==,
            pl_material_get_metatile(stroke->material, site->tables, &site->context, 0));
    else if (stroke->material == PL_MATERIAL_NOTHING || stroke->material == PL_MATERIAL_WATER ||
             stroke->material == PL_MATERIAL_ROPE)
        g_assert_false(pl_metatile_info(kind)->solid);
    else if (stroke->material != PL_MATERIAL_HIDDEN_COINS)
        g_assert_true(pl_metatile_info(kind)->solid);
}

static void check_cells(const PlSite *site, const PlArea *area, const PlStroke *stroke,
                        const PlFit *fit)
{
    const guint n_columns = 400;
    g_autoptr(PlGrid) before = test_cells_build(site, area, n_columns);
    g_autoptr(PlGrid) after = test_cells_build(site, fit->area, n_columns);

    for (int column = 0; column < (int)n_columns; column++) {
        for (int row = 0; row < PL_ROWS; row++) {
            guint8 metatile = after->columns[column].cells[row].metatile;

            if (!paints(stroke, column, row) &&
                metatile == before->columns[column].cells[row].metatile)
                continue;
            if (pl_fit_find_mark(fit, column, row) != NULL)
                continue;
            g_assert_true(paints(stroke, column, row));
            check_painted(site, stroke, metatile);
        }
    }
}

static void check_objects(const PlArea *area, const PlRect *painted, const PlFit *fit)
{
    PlRect near = { painted->column - 1, 0, painted->width + 2, PL_ROWS };

    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);
        const PlObject *kept = pl_area_find_object(fit->area, object->id);
        PlRect bounds = pl_object_get_bounds(object, area->header.style);

        if (kept != NULL &&
            !(object->kind == PL_OBJECT_ENTERABLE_PIPE && pl_rect_intersects(&bounds, &near)))
            g_assert_cmpmem(kept, sizeof *kept, object, sizeof *object);
        else
            g_assert_true(
                pl_rect_intersects(&bounds, &near) &&
                (object->kind < PL_OBJECT_SCROLL_LOCK || object->kind == PL_OBJECT_FLAG_BALLS));
    }
}

static void test_any_stroke(PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();
    guint n_exact = 0, n_strokes = 240;

    for (guint i = 0; i < n_strokes; i++) {
        g_autoptr(PlArea) area =
            i % 2 == 0 ? pl_area_copy(pl_game_get_area_at(game, i / 2 % pl_game_get_n_areas(game)))
                       : test_cells_random_area(rand, pl_game_get_tables(game),
                                                i / 2 % PL_N_AREA_TYPES, 80, 25);
        PlContext context = pl_area_get_context(area, 0);
        PlSite site = { pl_game_get_tables(game), context };
        PlStroke stroke = { g_rand_int_range(rand, 0, PL_N_MATERIALS) };
        PlRect rect = { g_rand_int_range(rand, 0, 80), g_rand_int_range(rand, 0, PL_ROWS),
                        g_rand_int_range(rand, 1, 7), g_rand_int_range(rand, 1, 3) };

        pl_stroke_add(&stroke, &rect);
        g_autoptr(PlFit) fit = pl_game_fit_stroke(game, &site, area, &stroke);
        check_cells(&site, area, &stroke, fit);
        check_objects(area, &rect, fit);
        g_assert_true(test_cells_are_sound(&site, fit->area) || !test_cells_are_sound(&site, area));
        n_exact += pl_fit_count_misses(fit) == 0;
    }
    /* Refusing everything would pass the rest. */
    g_assert_cmpuint(n_exact, >, n_strokes / 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/stroke/shapes", test_shapes);
    test_add_for_all("/stroke/rows-split-and-join", test_rows_split_and_join);
    test_add_for_all("/stroke/pits", test_pits);
    test_add_for_all("/stroke/pits-under-things", test_pits_under_things);
    test_add_for_all("/stroke/hard-cell-costs-only-itself", test_hard_cell_costs_only_itself);
    test_add_for_all("/stroke/floor-and-ceiling", test_floor_and_ceiling);
    test_add_for_all("/stroke/ground-in-the-sky", test_ground_in_the_sky);
    test_add_for_all("/stroke/wobbling-pipe", test_wobbling_pipe);
    test_add_for_all("/stroke/contents-stay", test_contents_stay);
    test_add_for_all("/stroke/pipes", test_pipes);
    test_add_for_all("/stroke/ways-out-stay", test_ways_out_stay);
    test_add_for_all("/stroke/maze-seams", test_maze_seams);
    test_add_for_all("/stroke/trees-water-and-bridges", test_trees_water_and_bridges);
    test_add_for_all("/stroke/slots", test_slots);
    test_add_for_all("/stroke/more-slots", test_more_slots);
    test_add_for_all("/stroke/full-area-refuses", test_full_area_refuses);
    test_add_for_all("/stroke/losses-stay", test_losses_stay);
    test_add_for_all("/stroke/entry-pages", test_entry_pages);
    test_add_for_all("/stroke/past-page-skips", test_past_page_skips);
    test_add_for_all("/stroke/any", test_any_stroke);
    return g_test_run();
}
