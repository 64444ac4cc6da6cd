/* Tiles, choices of plant and own links are things like any other; wide areas in the panels. */
#include "edit/commands/pl-columns.h"
#include "edit/commands/pl-placing.h"
#include "edit/commands/pl-properties.h"
#include "edit/commands/pl-stacking.h"
#include "edit/commands/pl-world-commands.h"
#include "edit/views/pl-captions.h"
#include "edit/views/pl-listing.h"
#include "edit/views/pl-swatches.h"
#include "support/test-editor.h"
#include "support/test-images.h"
#include "support/test-support.h"
#include "support/test-wide.h"

#define CLOUD 0x88
#define BRIDGE 0x89
#define FENCE 0x4D

static TestEditor *open_expanded(const PlGame *game)
{
    TestEditor *editor = test_editor_new_for_game(test_game_expand(game));

    pl_command_clear_area(editor->document);
    return editor;
}

static const PlArea *get_area(TestEditor *editor)
{
    return pl_document_get_area(editor->document);
}

static guint8 get_cell(TestEditor *editor, int column, int row)
{
    return pl_document_get_scene(editor->document)->grid->columns[column].cells[row].metatile;
}

static void hold_tile(TestEditor *editor, guint8 metatile)
{
    PlThing tile = pl_thing_for_object(PL_OBJECT_TILE);

    tile.object.metatile = metatile;
    pl_workspace_set_brush(editor->workspace, &tile);
}

static PlId place_tile(TestEditor *editor, guint8 metatile, int column, int row)
{
    hold_tile(editor, metatile);
    test_editor_click(editor, column, row, 0);
    pl_workspace_set_brush(editor->workspace, NULL);
    return pl_selection_get_single(editor->document).id;
}

/* Takes @text. */
static void assert_text(char *text, const char *expected)
{
    g_autofree char *owned = text;

    g_assert_cmpstr(owned, ==, expected);
}

static void assert_saves_whole(TestEditor *editor)
{
    const PlScene *shown = pl_document_get_scene(editor->document);
    g_autoptr(PlGame) saved = test_game_reopen(pl_document_get_game(editor->document));
    const PlArea *area = pl_game_get_area(saved, test_game_place(saved, "1-1").area);
    g_autoptr(PlScene) scene =
        pl_scene_new(saved, area, &shown->context, PL_BUILDER_AUTOMATIC, shown->grid->n_columns);

    g_assert_cmpuint(area->objects->len, ==, shown->area->objects->len);
    g_assert_cmpuint(pl_grid_count_differences(scene->grid, shown->grid), ==, 0);
}

static void test_placing(PlGame *game)
{
    g_autoptr(TestEditor) editor = open_expanded(game);

    place_tile(editor, BRIDGE, 20, 12);
    g_assert_cmphex(get_cell(editor, 20, 12), ==, BRIDGE);
    place_tile(editor, FENCE, 20, 12);
    g_assert_cmphex(get_cell(editor, 20, 12), ==, FENCE);
    g_assert_cmpuint(get_area(editor)->objects->len, ==, 1);

    hold_tile(editor, CLOUD);
    test_editor_drag(editor, 18, 0, 22, 12, 0);
    g_assert_cmpuint(get_area(editor)->objects->len, ==, 5 * PL_ROWS);
    g_assert_cmpuint(pl_selection_count(editor->document), ==, 5 * PL_ROWS);
    g_assert_cmpuint(
        test_document_count(editor->document, PL_METATILE_CLOUD, &(PlRect){ 0, 0, 40, PL_ROWS }),
        ==, 5 * PL_ROWS);
    assert_saves_whole(editor);
    pl_document_undo(editor->document);
    g_assert_cmphex(get_cell(editor, 20, 12), ==, FENCE);
}

