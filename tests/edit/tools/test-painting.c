/* The pencil, the rectangle, the fill and the eraser, by pointer and by keyboard. */
#include "edit/commands/pl-painting.h"
#include "edit/commands/pl-placing.h"
#include "edit/commands/pl-route-commands.h"
#include "edit/things/pl-cells.h"
#include "edit/views/pl-marks.h"
#include "game/model/pl-routes.h"
#include "level/model/pl-links.h"
#include "support/test-editor.h"
#include "support/test-wide.h"

#define BRICK PL_METATILE_SHINY_BRICK

static void take(TestEditor *editor, PlPaintTool tool, PlMaterial material)
{
    pl_painting_take_tool(editor->workspace, tool);
    pl_painting_take_material(editor->workspace, material);
}

static guint count(TestEditor *editor, PlMetatileKind kind, int column, int row, int width,
                   int height)
{
    return test_document_count(editor->document, kind, &(PlRect){ column, row, width, height });
}

static guint count_all(TestEditor *editor, PlMetatileKind kind)
{
    return count(editor, kind, 0, 0, (int)pl_document_get_scene(editor->document)->grid->n_columns,
                 PL_ROWS);
}

static void point(TestEditor *editor, void (*func)(PlToolbox *, const PlPointer *), int column,
                  int row)
{
    PlPointer pointer = pl_pointer_at_cell(column, row);

    func(editor->toolbox, &pointer);
}

static void press(PlToolbox *toolbox, const PlPointer *pointer)
{
    pl_toolbox_press(toolbox, pointer, 1);
}

static void assert_cost(TestEditor *editor, const char *expected)
{
    g_autofree char *cost =
        pl_marks_describe_cost(editor->workspace, pl_toolbox_get_feedback(editor->toolbox));

    g_assert_cmpstr(cost, ==, expected);
}

static void test_fast_pencil_leaves_no_gaps(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();

    take(editor, PL_PAINT_PENCIL, PL_MATERIAL_BRICKS);
    point(editor, press, 20, 3);
    take(editor, PL_PAINT_FILL, PL_MATERIAL_COINS); /* too late for this stroke */
    point(editor, pl_toolbox_drag, 45, 3);
    g_assert_cmpint(pl_workspace_get_painting(editor->workspace)->tool, ==, PL_PAINT_PENCIL);
    point(editor, pl_toolbox_drag, 40, 8);
    pl_toolbox_release(editor->toolbox);
    g_assert_cmpuint(count(editor, BRICK, 20, 3, 26, 1), ==, 26);
    for (int step = 1; step <= 5; step++)
        g_assert_cmpint(test_document_metatile(editor->document, 45 - step, 3 + step), ==, BRICK);
    g_assert_cmpuint(count_all(editor, BRICK), ==, 31);
    g_assert_cmpuint(test_editor_count_steps(editor), ==, 1);
    g_assert_cmpstr(pl_document_get_undo_label(editor->document), ==, "Paint");
}

static void test_rectangle_shrinks_again(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlId coins = test_editor_add_object(editor, PL_OBJECT_COIN_ROW, 10, 3, 3);

    take(editor, PL_PAINT_RECTANGLE, PL_MATERIAL_BRICKS);
    point(editor, press, 24, 8);
    point(editor, pl_toolbox_drag, -5, -5);
    g_assert_cmpint(test_document_metatile(editor->document, 11, 3), ==, BRICK);
    point(editor, pl_toolbox_drag, 20, 5);
    pl_toolbox_release(editor->toolbox);
    g_assert_cmpuint(count(editor, BRICK, 20, 5, 5, 4), ==, 20);
    g_assert_cmpuint(count_all(editor, BRICK), ==, 20);
    test_assert_object(test_editor_object(editor, coins), PL_OBJECT_COIN_ROW, 10, 3, 3);
}

