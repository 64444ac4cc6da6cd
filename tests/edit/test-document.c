#include "support/test-editor.h"

static void note_signal(GString *log, PlDocument *document)
{
    g_string_append_printf(log, "%s ",
                           g_signal_name(g_signal_get_invocation_hint(document)->signal_id));
}

static void test_signals(void)
{
    static const char *const names[] = { "changed", "place-changed", "scene-changed",
                                         "selection-changed", "history-changed" };
    g_autoptr(GString) log = g_string_new(NULL);
    g_autoptr(TestEditor) editor = test_editor_new();

    for (guint i = 0; i < G_N_ELEMENTS(names); i++)
        g_signal_connect_swapped(editor->document, names[i], G_CALLBACK(note_signal), log);
    PlId id = test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 20, 7, 3);
    g_assert_cmpstr(log->str, ==, "changed scene-changed history-changed ");

    g_string_truncate(log, 0);
    pl_document_set_selection(editor->document, &id, 1);
    pl_document_set_selection(editor->document, &id, 1);
    g_assert_cmpstr(log->str, ==, "selection-changed ");

    g_string_truncate(log, 0);
    test_editor_go_to(editor, "1-2");
    g_assert_cmpstr(log->str, ==, "place-changed scene-changed selection-changed ");
}

static void test_undo_returns_to_the_edit(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlId id = test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 20, 7, 3);

    pl_document_set_selection(editor->document, &id, 1);
    pl_command_delete(editor->document);
    g_assert_cmpuint(pl_selection_count(editor->document), ==, 0);
    test_editor_go_to(editor, "1-2");

    g_assert_cmpstr(pl_document_get_undo_label(editor->document), ==, "Delete");
    pl_document_undo(editor->document);
    g_assert_cmpuint(pl_document_get_place(editor->document)->level, ==, 0);
    g_assert_true(pl_document_is_selected(editor->document, id));
    g_assert_cmpint(test_document_tile(editor->document, 21, 7), ==, PL_TILE_SHINY_BRICK);

    pl_document_redo(editor->document);
    g_assert_null(test_editor_object(editor, id));
    g_assert_null(pl_document_get_redo_label(editor->document));
}

static void test_modified(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlDocument *document = editor->document;

    g_assert_false(pl_document_is_modified(document));
    test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 20, 7, 3);
    g_assert_true(pl_document_is_modified(document));
    pl_document_mark_saved(document);
    pl_document_undo(document);
    g_assert_true(pl_document_is_modified(document));
    pl_document_redo(document);
    g_assert_false(pl_document_is_modified(document));

    /* Another edit in the place of the saved one is as deep in the stack, but not saved. */
    pl_document_undo(document);
    test_editor_add_object(editor, PL_OBJECT_COIN_ROW, 20, 7, 3);
    g_assert_true(pl_document_is_modified(document));
}

static void test_held_keys_merge(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlId id = test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 20, 7, 3);

    pl_document_set_selection(editor->document, &id, 1);
    pl_command_nudge(editor->document, 1, 0);
    pl_command_nudge(editor->document, -1, 0);
    g_assert_cmpuint(test_editor_count_steps(editor), ==, 1);

    pl_document_set_selection(editor->document, &id, 1);
    pl_command_nudge(editor->document, 1, 0);
    pl_command_nudge(editor->document, 1, 0);
    pl_document_mark_saved(editor->document);
    pl_command_nudge(editor->document, 1, 0);
    g_assert_cmpuint(test_editor_count_steps(editor), ==, 3);
    pl_document_undo(editor->document);
    g_assert_cmpint(test_editor_object(editor, id)->column, ==, 22);
    g_assert_false(pl_document_is_modified(editor->document));
}

static void test_preview_is_no_edit(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();

    test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 20, 7, 3);
    pl_document_mark_saved(editor->document);
    pl_document_set_preview(editor->document, &(PlPreview){ TRUE, PL_AREA_WATER });
    g_assert_cmpint(test_document_tile(editor->document, 20, 7), ==, PL_TILE_CORAL);
    pl_document_set_preview(editor->document, &(PlPreview){ .has_cloud = TRUE, .cloud = TRUE });
    g_assert_cmpint(test_document_tile(editor->document, 20, 7), ==, PL_TILE_CLOUD);
    g_assert_false(pl_document_is_modified(editor->document));
    g_assert_cmpint(pl_document_get_area(editor->document)->type, ==, PL_AREA_OVERWORLD);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/document/signals", test_signals);
    g_test_add_func("/document/undo-returns-to-the-edit", test_undo_returns_to_the_edit);
    g_test_add_func("/document/modified", test_modified);
    g_test_add_func("/document/held-keys-merge", test_held_keys_merge);
    g_test_add_func("/document/preview-is-no-edit", test_preview_is_no_edit);
    return g_test_run();
}