static void test_changing(PlGame *game)
{
    g_autoptr(TestEditor) editor = open_expanded(game);
    PlDocument *document = editor->document;
    PlId bricks = test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 20, 3, 3);
    PlId tile = place_tile(editor, CLOUD, 30, 5);
    g_autofree char *notice = NULL;

    test_editor_drag(editor, 30, 5, 21, 3, 0);
    g_assert_cmphex(get_cell(editor, 21, 3), ==, CLOUD);
    g_assert_cmpuint(pl_hit_top(pl_document_get_scene(document), 21, 3, 0), ==, tile);
    pl_property_set(document, PL_PROPERTY_METATILE, BRIDGE);
    g_assert_cmphex(get_cell(editor, 21, 3), ==, BRIDGE);
    pl_command_step_kind(document, -1);
    g_assert_cmphex(get_cell(editor, 21, 3), ==, CLOUD);

    g_autofree char *caption = pl_caption_cell(document, 21, 3, 0);
    g_autofree char *spoken = pl_selection_describe(document);
    assert_contains(caption, "$88");
    assert_contains(spoken, "$88");

    pl_command_duplicate(document);
    g_assert_cmphex(get_cell(editor, 22, 3), ==, CLOUD);
    g_assert_true(pl_columns_shift(document, 22, 2, &notice, NULL));
    g_clear_pointer(&notice, g_free);
    g_assert_cmphex(get_cell(editor, 24, 3), ==, CLOUD);
    g_assert_true(pl_columns_shift(document, 24, -1, &notice, NULL));
    g_assert_cmpuint(get_area(editor)->objects->len, ==, 2);

    PlThing model = pl_thing_for_object(PL_OBJECT_TILE);
    pl_selection_set_one(document, bricks);
    pl_command_retype(document, &model);
    test_assert_object(test_editor_object(editor, bricks), PL_OBJECT_TILE, 20, 3, 1);
    g_assert_cmphex(get_cell(editor, 20, 3), ==, CLOUD);
    assert_saves_whole(editor);
}

static void test_stacking(PlGame *game)
{
    g_autoptr(TestEditor) editor = open_expanded(game);
    PlDocument *document = editor->document;

    test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 20, 3, 3);

    PlId cloud = place_tile(editor, CLOUD, 21, 3);
    assert_text(pl_command_restack(document, PL_STACK_BACK),
                "A single metatile is always drawn over objects");
    place_tile(editor, BRIDGE, 22, 3);
    pl_command_nudge(document, -1, 0);
    g_assert_cmphex(get_cell(editor, 21, 3), ==, BRIDGE);
    pl_selection_set_one(document, cloud);
    assert_text(pl_command_restack(document, PL_STACK_FORWARD), NULL);
    g_assert_cmphex(get_cell(editor, 21, 3), ==, CLOUD);
}

/* The bricks hold the ninth slot, and the eight before it are free again where the blocks start. */
static void test_stacking_past_many_slots(PlGame *game)
{
    g_autoptr(TestEditor) editor = open_expanded(game);

    for (int row = 0; row < 8; row++)
        test_editor_add_object(editor, PL_OBJECT_USED_BLOCK, 20, row, 1);
    test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 20, 9, 8);

    PlId blocks = test_editor_add_object(editor, PL_OBJECT_SOLID_ROW, 23, 9, 2);
    g_assert_cmpint(test_document_metatile(editor->document, 23, 9), ==, PL_METATILE_SHINY_BRICK);
    pl_selection_set_one(editor->document, blocks);
    g_free(pl_command_restack(editor->document, PL_STACK_FORWARD));
    g_assert_cmpint(test_document_metatile(editor->document, 23, 9), ==, PL_METATILE_SQUARE_BLOCK);
}

/* A tile's one byte is no record, which would bring a spring or a plant with it. */
static void test_tiles_have_no_figures(PlGame *game)
{
    g_autoptr(TestEditor) editor = open_expanded(game);
    PlArea *area = pl_document_begin_area_edit(editor->document, "Fill");
    const PlRect cells = { 0, 0, 3 * PL_PAGE_COLUMNS, PL_ROWS };

    for (int column = 0; column < 2; column++) {
        for (int row = 0; row < PL_ROWS; row++) {
            PlObject tile = pl_object_make(PL_OBJECT_TILE, 20 + column, row);

            tile.metatile = row % 2 == 0 ? 0x14 : 0x0B;
            pl_area_add_object(area, &tile);
        }
    }
    pl_document_commit(editor->document);

    const PlScene *scene = pl_document_get_scene(editor->document);
    g_autoptr(PlArt) art = pl_swatch_art_new(editor->document);
    g_autoptr(PlImage) all = pl_render_cells(art, scene, &cells, PL_RENDER_ALL);
    g_autoptr(PlImage) bare = pl_render_cells(art, scene, &cells, PL_RENDER_BACKGROUND);
    g_assert_true(pl_image_equal(all, bare));
}