static void test_hover_is_the_result(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    const PlFeedback *feedback = pl_toolbox_get_feedback(editor->toolbox);

    take(editor, PL_PAINT_PENCIL, PL_MATERIAL_BRICKS);
    point(editor, pl_toolbox_hover, 8, 7);
    assert_cost(editor, "Bricks: +2 bytes");
    g_autoptr(PlScene) ghost = pl_scene_ref(feedback->ghost);
    g_assert_false(pl_document_is_modified(editor->document));
    test_editor_click(editor, 8, 7, 0);
    g_assert_cmpuint(
        pl_grid_count_differences(ghost->grid, pl_document_get_scene(editor->document)->grid), ==,
        0);

    point(editor, pl_toolbox_hover, 9, 7);
    point(editor, pl_toolbox_hover, 8, 7);
    assert_cost(editor, "Bricks: no change");
    pl_painting_take_material(editor->workspace, PL_MATERIAL_NOTHING);
    point(editor, pl_toolbox_hover, 8, 7);
    assert_cost(editor, "Eraser: −2 bytes");
    pl_document_undo(editor->document);
    point(editor, pl_toolbox_hover, 8, 7);
    assert_cost(editor, "Eraser: no change");
}

static void test_result_is_left_in_view(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    const PlFeedback *feedback = pl_toolbox_get_feedback(editor->toolbox);
    PlThing stairs = pl_thing_for_object(PL_OBJECT_STAIRS);

    take(editor, PL_PAINT_RECTANGLE, PL_MATERIAL_BRICKS);
    test_editor_drag(editor, 20, 3, 24, 4, 0);
    point(editor, pl_toolbox_hover, 24, 4);
    assert_cost(editor, NULL);
    g_assert_cmpint(feedback->cursor, ==, PL_CURSOR_PLACE);
    point(editor, pl_toolbox_hover, 30, 4);
    assert_cost(editor, "Bricks: +2 bytes");

    pl_workspace_set_brush(editor->workspace, &stairs);
    test_editor_drag(editor, 40, 7, 43, 10, 0);
    point(editor, pl_toolbox_hover, 43, 10);
    g_assert_null(feedback->ghost);
    point(editor, pl_toolbox_hover, 44, 10);
    g_assert_nonnull(feedback->ghost);
}

static void test_eraser_takes_enemies(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlId koopa = test_editor_add_enemy(editor, PL_ENEMY_GREEN_KOOPA, 20, 11);
    PlId lift = test_editor_add_enemy(editor, PL_ENEMY_FALLING_LIFT, 23, 5);

    test_editor_add_enemy(editor, PL_ENEMY_GOOMBA, 30, 11);
    test_editor_add_enemy(editor, PL_ENEMY_LINK, 21, 0);
    test_editor_add_enemy(editor, PL_ENEMY_FISH_FRENZY, 22, 0);

    /* Neither paint nor a pit under its feet removes one. */
    take(editor, PL_PAINT_RECTANGLE, PL_MATERIAL_COINS);
    test_editor_click(editor, 30, 10, 0);
    take(editor, PL_PAINT_RECTANGLE, PL_MATERIAL_NOTHING);
    test_editor_drag(editor, 29, 11, 31, 12, 0);

    pl_toolbox_set_hidden(editor->toolbox, PL_HIDDEN_ENEMIES);
    point(editor, pl_toolbox_hover, 20, 10);
    assert_cost(editor, "Eraser: no change");
    pl_toolbox_set_hidden(editor->toolbox, 0);
    point(editor, pl_toolbox_hover, 20, 10);
    assert_cost(editor, "Eraser: −2 bytes");

    test_editor_drag(editor, 18, 0, 26, 10, 0);
    g_assert_null(test_editor_enemy(editor, koopa));
    g_assert_null(test_editor_enemy(editor, lift));
    g_assert_cmpuint(pl_document_get_area(editor->document)->enemies->len, ==, 3);
    pl_document_undo(editor->document);
    g_assert_cmpuint(pl_document_get_area(editor->document)->enemies->len, ==, 5);
}

