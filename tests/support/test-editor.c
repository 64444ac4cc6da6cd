#include "support/test-editor.h"

#include "support/test-level.h"

TestEditor *test_editor_new_for_game(PlGame *game)
{
    TestEditor *editor = g_new0(TestEditor, 1);

    editor->document = pl_document_new(game);
    editor->workspace = pl_workspace_new(editor->document);
    editor->toolbox = pl_toolbox_new(editor->workspace);
    editor->cursor = (PlCursor){ editor->workspace, editor->toolbox };
    return editor;
}

TestEditor *test_editor_new(void)
{
    PlGame *game = test_demo_game();
    g_autoptr(GArray) places = pl_game_list_places(game);
    g_autoptr(PlArea) empty = pl_area_new(PL_AREA_OVERWORLD);

    pl_game_replace_area(game, g_array_index(places, PlPlace, 0).area, empty);
    return test_editor_new_for_game(game);
}

void test_editor_free(TestEditor *editor)
{
    pl_toolbox_free(editor->toolbox);
    g_assert_finalize_object(editor->workspace);
    g_assert_finalize_object(editor->document);
    g_free(editor);
}

void test_editor_go_to(TestEditor *editor, const char *name)
{
    PlPlace place = test_game_place(pl_document_get_game(editor->document), name);

    g_assert_true(pl_document_set_place(editor->document, &place, NULL));
}

PlId test_editor_add_object(TestEditor *editor, PlObjectKind kind, int column, int row, int length)
{
    PlArea *area = pl_document_begin_area_edit(editor->document, "Add");
    PlId id = test_add_object(area, kind, column, row, length);

    pl_document_commit(editor->document);
    return id;
}

PlId test_editor_add_enemy(TestEditor *editor, PlEnemyKind kind, int column, int row)
{
    PlId id =
        test_add_enemy(pl_document_begin_area_edit(editor->document, "Add"), kind, column, row);

    pl_document_commit(editor->document);
    return id;
}

const PlObject *test_editor_object(TestEditor *editor, PlId id)
{
    return pl_area_find_object(pl_document_get_area(editor->document), id);
}

const PlEnemy *test_editor_enemy(TestEditor *editor, PlId id)
{
    return pl_area_find_enemy(pl_document_get_area(editor->document), id);
}

PlMetatileKind test_document_metatile(PlDocument *document, int column, int row)
{
    return pl_catalogue_identify_metatile(
        pl_game_get_catalogue(pl_document_get_game(document)),
        pl_document_get_scene(document)->grid->columns[column].cells[row].metatile);
}

guint test_document_count(PlDocument *document, PlMetatileKind kind, const PlRect *cells)
{
    guint count = 0;

    g_assert_cmpint(cells->column + cells->width, <=,
                    pl_document_get_scene(document)->grid->n_columns);
    for (int column = cells->column; column < cells->column + cells->width; column++)
        for (int row = cells->row; row < cells->row + cells->height; row++)
            count += test_document_metatile(document, column, row) == kind;
    return count;
}

void test_editor_drag(TestEditor *editor, int column, int row, int to_column, int to_row,
                      PlPointerFlags flags)
{
    PlPointer pointer = pl_pointer_at_cell(column, row);

    pointer.flags = flags;
    pl_toolbox_hover(editor->toolbox, &pointer);
    pl_toolbox_press(editor->toolbox, &pointer, 1);
    while (column != to_column || row != to_row) {
        column += CLAMP(to_column - column, -1, 1);
        row += CLAMP(to_row - row, -1, 1);
        pointer = pl_pointer_at_cell(column, row);
        pl_toolbox_drag(editor->toolbox, &pointer);
    }
    pl_toolbox_release(editor->toolbox);
}

void test_editor_click(TestEditor *editor, int column, int row, PlPointerFlags flags)
{
    test_editor_drag(editor, column, row, column, row, flags);
}

guint test_editor_count_steps(TestEditor *editor)
{
    guint count = 0;

    for (; pl_document_get_undo_label(editor->document) != NULL; count++)
        pl_document_undo(editor->document);
    for (guint i = 0; i < count; i++)
        pl_document_redo(editor->document);
    return count;
}

void test_select_kind(PlDocument *document, PlObjectKind kind)
{
    const PlArea *area = pl_document_get_area(document);
    guint index = 0;

    while (pl_area_object(area, index)->kind != kind)
        index++;
    pl_document_set_selection(document, &pl_area_object(area, index)->id, 1);
}
