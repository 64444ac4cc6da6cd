/* What the pointer does. */
#include "edit/commands/pl-placing.h"
#include "edit/commands/pl-properties.h"
#include "edit/commands/pl-route-commands.h"
#include "edit/things/pl-hit.h"
#include "edit/views/pl-captions.h"
#include "support/test-editor.h"

static void take_brush(TestEditor *editor, PlThing brush)
{
    pl_workspace_set_brush(editor->workspace, &brush);
}

static const PlObject *selected_object(TestEditor *editor)
{
    PlThing thing = pl_selection_get_single(editor->document);

    return test_editor_object(editor, thing.id);
}

static void test_ghost_is_the_result(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlPointer pointer = pl_pointer_at_cell(20, 7);

    take_brush(editor, pl_thing_for_object(PL_OBJECT_PIPE));
    pl_toolbox_hover(editor->toolbox, &pointer);
    g_autoptr(PlScene) ghost = pl_scene_ref(pl_toolbox_get_feedback(editor->toolbox)->ghost);
    g_assert_cmpint(test_document_metatile(editor->document, 20, 7), ==, PL_METATILE_AIR);

    test_editor_click(editor, 20, 7, 0);
    test_assert_object(selected_object(editor), PL_OBJECT_PIPE, 20, 7, 4); /* down to the ground */
    g_assert_cmpuint(
        pl_grid_count_differences(ghost->grid, pl_document_get_scene(editor->document)->grid), ==,
        0);
}

static void test_ghost_shows_a_loss(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    const PlFeedback *feedback = pl_toolbox_get_feedback(editor->toolbox);
    PlPointer pointer = pl_pointer_at_cell(21, 9);

    for (int row = 2; row < 5; row++)
        test_editor_add_object(editor, PL_OBJECT_COIN_ROW, 20, row, 4);
    take_brush(editor, pl_thing_for_object(PL_OBJECT_BRICK_ROW));
    pl_toolbox_hover(editor->toolbox, &pointer);
    g_assert_true(pl_scene_is_missing(feedback->ghost, feedback->ghost_item));

    /* It can still be taken hold of. */
    test_editor_click(editor, 21, 9, 0);
    pl_workspace_set_brush(editor->workspace, NULL);
    pl_selection_clear(editor->document);
    test_editor_drag(editor, 22, 9, 26, 9, 0);
    g_assert_cmpint(test_document_metatile(editor->document, 25, 9), ==, PL_METATILE_SHINY_BRICK);
}

static void test_place_draws_length(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();

    take_brush(editor, pl_thing_for_object(PL_OBJECT_BRICK_ROW));
    test_editor_drag(editor, 20, 7, 26, 7, 0);
    test_assert_object(selected_object(editor), PL_OBJECT_BRICK_ROW, 20, 7, 7);
    test_editor_drag(editor, 40, 7, 36, 7, 0);
    test_assert_object(selected_object(editor), PL_OBJECT_BRICK_ROW, 36, 7, 5);
    test_editor_drag(editor, 50, 3, 50, 8, 0);
    test_assert_object(selected_object(editor), PL_OBJECT_BRICK_COLUMN, 50, 3, 6);
    test_editor_drag(editor, 2, 2, 17, 2, 0);
    test_assert_object(selected_object(editor), PL_OBJECT_BRICK_ROW, 2, 2, 16);
    g_assert_cmpuint(test_editor_count_steps(editor), ==, 4);
}

static void test_enemies_appear_where_placed(void)
{
    static const struct {
        PlEnemyKind kind;
        int column, row; /* of the record */
    } cases[] = {
        { PL_ENEMY_GOOMBA, 30, 11 },
        { PL_ENEMY_FIREBAR, 30, 12 },
        { PL_ENEMY_THREE_GOOMBAS, 33 },
    };

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TestEditor) editor = test_editor_new();

        take_brush(editor, pl_thing_for_kind(PL_SORT_ENEMY, cases[i].kind));
        test_editor_click(editor, 30, 10, 0);
        PlThing placed = pl_selection_get_single(editor->document);
        PlRect cells = pl_selection_get_cells(editor->document);
        g_assert_cmpint(placed.enemy.column, ==, cases[i].column);
        g_assert_true(cases[i].row == 0 || placed.enemy.row == cases[i].row);
        g_assert_cmpint(cells.column, ==, 30);
        g_assert_cmpint(cells.row, ==, 10);
    }
}