static void test_followers_are_quiet(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();

    take(editor, PL_PAINT_PENCIL, PL_MATERIAL_LEDGE);
    point(editor, press, 20, 6);
    point(editor, pl_toolbox_drag, 24, 6);

    g_autoptr(GArray) marks =
        pl_marks_list(editor->workspace, pl_toolbox_get_feedback(editor->toolbox));
    g_assert_cmpuint(marks->len, >, 0);
    for (PlMarkReason reason = 0; reason < PL_N_MARK_REASONS; reason++)
        g_assert_null(pl_marks_describe(marks, reason));
    pl_toolbox_release(editor->toolbox);
    g_assert_null(pl_workspace_get_marks(editor->workspace));
}

static void test_reasons_keep_clear(void)
{
    const PlMark all[] = { { 5, 0, PL_MARK_CEILING }, { 40, 12, PL_MARK_NO_SLOT } };
    g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(PlMark));

    g_array_append_vals(marks, all, G_N_ELEMENTS(all));
    g_assert_cmpint(pl_marks_place_reasons(marks, 2, 2), ==, 3);
    pl_marks_keep_within(marks, 0, 30);
    g_assert_null(pl_marks_describe(marks, PL_MARK_NO_SLOT));
    g_assert_cmpint(pl_marks_place_reasons(marks, 2, 2), ==, 11);
    g_assert_cmpint(pl_marks_place_reasons(marks, 12, 2), ==, 1);
}

static void test_no_step_for_nothing(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();

    take(editor, PL_PAINT_PENCIL, PL_MATERIAL_NOTHING);
    test_editor_drag(editor, 20, 3, 30, 5, 0);
    take(editor, PL_PAINT_RECTANGLE, PL_MATERIAL_GROUND);
    test_editor_drag(editor, 20, 11, 30, 12, 0);

    take(editor, PL_PAINT_PENCIL, PL_MATERIAL_COINS);
    point(editor, press, 20, 3);
    point(editor, pl_toolbox_drag, 25, 3);
    g_assert_cmpuint(count_all(editor, PL_METATILE_COIN), ==, 6);
    g_assert_true(pl_cursor_escape(&editor->cursor));
    g_assert_cmpuint(count_all(editor, PL_METATILE_COIN), ==, 0);
    g_assert_cmpuint(test_editor_count_steps(editor), ==, 0);

    g_assert_nonnull(pl_workspace_get_painting(editor->workspace));
    g_assert_true(pl_cursor_escape(&editor->cursor));
    g_assert_null(pl_workspace_get_painting(editor->workspace));
}

static void test_eraser_with_each_tool(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();

    test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 20, 7, 9);
    take(editor, PL_PAINT_PENCIL, PL_MATERIAL_NOTHING);
    test_editor_click(editor, 24, 7, 0);
    g_assert_cmpuint(count_all(editor, BRICK), ==, 8);
    g_assert_cmpstr(pl_document_get_undo_label(editor->document), ==, "Erase");

    pl_painting_take_tool(editor->workspace, PL_PAINT_FILL);
    test_editor_click(editor, 26, 7, 0);
    g_assert_cmpuint(count_all(editor, BRICK), ==, 4);
    g_assert_cmpuint(count(editor, BRICK, 20, 7, 4, 1), ==, 4);

    pl_painting_take_tool(editor->workspace, PL_PAINT_RECTANGLE);
    test_editor_drag(editor, 40, 11, 79, 12, 0);
    g_assert_cmpuint(count(editor, PL_METATILE_DIRT, 39, 11, 42, 2), ==, 4);
}

static void test_fill_is_bounded(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();

    take(editor, PL_PAINT_FILL, PL_MATERIAL_BRICKS);
    point(editor, pl_toolbox_hover, 37, 9);
    g_assert_true(pl_toolbox_get_feedback(editor->toolbox)->is_cut);
    test_editor_click(editor, 37, 9, 0);
    g_assert_cmpuint(count(editor, BRICK, 32, 9, 16, 2), ==, 32);
    g_assert_cmpuint(count_all(editor, BRICK), ==, 32);

    /* The floor never ends either. */
    pl_painting_take_material(editor->workspace, PL_MATERIAL_NOTHING);
    test_editor_click(editor, 100, 12, 0);
    g_assert_cmpuint(count(editor, PL_METATILE_DIRT, 95, 11, 18, 2), ==, 4);
}

