/* test-editor.h: a document with its tools, and no window. */
#pragma once

#include "edit/commands/pl-commands.h"
#include "edit/tools/pl-cursor.h"
#include "support/test-game.h"

typedef struct {
    PlDocument *document;
    PlWorkspace *workspace;
    PlToolbox *toolbox;
    PlCursor cursor;
} TestEditor;

/** Returns: (transfer full): an editor on @game, which it owns */
TestEditor *test_editor_new_for_game(PlGame *game);

/** Returns: (transfer full): an editor on the demo cartridge, whose first area is cleared */
TestEditor *test_editor_new(void);

/** Asserts that nothing else holds on to the document. */
void test_editor_free(TestEditor *editor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestEditor, test_editor_free)

/** Shows the area that the command line would call @name. */
void test_editor_go_to(TestEditor *editor, const char *name);

/* Each adds a thing as one undo step, and returns its id. */
PlId test_editor_add_object(TestEditor *editor, PlObjectKind kind, int column, int row, int length);
PlId test_editor_add_enemy(TestEditor *editor, PlEnemyKind kind, int column, int row);

/* Each returns the thing with this id in the shown area, or NULL. */
const PlObject *test_editor_object(TestEditor *editor, PlId id);
const PlEnemy *test_editor_enemy(TestEditor *editor, PlId id);

/** Returns: what a cell of the shown area's picture holds */
PlMetatileKind test_document_metatile(PlDocument *document, int column, int row);

/** Returns: how many of @cells hold @kind */
guint test_document_count(PlDocument *document, PlMetatileKind kind, const PlRect *cells);

void test_editor_click(TestEditor *editor, int column, int row, PlPointerFlags flags);

/** Presses in one cell, passes through those between, and lets go in another. */
void test_editor_drag(TestEditor *editor, int column, int row, int to_column, int to_row,
                      PlPointerFlags flags);

/** Returns: how many steps can be undone */
guint test_editor_count_steps(TestEditor *editor);

#define test_assert_object(object_, kind_, column_, row_, length_) \
    G_STMT_START                                                   \
    {                                                              \
        const PlObject *found = (object_);                         \
        g_assert_nonnull(found);                                   \
        g_assert_cmpint(found->kind, ==, kind_);                   \
        g_assert_cmpint(found->column, ==, column_);               \
        g_assert_cmpint(found->row, ==, row_);                     \
        g_assert_cmpint(found->length, ==, length_);               \
    }                                                              \
    G_STMT_END

/** Selects the first object of @kind in the shown area, which must have one. */
void test_select_kind(PlDocument *document, PlObjectKind kind);
