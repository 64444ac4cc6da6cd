/* What keys and menus do. */
#include "level/format/pl-area-file.h"
#include "support/test-editor.h"

static PlId add_selected(TestEditor *editor, PlObjectKind kind, int column, int row, int length)
{
    PlId id = test_editor_add_object(editor, kind, column, row, length);

    pl_document_set_selection(editor->document, &id, 1);
    return id;
}

static void test_retype(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlId row = test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 20, 7, 5);
    PlId enemy = test_editor_add_enemy(editor, PL_ENEMY_GOOMBA, 30, 8);
    PlThing coins = pl_thing_for_object(PL_OBJECT_COIN_ROW);
    PlThing firebar = pl_thing_for_kind(PL_SORT_ENEMY, PL_ENEMY_FIREBAR);

    pl_selection_set_all(editor->document, 0);
    pl_command_retype(editor->document, &coins);
    test_assert_object(test_editor_object(editor, row), PL_OBJECT_COIN_ROW, 20, 7, 5);
    g_assert_cmpint(test_editor_enemy(editor, enemy)->kind, ==, PL_ENEMY_GOOMBA);

    pl_command_retype(editor->document, &firebar);
    pl_document_set_selection(editor->document, &enemy, 1);
    g_assert_cmpint(test_editor_enemy(editor, enemy)->kind, ==, PL_ENEMY_FIREBAR);
    g_assert_cmpint(pl_selection_get_cells(editor->document).row, ==, 7);
}

/* Stairs have a fixed row and a block has no length, but passing them must cost neither. */
static void test_stepping_loses_nothing(void)
{
    const int n_steps = PL_OBJECT_COIN_ROW - PL_OBJECT_BRICK_ROW - 1; /* tiles are passed over */
    g_autoptr(TestEditor) editor = test_editor_new();
    PlId id = add_selected(editor, PL_OBJECT_BRICK_ROW, 20, 4, 5);

    for (int i = 0; i < n_steps; i++)
        pl_command_step_kind(editor->document, 1);
    test_assert_object(test_editor_object(editor, id), PL_OBJECT_COIN_ROW, 20, 4, 5);
    g_assert_cmpstr(pl_document_get_undo_label(editor->document), ==, "Step Through Kinds");

    for (int i = 0; i < n_steps; i++)
        pl_command_step_kind(editor->document, -1);
    test_assert_object(test_editor_object(editor, id), PL_OBJECT_BRICK_ROW, 20, 4, 5);
    g_assert_cmpuint(test_editor_count_steps(editor), ==, 1);
}

static void test_duplicate(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();

    add_selected(editor, PL_OBJECT_BRICK_ROW, 20, 7, 3);
    pl_command_duplicate(editor->document);
    pl_command_duplicate(editor->document);
    PlThing last = pl_selection_get_single(editor->document);
    test_assert_object(&last.object, PL_OBJECT_BRICK_ROW, 26, 7, 3);
    g_assert_cmpuint(pl_document_get_area(editor->document)->objects->len, ==, 3);
}

static void test_hard_only(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlId id = test_editor_add_enemy(editor, PL_ENEMY_GOOMBA, 30, 11);

    pl_document_set_selection(editor->document, &id, 1);
    pl_command_toggle_hard_only(editor->document);
    g_autofree char *words = pl_selection_describe(editor->document);
    g_assert_true(g_str_has_suffix(words, ", column 30, row 11, only in hard mode"));
    pl_command_toggle_hard_only(editor->document);
    g_assert_false(test_editor_enemy(editor, id)->hard_only);
}

static void test_cursor(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlCursor *cursor = &editor->cursor;
    PlThing brush = pl_thing_for_object(PL_OBJECT_BRICK_ROW);

    pl_workspace_set_brush(editor->workspace, &brush);
    pl_cursor_leap(cursor, PL_PAGE_COLUMNS, FALSE);
    pl_cursor_arrow(cursor, 1, 7);
    pl_cursor_activate(cursor, FALSE);
    PlId id = pl_selection_get_single(editor->document).object.id;
    pl_cursor_stretch(cursor, 1, 0);
    test_assert_object(test_editor_object(editor, id), PL_OBJECT_BRICK_ROW, 17, 7, 4);

    g_assert_true(pl_cursor_escape(cursor)); /* the brush */
    pl_cursor_arrow(cursor, 0, -1);
    pl_cursor_leap(cursor, PL_PAGE_COLUMNS, TRUE);
    test_assert_object(test_editor_object(editor, id), PL_OBJECT_BRICK_ROW, 33, 6, 4);
    g_assert_true(pl_cursor_escape(cursor)); /* the selection */
    g_assert_false(pl_cursor_escape(cursor));

    pl_cursor_move_to(cursor, 32, 6);
    pl_cursor_stretch(cursor, 1, 0);
    g_assert_true(pl_document_is_selected(editor->document, id));
}