static void test_fill_follows_walls(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();

    /* A basin across the edge of a page, open to the sky. */
    test_editor_add_object(editor, PL_OBJECT_SOLID_COLUMN, 28, 8, 3);
    test_editor_add_object(editor, PL_OBJECT_SOLID_COLUMN, 35, 8, 3);
    take(editor, PL_PAINT_FILL, PL_MATERIAL_COINS);
    point(editor, pl_toolbox_hover, 30, 9);
    g_assert_false(pl_toolbox_get_feedback(editor->toolbox)->is_cut);
    test_editor_click(editor, 30, 9, 0);
    g_assert_cmpuint(count(editor, PL_METATILE_COIN, 29, 9, 6, 2), ==, 12);
    g_assert_cmpuint(count_all(editor, PL_METATILE_COIN), ==, 12);

    /* With a lid it fills to the top. */
    pl_document_undo(editor->document);
    test_editor_add_object(editor, PL_OBJECT_SOLID_ROW, 29, 7, 6);
    take(editor, PL_PAINT_FILL, PL_MATERIAL_BRICKS);
    test_editor_click(editor, 30, 10, 0);
    g_assert_cmpuint(count_all(editor, BRICK), ==, 18);
}

static void test_past_the_end(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    int end = (int)pl_document_get_scene(editor->document)->grid->n_columns;

    take(editor, PL_PAINT_PENCIL, PL_MATERIAL_BRICKS);
    test_editor_drag(editor, end - 2, 7, end + 20, 7, 0);
    g_assert_cmpuint(count(editor, BRICK, end - 2, 7, 23, 1), ==, 23);
    take(editor, PL_PAINT_FILL, PL_MATERIAL_BRICKS);
    test_editor_drag(editor, PL_MAX_COLUMNS - 1, 7, PL_MAX_COLUMNS + 3, -2, 0);
    g_assert_cmpuint(test_editor_count_steps(editor), ==, 1);
}

/* Only rows draw coins, and the game builds three objects at once. */
static void test_marks_last(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    const PlFeedback *feedback = pl_toolbox_get_feedback(editor->toolbox);

    take(editor, PL_PAINT_PENCIL, PL_MATERIAL_COINS);
    point(editor, press, 20, 2);
    point(editor, pl_toolbox_drag, 20, 6);
    g_assert_cmpuint(pl_fit_count_misses(feedback->fit), ==, 2);
    pl_toolbox_release(editor->toolbox);
    g_assert_cmpuint(count_all(editor, PL_METATILE_COIN), ==, 3);

    for (int row = 2; row <= 6; row++) {
        g_autofree char *words = pl_marks_describe_cell(editor->workspace, 20, row);

        g_assert_cmpint(words == NULL, ==,
                        test_document_metatile(editor->document, 20, row) == PL_METATILE_COIN);
    }
    g_autofree char *all = pl_marks_describe_all(editor->workspace, feedback);
    g_assert_nonnull(strstr(all, "(2 cells)"));
    g_assert_nonnull(strstr(all, "After Expand"));
    g_assert_nonnull(strstr(all, pl_mark_reason_name(PL_MARK_NO_SLOT)->label));

    pl_document_undo(editor->document);
    g_assert_null(pl_workspace_get_marks(editor->workspace));
    pl_document_redo(editor->document);
    g_assert_cmpuint(pl_workspace_get_marks(editor->workspace)->len, ==, 2);
    pl_cursor_escape(&editor->cursor);
    pl_cursor_escape(&editor->cursor);
    g_assert_null(pl_workspace_get_marks(editor->workspace));
}