static void test_drag_is_live_and_one_step(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlId id = test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 20, 7, 3);
    PlPointer from = pl_pointer_at_cell(21, 7), to = pl_pointer_at_cell(31, 4);

    pl_toolbox_press(editor->toolbox, &from, 1);
    pl_toolbox_drag(editor->toolbox, &to);
    g_assert_cmpint(test_document_metatile(editor->document, 30, 4), ==, PL_METATILE_SHINY_BRICK);
    pl_toolbox_cancel(editor->toolbox);
    test_assert_object(test_editor_object(editor, id), PL_OBJECT_BRICK_ROW, 20, 7, 3);

    pl_toolbox_press(editor->toolbox, &from, 1);
    pl_toolbox_drag(editor->toolbox, &to);
    pl_toolbox_drag(editor->toolbox, &from);
    pl_toolbox_release(editor->toolbox);
    g_assert_cmpuint(test_editor_count_steps(editor), ==, 1);

    test_editor_drag(editor, 21, 7, 31, 4, 0);
    test_assert_object(test_editor_object(editor, id), PL_OBJECT_BRICK_ROW, 30, 4, 3);
    g_assert_cmpuint(test_editor_count_steps(editor), ==, 2);
}

static void test_group_keeps_its_shape(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlId low = test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 8, 7, 3);
    PlId high = test_editor_add_object(editor, PL_OBJECT_COIN_ROW, 4, 3, 2);
    PlId hole = test_editor_add_object(editor, PL_OBJECT_HOLE, 12, 8, 2);
    PlId outside = test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 30, 7, 3);

    test_editor_drag(editor, 2, 1, 14, 9, 0);
    g_assert_cmpuint(pl_selection_count(editor->document), ==, 3);
    test_editor_drag(editor, 9, 7, 0, 0, 0);
    test_assert_object(test_editor_object(editor, high), PL_OBJECT_COIN_ROW, 0, 0, 2);
    test_assert_object(test_editor_object(editor, low), PL_OBJECT_BRICK_ROW, 4, 4, 3);
    test_assert_object(test_editor_object(editor, hole), PL_OBJECT_HOLE, 8, 8, 2);

    test_editor_click(editor, 30, 7, PL_POINTER_EXTEND);
    test_editor_click(editor, 0, 0, PL_POINTER_EXTEND);
    g_assert_true(pl_document_is_selected(editor->document, outside));
    g_assert_false(pl_document_is_selected(editor->document, high));
    test_editor_click(editor, 20, 2, 0);
    g_assert_cmpuint(pl_selection_count(editor->document), ==, 0);
}

/* Else Problems and the inspector would call it by another name than the panel did. */
static void test_place_keeps_the_variant(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();

    take_brush(editor, pl_thing_for_object(PL_OBJECT_QUESTION_ROW_LOW));
    test_editor_click(editor, 20, 1, 0);
    test_assert_object(selected_object(editor), PL_OBJECT_QUESTION_ROW_LOW, 20, 7, 3);
    take_brush(editor, pl_thing_for_object(PL_OBJECT_BRIDGE_HIGH));
    test_editor_click(editor, 30, 10, 0);
    test_assert_object(selected_object(editor), PL_OBJECT_BRIDGE_HIGH, 30, 6, 4);
}