static void test_nudge_reaches_the_next_variant(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlId id = add_selected(editor, PL_OBJECT_QUESTION_ROW_LOW, 20, 7, 3);

    pl_command_nudge(editor->document, 0, -1);
    test_assert_object(test_editor_object(editor, id), PL_OBJECT_QUESTION_ROW_HIGH, 20, 3, 3);
}

static void test_select_next(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlId right = test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 40, 7, 3);
    PlId left = test_editor_add_object(editor, PL_OBJECT_SCROLL_LOCK, 10, 0, 1);
    PlId middle = test_editor_add_enemy(editor, PL_ENEMY_GOOMBA, 30, 11);
    const PlId order[] = { middle, right, left };

    for (guint i = 0; i < G_N_ELEMENTS(order); i++) {
        pl_selection_step(editor->document, 1, 20, 0);
        g_assert_true(pl_document_is_selected(editor->document, order[i]));
    }
}

static void test_clipboard_between_documents(void)
{
    g_autoptr(TestEditor) source = test_editor_new();
    g_autoptr(TestEditor) target = test_editor_new();
    g_autoptr(GError) error = NULL;
    g_autofree char *left_out = NULL;

    g_assert_null(pl_command_copy(source->document));
    test_editor_add_object(source, PL_OBJECT_PIPE, 20, 8, 3);
    test_editor_add_enemy(source, PL_ENEMY_GOOMBA, 24, 11);
    pl_selection_set_all(source->document, 0);
    g_autofree char *text = pl_command_copy(source->document);

    g_assert_true(pl_command_paste(target->document, text, 50, &left_out, &error));
    const PlArea *area = pl_document_get_area(target->document);
    test_assert_object(pl_area_object(area, 0), PL_OBJECT_PIPE, 50, 8, 3);
    g_assert_cmpint(pl_area_enemy(area, 0)->column, ==, 54);
    g_assert_cmpuint(pl_selection_count(target->document), ==, 2);
    g_assert_null(left_out);
}

static void test_paste_says_what_it_cannot_take(void)
{
    static const char wind[] =
        "{ \"format\": \"plumbline-area\", \"version\": 1, \"enemies\": [], \"objects\": ["
        "{ \"kind\": \"wind-on\", \"column\": 1 },"
        "{ \"kind\": \"coin-row\", \"column\": 3, \"row\": 4, \"length\": 2 } ] }";
    g_autoptr(TestEditor) editor = test_editor_new();
    g_autoptr(GError) error = NULL;
    g_autofree char *left_out = NULL;

    g_assert_false(pl_command_paste(editor->document, "hello", 0, &left_out, &error));
    g_assert_error(error, PL_AREA_FILE_ERROR, PL_AREA_FILE_ERROR_SYNTAX);
    g_assert_false(pl_document_is_modified(editor->document));

    g_assert_true(pl_command_paste(editor->document, wind, 20, &left_out, NULL));
    g_assert_true(g_str_has_suffix(left_out, "Start Wind."));
    g_assert_cmpint(test_document_metatile(editor->document, 20, 4), ==, PL_METATILE_COIN);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/commands/retype", test_retype);
    g_test_add_func("/commands/stepping-loses-nothing", test_stepping_loses_nothing);
    g_test_add_func("/commands/duplicate", test_duplicate);
    g_test_add_func("/commands/hard-only", test_hard_only);
    g_test_add_func("/commands/nudge-reaches-next-variant", test_nudge_reaches_the_next_variant);
    g_test_add_func("/commands/select-next", test_select_next);
    g_test_add_func("/cursor/edits", test_cursor);
    g_test_add_func("/clipboard/between-documents", test_clipboard_between_documents);
    g_test_add_func("/clipboard/says-what-it-cannot-take", test_paste_says_what_it_cannot_take);
    return g_test_run();
}