static void test_needs_expand(PlGame *game)
{
    g_autoptr(TestEditor) editor = test_editor_new_for_game(pl_game_copy(game));
    PlThing brush = pl_thing_for_object(PL_OBJECT_TILE);
    PlId tile = place_tile(editor, BRIDGE, 20, 1);

    assert_text(pl_swatch_describe_lack(editor->document, &brush), "Any Metatile (needs Expand)");
    g_assert_true(pl_scene_is_missing(pl_document_get_scene(editor->document), tile));
    assert_text(pl_caption_cell(editor->document, 20, 1, 0), "Any Metatile\nThis needs Expand.");
    g_assert_true(pl_command_expand(editor->document, NULL));
    assert_text(pl_swatch_describe_lack(editor->document, &brush), NULL);
    g_assert_cmphex(get_cell(editor, 20, 1), ==, BRIDGE);
}

/* Pipes */

static guint count_own_links(const PlArea *area, int column, int row)
{
    guint count = 0;

    for (guint i = 0; i < area->enemies->len; i++) {
        const PlEnemy *link = pl_area_enemy(area, i);

        count += link->link.is_own && link->column == column && link->row == row;
    }
    return count;
}

static void test_pipes_keep_their_own(PlGame *game)
{
    g_autoptr(TestEditor) editor = open_expanded(game);
    PlDocument *document = editor->document;
    PlId pipe = test_editor_add_object(editor, PL_OBJECT_ENTERABLE_PIPE, 20, 8, 3);
    PlArea *area = pl_document_begin_area_edit(document, "Set up");
    PlEnemy link = { .kind = PL_ENEMY_LINK, .column = 20, .row = 8, .link.is_own = TRUE };
    g_autofree char *note = NULL;
    g_autofree char *notice = NULL;

    pl_game_aim_link(pl_document_get_game(document), &link.link, 0x20);
    pl_area_add_enemy(area, &link);
    pl_area_find_object(area, pipe)->plant = PL_PLANT_NONE;
    area->header.setup.time = 123;
    pl_document_commit(document);

    pl_selection_set_one(document, pipe);
    g_autofree char *clip = pl_command_copy(document);
    pl_command_duplicate(document);
    g_assert_cmpuint(count_own_links(get_area(editor), 22, 8), ==, 1);
    g_assert_true(pl_command_paste(document, clip, 50, &note, NULL));
    g_assert_cmpuint(count_own_links(get_area(editor), 50, 8), ==, 1);
    test_editor_drag(editor, 20, 9, 30, 7, PL_POINTER_COPY);
    g_assert_cmpuint(count_own_links(get_area(editor), 30, 6), ==, 1);
    for (guint i = 0; i < 4; i++)
        g_assert_cmpint(pl_area_object(get_area(editor), i)->plant, ==, PL_PLANT_NONE);

    g_assert_true(pl_columns_shift(document, 50, -1, &notice, NULL));
    g_assert_cmpuint(get_area(editor)->enemies->len, ==, 3);
    pl_selection_set_one(document, pipe);
    pl_command_delete(document);
    g_assert_cmpuint(count_own_links(get_area(editor), 20, 8), ==, 0);

    PlId first = get_area(editor)->id;
    g_assert_true(pl_command_duplicate_area(document, NULL));
    g_assert_cmpuint(get_area(editor)->id, !=, first);
    g_assert_cmpuint(get_area(editor)->header.setup.time, ==, 123);
    g_assert_cmpuint(count_own_links(get_area(editor), 22, 8), ==, 1);
}

/* Limits */

static void assert_budget(TestEditor *editor, PlBudget budget, const char *part)
{
    gboolean exceeded;
    g_autofree char *text = pl_caption_budget(editor->document, budget, &exceeded);

    assert_contains(text, part);
    g_assert_cmpint(exceeded, ==, strstr(part, "too many") != NULL);
}

static void fill(TestEditor *editor, int n_objects, int n_tiles)
{
    g_autoptr(GRand) rand = test_rand_new();

    test_wide_fill(pl_document_begin_area_edit(editor->document, "Fill"), rand, 25, n_objects,
                   n_tiles);
    pl_document_commit(editor->document);
}