static void test_marks_without_a_change(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();

    take(editor, PL_PAINT_PENCIL, PL_MATERIAL_COINS);
    test_editor_drag(editor, 20, 2, 20, 4, 0);
    test_editor_click(editor, 20, 8, 0);
    g_assert_cmpuint(test_editor_count_steps(editor), ==, 1);
    g_assert_cmpuint(pl_workspace_get_marks(editor->workspace)->len, ==, 1);
}

static void test_erased_pipe_is_as_deleted(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    const PlGame *game = pl_document_get_game(editor->document);
    const PlId targets[] = { test_game_place(game, "1-2").area, test_game_place(game, "1-3").area };
    PlId pipes[G_N_ELEMENTS(targets)];

    for (guint i = 0; i < G_N_ELEMENTS(pipes); i++) {
        pipes[i] = test_editor_add_object(editor, PL_OBJECT_ENTERABLE_PIPE, 20 + 40 * i, 8, 3);
        pl_selection_set_one(editor->document, pipes[i]);
        pl_exit_link(editor->workspace, targets[i], 0, FALSE);
    }
    pl_selection_set_one(editor->document, pipes[0]);
    pl_command_delete(editor->document);
    g_autoptr(PlArea) deleted = pl_area_ref(pl_document_get_area(editor->document));
    pl_document_undo(editor->document);

    take(editor, PL_PAINT_RECTANGLE, PL_MATERIAL_NOTHING);
    test_editor_drag(editor, 20, 8, 21, 10, 0);
    const PlArea *area = pl_document_get_area(editor->document);
    g_assert_true(pl_area_equal(area, deleted));
    g_assert_nonnull(test_editor_object(editor, pipes[1]));
    g_assert_cmpuint(pl_area_find_link(area, 60, 0)->link.target, ==, targets[1]);
}

static void test_preview_and_painting_take_turns(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    const PlPreview water = { .has_type = TRUE, .type = PL_AREA_WATER };

    pl_document_set_preview(editor->document, &water);
    take(editor, PL_PAINT_PENCIL, PL_MATERIAL_BRICKS);
    g_assert_cmpint(pl_document_get_context(editor->document).type, ==, PL_AREA_OVERWORLD);
    g_assert_nonnull(pl_workspace_get_painting(editor->workspace));
    pl_document_set_preview(editor->document, &water);
    g_assert_null(pl_workspace_get_painting(editor->workspace));
}

static void test_one_thing_in_hand(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    const PlPainting *painting = pl_workspace_get_last_painting(editor->workspace);
    PlThing brush = pl_thing_for_object(PL_OBJECT_SPRING);

    take(editor, PL_PAINT_FILL, PL_MATERIAL_COINS);
    pl_painting_take_material(editor->workspace, PL_MATERIAL_NOTHING);
    pl_workspace_set_brush(editor->workspace, &brush);
    g_assert_null(pl_workspace_get_painting(editor->workspace));
    pl_painting_take_tool(editor->workspace, PL_PAINT_PENCIL);
    g_assert_null(pl_workspace_get_brush(editor->workspace));
    g_assert_cmpint(pl_painting_get_material(painting), ==, PL_MATERIAL_COINS);

    test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 20, 7, 3);
    pl_placing_pick(editor->workspace, 21, 7, 0);
    g_assert_cmpint(pl_painting_get_material(painting), ==, PL_MATERIAL_BRICKS);
    pl_placing_pick(editor->workspace, 21, 2, 0);
    g_assert_true(painting->erases);
    pl_placing_pick(editor->workspace, 21, 12, 0);
    g_assert_cmpint(pl_painting_get_material(painting), ==, PL_MATERIAL_GROUND);
    pl_placing_step_kind(editor->workspace, -1);
    g_assert_cmpint(pl_painting_get_material(painting), ==, PL_MATERIAL_METATILE);
}