static void test_variants_follow_the_row(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlId bridge = test_editor_add_object(editor, PL_OBJECT_BRIDGE_HIGH, 20, 6, 4);
    PlId blocks = test_editor_add_object(editor, PL_OBJECT_QUESTION_ROW_LOW, 30, 7, 2);

    test_editor_drag(editor, 21, 7, 21, 10, 0);
    test_assert_object(test_editor_object(editor, bridge), PL_OBJECT_BRIDGE_LOW, 20, 9, 4);
    test_editor_drag(editor, 30, 7, 30, 4, 0);
    test_assert_object(test_editor_object(editor, blocks), PL_OBJECT_QUESTION_ROW_HIGH, 30, 3, 2);
}

static void drag_handle(TestEditor *editor, PlHandle handle, int columns, int rows)
{
    PlThing thing = pl_selection_get_single(editor->document);
    PlPointer pointer = { .reach = 4 };

    g_assert_true(pl_handle_get_position(&thing, pl_document_get_area(editor->document), handle,
                                         &pointer.x, &pointer.y));
    pl_toolbox_press(editor->toolbox, &pointer, 1);
    pointer.x += columns * PL_CELL_PIXELS;
    pointer.y += rows * PL_CELL_PIXELS;
    pl_toolbox_drag(editor->toolbox, &pointer);
    pl_toolbox_release(editor->toolbox);
}

static void test_handles(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlId row = test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 20, 7, 3);
    PlId pipe = test_editor_add_object(editor, PL_OBJECT_PIPE, 40, 9, 2);

    pl_document_set_selection(editor->document, &row, 1);
    drag_handle(editor, PL_HANDLE_END, 2, 0);
    test_assert_object(selected_object(editor), PL_OBJECT_BRICK_ROW, 20, 7, 5);
    drag_handle(editor, PL_HANDLE_START, -15, 0);
    test_assert_object(selected_object(editor), PL_OBJECT_BRICK_ROW, 9, 7, 16);
    drag_handle(editor, PL_HANDLE_END, -30, 0);
    test_assert_object(selected_object(editor), PL_OBJECT_BRICK_ROW, 9, 7, 1);

    pl_document_set_selection(editor->document, &pipe, 1);
    drag_handle(editor, PL_HANDLE_START, 0, -3);
    test_assert_object(selected_object(editor), PL_OBJECT_PIPE, 40, 6, 5);
}

static void test_copy_by_drag(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlId id = test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 20, 7, 3);

    test_editor_drag(editor, 20, 7, 30, 3, PL_POINTER_COPY);
    test_assert_object(test_editor_object(editor, id), PL_OBJECT_BRICK_ROW, 20, 7, 3);
    test_assert_object(selected_object(editor), PL_OBJECT_BRICK_ROW, 30, 3, 3);
    g_assert_cmpuint(pl_document_get_area(editor->document)->objects->len, ==, 2);
}

static void test_stacked(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlId row = test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 20, 7, 5);
    PlId block = test_editor_add_object(editor, PL_OBJECT_QUESTION_COIN, 22, 7, 1);

    test_editor_click(editor, 22, 7, 0);
    g_assert_true(pl_document_is_selected(editor->document, block));
    test_editor_click(editor, 22, 7, PL_POINTER_COPY);
    g_assert_true(pl_document_is_selected(editor->document, row));

    /* What is selected is dragged, though it is covered. */
    test_editor_drag(editor, 22, 7, 22, 3, 0);
    g_assert_cmpint(test_editor_object(editor, row)->row, ==, 3);
    g_assert_cmpint(test_editor_object(editor, block)->row, ==, 7);
}

static void test_hidden_layers_let_the_pointer_through(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlId coins = test_editor_add_object(editor, PL_OBJECT_COIN_ROW, 20, 10, 3);
    PlId enemy = test_editor_add_enemy(editor, PL_ENEMY_GOOMBA, 21, 11);

    test_editor_click(editor, 21, 10, 0);
    g_assert_true(pl_document_is_selected(editor->document, enemy));
    pl_toolbox_set_hidden(editor->toolbox, PL_HIDDEN_ENEMIES);
    test_editor_click(editor, 21, 10, 0);
    g_assert_true(pl_document_is_selected(editor->document, coins));
}

