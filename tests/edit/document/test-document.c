#include "edit/commands/pl-columns.h"
#include "edit/commands/pl-properties.h"
#include "edit/commands/pl-route-commands.h"
#include "edit/commands/pl-world-commands.h"
#include "game/model/pl-mazes.h"
#include "support/test-editor.h"
#include "support/test-level.h"

#define NO_SPOT (-1)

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
    g_assert_cmpint(test_document_metatile(editor->document, 21, 7), ==, PL_METATILE_SHINY_BRICK);

    pl_document_redo(editor->document);
    g_assert_null(test_editor_object(editor, id));
    g_assert_null(pl_document_get_redo_label(editor->document));
}

static void note_change(PlDocument *document, int *column)
{
    const PlRect *change = pl_document_get_change(document);

    *column = change->width > 0 ? change->column : NO_SPOT;
}

/* Returns: the column in which the step says that it can be seen */
static int travel(TestEditor *editor, void (*take_step)(PlDocument *document))
{
    int column = G_MININT;
    gulong handler =
        g_signal_connect(editor->document, "history-changed", G_CALLBACK(note_change), &column);

    take_step(editor->document);
    g_signal_handler_disconnect(editor->document, handler);
    g_assert_null(pl_document_get_change(editor->document));
    return column;
}

#define assert_seen_at(editor, undone, redone)                         \
    G_STMT_START                                                       \
    {                                                                  \
        g_assert_cmpint(travel(editor, pl_document_undo), ==, undone); \
        g_assert_cmpint(travel(editor, pl_document_redo), ==, redone); \
    }                                                                  \
    G_STMT_END

static void test_undo_tells_where(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlDocument *document = editor->document;
    PlId near = test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 5, 7, 3);
    g_autofree char *notice = NULL;

    pl_document_set_selection(document, &near, 1);

    PlId far = test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 100, 7, 3);
    assert_seen_at(editor, 100, 100);
    test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 100, 7, 3); /* its twin */
    assert_seen_at(editor, 100, 100);

    pl_document_set_selection(document, &far, 1);
    pl_command_nudge(document, -40, 0);
    assert_seen_at(editor, 100, 60);
    pl_command_delete(document);
    assert_seen_at(editor, 60, 60);
    pl_halfway_set(document, 2);
    g_assert_true(pl_columns_shift(document, 90, PL_PAGE_COLUMNS, &notice, NULL));
    assert_seen_at(editor, 100, 116);

    pl_halfway_set(document, 5);
    assert_seen_at(editor, 34, 82);

    test_editor_add_object(editor, PL_OBJECT_WARP_ZONE, 140, 0, 1);
    test_editor_add_object(editor, PL_OBJECT_ENTERABLE_PIPE, 146, 8, 3);
    pl_exit_set_warp(document, 0, 7);
    g_assert_cmpstr(pl_document_get_undo_label(document), ==, "Change Warp");
    assert_seen_at(editor, 146, 146);

    pl_document_set_selection(document, &near, 1);
    pl_document_begin_area_edit(document, "Header")->header.floor ^= 1;
    pl_document_commit(document);
    assert_seen_at(editor, NO_SPOT, NO_SPOT);
}

static void test_undo_tells_of_checks(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    const int gate = 9 * PL_PAGE_COLUMNS - PL_LOOP_LEAD_COLUMNS;

    pl_maze_check_add(editor->workspace, gate, 5);
    assert_seen_at(editor, gate, gate);

    PlId id = pl_area_loop(pl_document_get_area(editor->document), 0)->id;
    pl_maze_check_set(editor->workspace, id, 10, 5);
    assert_seen_at(editor, gate, gate + PL_PAGE_COLUMNS);
    pl_maze_check_remove(editor->document, id);
    assert_seen_at(editor, gate + PL_PAGE_COLUMNS, gate + PL_PAGE_COLUMNS);
}

static void test_undo_shows_the_changed_area(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlDocument *document = editor->document;
    PlId other = test_game_place(pl_document_get_game(document), "1-2").area;

    test_add_object(pl_game_edit_area(pl_document_begin_edit(document, "Fix"), other),
                    PL_OBJECT_BRICK_ROW, 70, 3, 1);
    pl_document_commit(document);
    g_assert_cmpint(travel(editor, pl_document_undo), ==, 70);
    g_assert_cmpuint(pl_document_get_place(document)->area, ==, other);

    g_assert_true(pl_command_new_area(document, PL_AREA_WATER, NULL));

    PlId added = pl_document_get_place(document)->area;
    g_assert_cmpint(travel(editor, pl_document_undo), ==, NO_SPOT);
    g_assert_cmpuint(pl_document_get_place(document)->area, ==, other);
    g_assert_cmpint(travel(editor, pl_document_redo), ==, NO_SPOT);
    g_assert_cmpuint(pl_document_get_place(document)->area, ==, added);
}

/* Neither changes anything that the canvas shows. */
static void test_undo_stays_for_the_whole_game(PlGame *game)
{
    g_autoptr(TestEditor) editor = test_editor_new_for_game(pl_game_copy(game));
    PlDocument *document = editor->document;

    test_editor_go_to(editor, "1-2");

    PlId shown = pl_document_get_place(document)->area;
    g_assert_true(pl_command_expand(document, NULL));
    assert_seen_at(editor, NO_SPOT, NO_SPOT);
    g_assert_cmpuint(pl_document_get_place(document)->area, ==, shown);
    pl_command_set_coin_quota(document, 0, 77);
    assert_seen_at(editor, NO_SPOT, NO_SPOT);
    g_assert_cmpuint(pl_document_get_place(document)->area, ==, shown);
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
    g_assert_cmpint(test_document_metatile(editor->document, 20, 7), ==, PL_METATILE_CORAL);
    pl_document_set_preview(editor->document, &(PlPreview){ .has_cloud = TRUE, .cloud = TRUE });
    g_assert_cmpint(test_document_metatile(editor->document, 20, 7), ==, PL_METATILE_CLOUD);
    g_assert_false(pl_document_is_modified(editor->document));
    g_assert_cmpint(pl_document_get_area(editor->document)->type, ==, PL_AREA_OVERWORLD);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/document/signals", test_signals);
    g_test_add_func("/document/undo-returns-to-the-edit", test_undo_returns_to_the_edit);
    g_test_add_func("/document/undo-tells-where", test_undo_tells_where);
    g_test_add_func("/document/undo-tells-of-checks", test_undo_tells_of_checks);
    g_test_add_func("/document/undo-shows-the-changed-area", test_undo_shows_the_changed_area);
    test_add_for_games("/document/undo-stays-for-the-whole-game",
                       test_undo_stays_for_the_whole_game);
    g_test_add_func("/document/modified", test_modified);
    g_test_add_func("/document/held-keys-merge", test_held_keys_merge);
    g_test_add_func("/document/preview-is-no-edit", test_preview_is_no_edit);
    return g_test_run();
}