static void test_limits(PlGame *game)
{
    g_autoptr(TestEditor) plain = test_editor_new_for_game(pl_game_copy(game));
    g_autoptr(TestEditor) editor = open_expanded(game);
    g_autofree char *few = pl_caption_slots(plain->document, 0);

    assert_budget(plain, PL_BUDGET_OBJECTS, "/127");
    assert_budget(plain, PL_BUDGET_ENEMIES, "/255");
    assert_contains(few, "of 3 object slots");
    assert_contains(few, "Expand gives 16 slots.");

    assert_budget(editor, PL_BUDGET_OBJECTS, "Object bytes 3/6144");
    assert_budget(editor, PL_BUDGET_ENEMIES, "Enemy bytes 0/2047");
    g_assert_cmpuint(pl_caption_count_slots(pl_document_get_scene(editor->document)), ==, 16);
    for (int row = 0; row < 12; row++)
        test_editor_add_object(editor, PL_OBJECT_USED_BLOCK, 20, row, 1);
    assert_text(pl_caption_slots(editor->document, 20),
                "Column 20 uses 12 of 16 object slots. Single metatiles take none.");
    fill(editor, 3100, 0);
    assert_budget(editor, PL_BUDGET_OBJECTS, "object bytes too many");
}

static guint find_line(const GArray *lines, PlLineKind kind)
{
    guint index = 0;

    while (g_array_index(lines, PlListingLine, index).kind != kind)
        index++;
    return index;
}

static gboolean type(TestEditor *editor, PlLineKind kind, const char *text)
{
    g_autoptr(GArray) lines = pl_listing_new(editor->document, PL_SORT_OBJECT);

    return pl_listing_replace(editor->document, PL_SORT_OBJECT, find_line(lines, kind), text, NULL);
}

static void test_wide_listing(PlGame *game)
{
    g_autoptr(TestEditor) editor = open_expanded(game);
    guint end = 0, n_things = 0;

    fill(editor, 1000, 300);

    g_autoptr(GArray) lines = pl_listing_new(editor->document, PL_SORT_OBJECT);
    for (guint i = 0; i < lines->len; i++) {
        const PlListingLine *line = &g_array_index(lines, PlListingLine, i);
        g_autofree char *meaning = pl_listing_explain(editor->document, line);

        g_assert_cmpuint(line->offset, ==, end);
        g_assert_cmpint(g_str_has_prefix(meaning, "Annex"), ==, line->kind == PL_LINE_DERIVED);
        end += line->size;
        n_things += line->item != PL_NO_ID;
    }
    g_assert_cmpuint(end, ==, pl_document_get_scene(editor->document)->objects->used);
    g_assert_cmpuint(n_things, ==, 1300);

    g_assert_false(type(editor, PL_LINE_DERIVED, "00 00"));
    g_assert_false(type(editor, PL_LINE_ANNEXED, "C0 C0"));
    g_assert_true(type(editor, PL_LINE_ANNEXED, "C0"));
    g_assert_cmphex(pl_selection_get_single(editor->document).object.metatile, ==, 0xC0);
    g_assert_true(type(editor, PL_LINE_END, "47 A1"));
    g_assert_cmpuint(get_area(editor)->objects->len, ==, 1301);
    assert_saves_whole(editor);
}

static void test_typing_a_crowd(PlGame *game)
{
    g_autoptr(TestEditor) editor = open_expanded(game);

    g_assert_true(type(editor, PL_LINE_END, "41 0A 42 0A 43 0A 44 0A 45 0A"));
    g_assert_cmpuint(
        test_document_count(editor->document, PL_METATILE_USED_BLOCK, &(PlRect){ 4, 1, 1, 5 }), ==,
        5);
    assert_saves_whole(editor);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_games("/tiles/placing", test_placing);
    test_add_for_games("/tiles/changing", test_changing);
    test_add_for_games("/tiles/stacking", test_stacking);
    test_add_for_games("/tiles/many-slots", test_stacking_past_many_slots);
    test_add_for_games("/tiles/no-figures", test_tiles_have_no_figures);
    test_add_for_games("/tiles/needs-expand", test_needs_expand);
    test_add_for_games("/tiles/pipes", test_pipes_keep_their_own);
    test_add_for_games("/tiles/limits", test_limits);
    test_add_for_games("/tiles/listing", test_wide_listing);
    test_add_for_games("/tiles/typing", test_typing_a_crowd);
    return g_test_run();
}