static void test_eyedropper(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();

    test_editor_add_object(editor, PL_OBJECT_PIPE, 20, 6, 5);
    pl_placing_pick(editor->workspace, 21, 8, 0);
    test_editor_click(editor, 30, 2, 0);
    test_assert_object(selected_object(editor), PL_OBJECT_PIPE, 30, 2, 5);
    pl_placing_pick(editor->workspace, 5, 5, 0);
    g_assert_null(pl_workspace_get_brush(editor->workspace));
}

static void test_spans(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlId no_floor = test_editor_add_object(editor, PL_OBJECT_FLOOR_CHANGE, 19, 0, 1);

    g_assert_cmpint(test_document_metatile(editor->document, 19, 12), ==, PL_METATILE_DIRT);
    test_editor_drag(editor, 20, PL_ROW_FLOOR_LANE, 25, PL_ROW_FLOOR_LANE, 0);
    g_assert_cmpint(test_document_metatile(editor->document, 24, 12), ==, PL_METATILE_DIRT);
    g_assert_cmpint(test_document_metatile(editor->document, 25, 12), ==, PL_METATILE_AIR);

    const PlScene *scene = pl_document_get_scene(editor->document);
    PlSpan first = pl_lane_get_span(scene, PL_ROW_FLOOR_LANE, 24);
    PlSpan second = pl_lane_get_span(scene, PL_ROW_FLOOR_LANE, 25);
    g_autofree char *label = pl_span_get_label(&second, scene);
    g_assert_cmpuint(first.change, ==, PL_NO_ID);
    g_assert_cmpint(first.cells.width, ==, 25);
    g_assert_cmpuint(second.change, ==, no_floor);
    g_assert_cmpstr(label, ==, "No Floor");
}

static void double_click(TestEditor *editor, int column, int row)
{
    PlPointer pointer = pl_pointer_at_cell(column, row);

    test_editor_click(editor, column, row, 0);
    pl_toolbox_press(editor->toolbox, &pointer, 2);
    pl_toolbox_release(editor->toolbox);
}

static void test_double_click_starts_a_change(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();

    double_click(editor, 20, 5);
    g_assert_false(pl_document_is_modified(editor->document));
    double_click(editor, 20, PL_ROW_FLOOR_LANE);
    g_assert_cmpint(selected_object(editor)->kind, ==, PL_OBJECT_FLOOR_CHANGE);
    g_assert_cmpint(pl_selection_get_cells(editor->document).column, ==, 20);
    g_assert_cmpint(test_document_metatile(editor->document, 25, 12), ==, PL_METATILE_DIRT);
}

static void test_double_click_follows_a_link(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    const PlPlace *place = pl_document_get_place(editor->document);
    PlId home = place->area;
    PlId target = test_game_place(pl_document_get_game(editor->document), "1-3").area;

    test_editor_add_object(editor, PL_OBJECT_ENTERABLE_PIPE, 40, 8, 3);
    double_click(editor, 40, 9);
    g_assert_cmpuint(place->area, ==, home);

    pl_exit_link(editor->workspace, target, 2, FALSE);
    g_autofree char *caption = pl_caption_exit(
        pl_document_get_game(editor->document), pl_document_get_place(editor->document),
        pl_document_get_area(editor->document), selected_object(editor));
    g_assert_cmpstr(caption, ==, "1-3, page 2");
    test_editor_click(editor, 40, 9, 0);
    g_assert_cmpuint(place->area, ==, home);
    double_click(editor, 40, 9);
    g_assert_cmpuint(place->area, ==, target);
    g_assert_true(pl_selection_is_empty(editor->document));
}

static PlPointer point_at_flag(int page)
{
    PlPointer pointer = pl_pointer_at_cell(page * PL_PAGE_COLUMNS + PL_FLAG_X / PL_CELL_PIXELS,
                                           PL_FLAG_TOP / PL_CELL_PIXELS);

    pointer.reach = 4;
    return pointer;
}

