/* Dragging in the floor lane, and the same from the keyboard. */
#include "support/test-editor.h"

#define LANE PL_ROW_FLOOR_LANE
#define FIRST_SHOWN 18

/* Asserts the rows of ground in each column from FIRST_SHOWN on, a digit for each. */
static void assert_heights(TestEditor *editor, const char *expected)
{
    g_autofree char *heights = g_strnfill(strlen(expected), '0');

    for (int i = 0; heights[i] != '\0'; i++) {
        for (int row = PL_ROWS - 1;
             test_document_metatile(editor->document, FIRST_SHOWN + i, row) == PL_METATILE_DIRT;
             row--)
            heights[i]++;
    }
    g_assert_cmpstr(heights, ==, expected);
}

static void test_new_stretch(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();

    test_editor_drag(editor, 25, LANE, 20, LANE, 0);
    assert_heights(editor, "2200000022222");
    test_editor_drag(editor, 22, LANE, 23, 11, 0);
    assert_heights(editor, "2200220022222");
    test_editor_drag(editor, 25, LANE, 28, 8, 0);
    assert_heights(editor, "2200220555522");
    g_assert_cmpuint(test_editor_count_steps(editor), ==, 3);

    /* The floor that is there already costs nothing. */
    test_editor_drag(editor, 40, LANE, 45, 11, 0);
    g_assert_cmpuint(test_editor_count_steps(editor), ==, 3);

    /* Once it has been up, a drag that comes back to the lane makes a pit. */
    PlPointer path[] = { pl_pointer_at_cell(27, LANE), pl_pointer_at_cell(28, 12),
                         pl_pointer_at_cell(29, LANE) };
    pl_toolbox_press(editor->toolbox, &path[0], 1);
    pl_toolbox_drag(editor->toolbox, &path[1]);
    pl_toolbox_drag(editor->toolbox, &path[2]);
    pl_toolbox_release(editor->toolbox);
    assert_heights(editor, "2200220550002");
}

static void test_scenery_stays(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlObject change = pl_object_make(PL_OBJECT_FLOOR_CHANGE, 22, 0);
    PlArea *area = pl_document_begin_area_edit(editor->document, "Scenery");

    change.floor = area->header.floor;
    change.background = area->header.background ^ 1;
    pl_area_add_object(area, &change);
    pl_document_commit(editor->document);

    g_autoptr(PlScene) before = pl_scene_ref(pl_document_get_scene(editor->document));
    test_editor_drag(editor, 0, LANE, 26, LANE, 0);
    assert_heights(editor, "00000000022");
    g_assert_cmpuint(pl_document_get_area(editor->document)->header.floor, ==, 0);
    for (int column = 0; column < 32; column++)
        g_assert_cmpuint(
            pl_document_get_scene(editor->document)->grid->columns[column].scenery.background, ==,
            before->grid->columns[column].scenery.background);
}

static void test_edges(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();

    test_editor_drag(editor, 20, LANE, 23, LANE, 0);
    test_editor_drag(editor, 24, LANE, 27, LANE, 0);
    assert_heights(editor, "22000000022");
    test_editor_drag(editor, 20, LANE, 40, LANE, 0);
    assert_heights(editor, "22222222022");
    g_assert_cmpuint(test_editor_count_steps(editor), ==, 3);

    test_editor_click(editor, 35, LANE, 0);
    g_assert_cmpint(pl_selection_get_cells(editor->document).column, ==, 27);
    g_assert_cmpuint(test_editor_count_steps(editor), ==, 3);
}

static void test_middle_moves_no_edge(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlId water = test_editor_add_object(editor, PL_OBJECT_FOREGROUND_CHANGE, 1, 0, 1);

    test_editor_drag(editor, 4, LANE, 5, LANE, 0);
    test_editor_drag(editor, 22, LANE, 25, LANE, 0);
    assert_heights(editor, "2222000022");
    g_assert_cmpuint(
        test_document_count(editor->document, PL_METATILE_DIRT, &(PlRect){ 0, 11, 18, 1 }), ==, 16);

    test_editor_drag(editor, 22, PL_ROW_FOREGROUND_LANE, 25, PL_ROW_FOREGROUND_LANE, 0);
    g_assert_cmpint(test_editor_object(editor, water)->column, ==, 1);
    test_editor_drag(editor, 2, PL_ROW_FOREGROUND_LANE, 9, PL_ROW_FOREGROUND_LANE, 0);
    g_assert_cmpint(test_editor_object(editor, water)->column, ==, 8);
}

static void test_losses_are_told(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    g_autoptr(GString) said = g_string_new(NULL);

    g_signal_connect_swapped(editor->workspace, "notice", G_CALLBACK(g_string_append), said);
    for (int row = 2; row < 5; row++)
        test_editor_add_object(editor, PL_OBJECT_COIN_ROW, 20, row, 8);
    test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 30, 7, 1);
    test_editor_drag(editor, 40, LANE, 42, LANE, 0);
    g_assert_cmpstr(said->str, ==, "");
    test_editor_drag(editor, 23, LANE, 25, LANE, 0);
    g_assert_true(g_str_has_prefix(said->str, "The game now leaves out 3 objects."));

    g_string_truncate(said, 0);
    test_editor_drag(editor, 60, LANE, 62, LANE, 0);
    g_assert_cmpstr(said->str, ==, "");
}

static void test_keyboard(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();

    pl_cursor_move_to(&editor->cursor, 20, LANE);
    for (int i = 0; i < 4; i++)
        pl_cursor_stretch(&editor->cursor, 1, 0);
    assert_heights(editor, "22000022");
    pl_cursor_arrow(&editor->cursor, 0, -1);
    pl_cursor_arrow(&editor->cursor, 0, -1);
    assert_heights(editor, "22555522");
    g_assert_cmpuint(test_editor_count_steps(editor), ==, 1);
    pl_cursor_arrow(&editor->cursor, 1, 0);
    pl_cursor_stretch(&editor->cursor, -1, 0);
    assert_heights(editor, "22255222");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/floor-lane/new-stretch", test_new_stretch);
    g_test_add_func("/floor-lane/scenery-stays", test_scenery_stays);
    g_test_add_func("/floor-lane/edges", test_edges);
    g_test_add_func("/floor-lane/middle-moves-no-edge", test_middle_moves_no_edge);
    g_test_add_func("/floor-lane/losses-are-told", test_losses_are_told);
    g_test_add_func("/floor-lane/keyboard", test_keyboard);
    return g_test_run();
}