static void test_keyboard(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlCursor *cursor = &editor->cursor;

    take(editor, PL_PAINT_RECTANGLE, PL_MATERIAL_BRICKS);
    pl_cursor_move_to(cursor, 20, 5);
    pl_cursor_stretch(cursor, 0, 1);
    pl_cursor_stretch(cursor, 1, 0);
    pl_cursor_leap(cursor, PL_PAGE_COLUMNS, TRUE);
    g_assert_true(pl_cursor_is_drawing(cursor));
    pl_cursor_finish(cursor);
    g_assert_cmpuint(count(editor, BRICK, 20, 5, 18, 2), ==, 36);

    take(editor, PL_PAINT_FILL, PL_MATERIAL_COINS);
    pl_cursor_activate(cursor, FALSE);
    g_assert_cmpuint(count_all(editor, PL_METATILE_COIN), ==, 36);

    take(editor, PL_PAINT_PENCIL, PL_MATERIAL_NOTHING);
    pl_cursor_stretch(cursor, -1, 0);
    g_assert_cmpuint(count_all(editor, PL_METATILE_COIN), ==, 34);
    pl_cursor_escape(cursor);
    g_assert_false(pl_cursor_is_drawing(cursor));
    g_assert_cmpuint(count_all(editor, PL_METATILE_COIN), ==, 36);
    g_assert_cmpuint(test_editor_count_steps(editor), ==, 2);
}

/* What the tools left is what the saved game has. */
static void test_survives_saving(PlGame *game)
{
    g_autoptr(TestEditor) editor = test_editor_new_for_game(pl_game_copy(game));

    pl_command_clear_area(editor->document);
    for (PlMaterial material = 0; material < PL_N_MATERIALS; material++) {
        take(editor, PL_PAINT_RECTANGLE, material);
        test_editor_drag(editor, 20 + 6 * material, 10, 23 + 6 * material, 9, 0);
    }
    g_assert_cmpuint(count(editor, PL_METATILE_COIN, 20 + 6 * PL_MATERIAL_COINS, 9, 4, 2), ==, 8);

    g_autoptr(PlDocument) saved =
        pl_document_new(test_game_reopen(pl_document_get_game(editor->document)));
    g_assert_cmpuint(pl_grid_count_differences(pl_document_get_scene(saved)->grid,
                                               pl_document_get_scene(editor->document)->grid),
                     ==, 0);
}

static guint8 get_metatile(PlDocument *document, int column, int row)
{
    return pl_document_get_scene(document)->grid->columns[column].cells[row].metatile;
}

static void test_any_metatile(PlGame *game)
{
    g_autoptr(TestEditor) editor = test_editor_new_for_game(test_game_expand(game));
    const PlPainting *painting = pl_workspace_get_last_painting(editor->workspace);
    const guint8 trunk = pl_game_get_catalogue(game)->metatiles->trunk;

    pl_command_clear_area(editor->document);
    pl_painting_take_tool(editor->workspace, PL_PAINT_RECTANGLE);
    pl_painting_take_metatile(editor->workspace, trunk);
    test_editor_drag(editor, 20, 2, 22, 12, 0);
    g_assert_cmpuint(count_all(editor, PL_METATILE_TRUNK), ==, 33);
    g_assert_null(pl_workspace_get_marks(editor->workspace));

    /* The eyedropper takes any cell's metatile while one is in hand, and always a tile's. */
    pl_painting_pick(editor->workspace, 4, 11);
    g_assert_cmpint(painting->material, ==, PL_MATERIAL_METATILE);
    g_assert_cmphex(painting->metatile, ==, get_metatile(editor->document, 4, 11));
    take(editor, PL_PAINT_PENCIL, PL_MATERIAL_COINS);
    pl_painting_pick(editor->workspace, 21, 5);
    g_assert_cmpint(painting->material, ==, PL_MATERIAL_METATILE);
    g_assert_cmphex(painting->metatile, ==, trunk);

    g_autoptr(PlDocument) saved =
        pl_document_new(test_game_reopen(pl_document_get_game(editor->document)));
    g_assert_cmphex(get_metatile(saved, 22, 12), ==, trunk);
    pl_document_undo(editor->document);
    g_assert_cmpuint(count_all(editor, PL_METATILE_TRUNK), ==, 0);
}