static void drag_flag(TestEditor *editor, int page)
{
    PlPointer from = point_at_flag(pl_halfway_get(editor->document)), to = point_at_flag(page);

    pl_toolbox_press(editor->toolbox, &from, 1);
    pl_toolbox_drag(editor->toolbox, &to);
}

static void test_halfway_flag(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    int start = pl_halfway_get(editor->document);

    drag_flag(editor, start + 2);
    g_assert_cmpint(pl_halfway_get(editor->document), ==, start + 2);
    pl_toolbox_cancel(editor->toolbox);
    g_assert_cmpint(pl_halfway_get(editor->document), ==, start);

    drag_flag(editor, start + 1);
    pl_toolbox_release(editor->toolbox);
    g_assert_cmpint(pl_halfway_get(editor->document), ==, start + 1);
    g_assert_cmpuint(test_editor_count_steps(editor), ==, 1);

    /* The keyboard, and the pointer once markers are hidden, reach what the flag covers. */
    PlPointer flag = point_at_flag(start + 1);
    PlId coins = test_editor_add_object(editor, PL_OBJECT_COIN_ROW, flag.column - 1, flag.row, 3);
    pl_cursor_move_to(&editor->cursor, flag.column, flag.row);
    pl_cursor_activate(&editor->cursor, FALSE);
    g_assert_true(pl_document_is_selected(editor->document, coins));
    pl_toolbox_set_hidden(editor->toolbox, PL_HIDDEN_MARKERS);
    drag_flag(editor, start);
    pl_toolbox_release(editor->toolbox);
    g_assert_cmpint(pl_halfway_get(editor->document), ==, start + 1);
}

static const PlLoop *get_check(TestEditor *editor)
{
    const PlArea *area = pl_document_get_area(editor->document);

    return area->loops->len > 0 ? pl_area_loop(area, 0) : NULL;
}

static void test_maze_check_is_dragged(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();

    pl_maze_check_set(editor->workspace, PL_NO_ID, 6, 8);
    PlRect gate = pl_maze_check_get_gate(get_check(editor));
    test_editor_drag(editor, gate.column, gate.row, gate.column + PL_PAGE_COLUMNS, 4, 0);
    g_assert_cmpint(get_check(editor)->page, ==, 7);
    g_assert_cmpint(pl_maze_check_get_gate(get_check(editor)).row, ==, 4);
    g_assert_cmpuint(test_editor_count_steps(editor), ==, 2);

    gate = pl_maze_check_get_gate(get_check(editor));
    test_editor_drag(editor, gate.column, gate.row, gate.column, 0, 0);
    g_assert_false(pl_loop_can_be_passed(get_check(editor)));
}

static void test_maze_check_is_selected(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlDocument *document = editor->document;
    PlPropertyValue value;

    pl_maze_check_set(editor->workspace, PL_NO_ID, 6, 8);
    PlRect gate = pl_maze_check_get_gate(get_check(editor));
    PlId coins = test_editor_add_object(editor, PL_OBJECT_COIN_ROW, gate.column, gate.row, 1);
    test_editor_click(editor, gate.column, gate.row, 0);
    g_assert_true(pl_selection_get_check(document) == get_check(editor));

    /* It is no thing, so what is done to things passes it by. */
    pl_command_nudge(document, 1, 0);
    pl_command_duplicate(document);
    pl_command_resize(document, 1, 1);
    pl_command_retype(document, &(PlThing){ PL_SORT_OBJECT });
    pl_command_step_kind(document, 1);
    pl_command_toggle_hard_only(document);
    pl_property_set(document, PL_PROPERTY_COLUMN, 3);
    g_assert_null(pl_command_copy(document));
    g_assert_false(pl_property_get(document, PL_PROPERTY_COLUMN, &value));
    g_assert_cmpuint(test_editor_count_steps(editor), ==, 2);

    test_editor_click(editor, gate.column, gate.row, PL_POINTER_EXTEND);
    g_assert_true(pl_document_is_selected(document, coins));
    g_assert_false(pl_document_is_selected(document, get_check(editor)->id));

    pl_cursor_move_to(&editor->cursor, gate.column + 1, gate.row);
    pl_cursor_activate(&editor->cursor, FALSE);
    g_assert_true(pl_cursor_escape(&editor->cursor));
    g_assert_true(pl_selection_is_empty(document));
    pl_cursor_activate(&editor->cursor, FALSE);
    pl_command_delete(document);
    g_assert_null(get_check(editor));
    g_assert_cmpuint(pl_document_get_area(document)->objects->len, ==, 1); /* its command is gone */
    pl_document_undo(document);
    g_assert_nonnull(pl_selection_get_check(document));
}

/* Nothing may leave it selected where it cannot be seen, for Delete would remove it there. */
static void test_selected_check_stays_in_sight(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();

    pl_maze_check_set(editor->workspace, PL_NO_ID, 6, 8);
    PlRect gate = pl_maze_check_get_gate(get_check(editor));
    PlPointer pointer = pl_pointer_at_cell(gate.column, gate.row);
    pl_toolbox_select_at(editor->cursor.toolbox, &pointer);
    pl_cursor_arrow(&editor->cursor, 1, 0);
    pl_cursor_arrow(&editor->cursor, 0, 1);
    g_assert_cmpuint(get_check(editor)->page, ==, 7);
    g_assert_cmpint(pl_maze_check_get_row(get_check(editor)), ==, 9);
    g_assert_cmpint(editor->cursor.column, ==, gate.column + PL_PAGE_COLUMNS);
    for (int row = 0; row < PL_ROWS; row++)
        pl_cursor_arrow(&editor->cursor, 0, -1);
    g_assert_false(pl_loop_can_be_passed(get_check(editor)));
    pl_cursor_arrow(&editor->cursor, 0, 1);
    g_assert_cmpint(pl_maze_check_get_gate(get_check(editor)).row, ==, 1);

    pl_cursor_leap(&editor->cursor, PL_PAGE_COLUMNS, TRUE);
    g_assert_true(pl_selection_is_empty(editor->document));
    pl_selection_set_one(editor->document, get_check(editor)->id);
    pl_toolbox_set_hidden(editor->cursor.toolbox, PL_HIDDEN_MARKERS);
    g_assert_true(pl_selection_is_empty(editor->document));
}

static void test_selection_does_not_jump(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlId ids[] = { test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 4, 5, 2),
                   test_editor_add_object(editor, PL_OBJECT_SOLID_ROW, 9, 5, 2) };
    PlGame *other = pl_game_copy(pl_document_get_game(editor->document));
    PlArea *area = pl_game_edit_area(other, pl_document_get_place(editor->document)->area);

    pl_area_find_object(area, ids[1])->kind = PL_OBJECT_COIN_ROW;
    pl_document_set_selection(editor->document, ids, G_N_ELEMENTS(ids));
    pl_document_replace_game(editor->document, other, "Outside");
    g_assert_true(pl_document_is_selected(editor->document, ids[0]));
    g_assert_false(pl_document_is_selected(editor->document, ids[1]));
}

/* A game that is opened anew gives out its ids in another order. */
static void test_maze_check_is_selected_only_alone(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlDocument *document = editor->document;
    PlGame *other = pl_game_copy(pl_document_get_game(document));
    PlArea *area = pl_game_edit_area(other, pl_document_get_place(document)->area);
    PlObject pipe = pl_object_make(PL_OBJECT_PIPE, 20, 8);
    PlId pipe_id = pl_area_add_object(area, &pipe);
    PlId check_id = pl_area_add_loop(area, &(PlLoop){ .page = 6, .restart_page = 2 });

    g_assert_cmpuint(test_editor_add_object(editor, PL_OBJECT_PIPE, 20, 8, 3), ==, pipe_id);
    g_assert_cmpuint(test_editor_add_object(editor, PL_OBJECT_PIPE, 30, 8, 3), ==, check_id);
    pl_selection_set_all(document, 0);
    pl_document_replace_game(document, other, "Reload");
    g_assert_false(pl_document_is_selected(document, check_id));
    pl_command_delete(document);
    g_assert_null(test_editor_object(editor, pipe_id));
    g_assert_nonnull(get_check(editor));
}