static void test_longer_pipe_keeps_its_own_link(PlGame *game)
{
    g_autoptr(TestEditor) editor = test_editor_new_for_game(test_game_expand(game));

    pl_command_clear_area(editor->document);

    PlId pipe = test_editor_add_object(editor, PL_OBJECT_ENTERABLE_PIPE, 20, 8, 3);
    PlArea *area = pl_document_begin_area_edit(editor->document, "Link");
    pl_area_link_alone(area, pl_area_find_object(area, pipe), 0, (PlLink){ .page = 1 });
    pl_document_commit(editor->document);
    take(editor, PL_PAINT_RECTANGLE, PL_MATERIAL_PIPE);
    test_editor_drag(editor, 20, 6, 21, 7, 0);
    g_assert_cmpint(test_editor_object(editor, pipe)->row, ==, 6);
    g_assert_nonnull(pl_area_find_own_link(pl_document_get_area(editor->document),
                                           test_editor_object(editor, pipe), 0));
}

static void test_drags_with_tiles(PlGame *game)
{
    g_autoptr(TestEditor) editor = test_editor_new_for_game(test_game_expand(game));
    PlThing stairs = pl_thing_for_kind(PL_SORT_OBJECT, PL_OBJECT_STAIRS);
    PlThing bridge = pl_thing_for_kind(PL_SORT_OBJECT, PL_OBJECT_BRIDGE_LOW);

    test_editor_go_to(editor, "4-4");
    pl_command_clear_area(editor->document);
    pl_workspace_set_brush(editor->workspace, &stairs);
    test_editor_drag(editor, 20, 5, 22, 7, 0);
    g_assert_cmpuint(count_all(editor, PL_METATILE_SQUARE_BLOCK), ==, 6);
    g_assert_null(pl_workspace_get_marks(editor->workspace));
    pl_workspace_set_brush(editor->workspace, &bridge);
    test_editor_drag(editor, 30, 4, 34, 4, 0);
    g_assert_cmpuint(count(editor, PL_METATILE_BRIDGE, 30, 4, 5, 1), ==, 5);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/painting/fast-pencil-leaves-no-gaps", test_fast_pencil_leaves_no_gaps);
    g_test_add_func("/painting/rectangle-shrinks-again", test_rectangle_shrinks_again);
    g_test_add_func("/painting/hover-is-the-result", test_hover_is_the_result);
    g_test_add_func("/painting/result-is-left-in-view", test_result_is_left_in_view);
    g_test_add_func("/painting/eraser-takes-enemies", test_eraser_takes_enemies);
    g_test_add_func("/painting/followers-are-quiet", test_followers_are_quiet);
    g_test_add_func("/painting/reasons-keep-clear", test_reasons_keep_clear);
    g_test_add_func("/painting/no-step-for-nothing", test_no_step_for_nothing);
    g_test_add_func("/painting/eraser-with-each-tool", test_eraser_with_each_tool);
    g_test_add_func("/painting/fill-is-bounded", test_fill_is_bounded);
    g_test_add_func("/painting/fill-follows-walls", test_fill_follows_walls);
    g_test_add_func("/painting/past-the-end", test_past_the_end);
    g_test_add_func("/painting/marks-last", test_marks_last);
    g_test_add_func("/painting/marks-without-a-change", test_marks_without_a_change);
    g_test_add_func("/painting/erased-pipe-is-as-deleted", test_erased_pipe_is_as_deleted);
    g_test_add_func("/painting/preview-and-painting-take-turns",
                    test_preview_and_painting_take_turns);
    g_test_add_func("/painting/one-thing-in-hand", test_one_thing_in_hand);
    g_test_add_func("/painting/keyboard", test_keyboard);
    test_add_for_all("/painting/survives-saving", test_survives_saving);
    test_add_for_games("/painting/any-metatile", test_any_metatile);
    test_add_for_games("/painting/drags-with-tiles", test_drags_with_tiles);
    test_add_for_games("/painting/longer-pipe-keeps-its-own-link",
                       test_longer_pipe_keeps_its_own_link);
    return g_test_run();
}