static void test_carried_thing_has_a_ghost(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    const PlFeedback *feedback = pl_toolbox_get_feedback(editor->toolbox);
    PlThing pipe = pl_thing_for_object(PL_OBJECT_PIPE);
    PlPointer pointer = pl_pointer_at_cell(20, 7);

    take_brush(editor, pl_thing_for_object(PL_OBJECT_BRICK_ROW));
    pl_toolbox_hover_thing(editor->toolbox, &pipe, &pointer);
    test_assert_object(pl_area_find_object(feedback->ghost->area, feedback->ghost_item),
                       PL_OBJECT_PIPE, 20, 7, 4);
    pl_toolbox_hover(editor->toolbox, NULL);
    g_assert_null(feedback->ghost);
}

static void test_undo_takes_what_is_held(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlId id = test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 20, 7, 3);
    PlPointer pointer = { 23 * PL_CELL_PIXELS, 7.5 * PL_CELL_PIXELS, 23, 7, .reach = 4 };

    pl_selection_set_one(editor->document, id);
    pl_toolbox_press(editor->toolbox, &pointer, 1);
    g_assert_cmpint(pl_toolbox_get_feedback(editor->toolbox)->cursor, ==, PL_CURSOR_RESIZE_X);
    pl_document_undo(editor->document);
    pointer.x += 2 * PL_CELL_PIXELS;
    pl_toolbox_drag(editor->toolbox, &pointer);
    pl_toolbox_release(editor->toolbox);
    g_assert_cmpstr(pl_document_get_redo_label(editor->document), ==, "Add");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tools/ghost-is-the-result", test_ghost_is_the_result);
    g_test_add_func("/tools/ghost-shows-a-loss", test_ghost_shows_a_loss);
    g_test_add_func("/tools/place-draws-length", test_place_draws_length);
    g_test_add_func("/tools/enemies-appear-where-placed", test_enemies_appear_where_placed);
    g_test_add_func("/tools/drag-is-live-and-one-step", test_drag_is_live_and_one_step);
    g_test_add_func("/tools/group-keeps-its-shape", test_group_keeps_its_shape);
    g_test_add_func("/tools/place-keeps-the-variant", test_place_keeps_the_variant);
    g_test_add_func("/tools/variants-follow-the-row", test_variants_follow_the_row);
    g_test_add_func("/tools/handles", test_handles);
    g_test_add_func("/tools/copy-by-drag", test_copy_by_drag);
    g_test_add_func("/tools/stacked", test_stacked);
    g_test_add_func("/tools/hidden-layers", test_hidden_layers_let_the_pointer_through);
    g_test_add_func("/tools/eyedropper", test_eyedropper);
    g_test_add_func("/tools/spans", test_spans);
    g_test_add_func("/tools/double-click-starts-a-change", test_double_click_starts_a_change);
    g_test_add_func("/tools/double-click-follows-a-link", test_double_click_follows_a_link);
    g_test_add_func("/tools/halfway-flag", test_halfway_flag);
    g_test_add_func("/tools/maze-check-is-dragged", test_maze_check_is_dragged);
    g_test_add_func("/tools/maze-check-is-selected", test_maze_check_is_selected);
    g_test_add_func("/tools/maze-check-is-selected-alone", test_maze_check_is_selected_only_alone);
    g_test_add_func("/tools/carried-thing-has-a-ghost", test_carried_thing_has_a_ghost);
    g_test_add_func("/tools/undo-takes-what-is-held", test_undo_takes_what_is_held);
    g_test_add_func("/tools/selected-check-stays-in-sight", test_selected_check_stays_in_sight);
    g_test_add_func("/tools/selection-does-not-jump", test_selection_does_not_jump);
    return g_test_run();
}
