/* New things stand on the ground. */
#include "edit/commands/pl-floors.h"
#include "edit/commands/pl-placing.h"
#include "support/test-editor.h"

#define NO_FLOOR 0
#define RAISED_FLOOR_UNDER_CEILING 7 /* rows 0 to 2, and 8 to 12 */

/* Plain floor, but for a pit in columns 30 to 33 and a raised floor in 50 to 79. */
static TestEditor *make_editor(void)
{
    TestEditor *editor = test_editor_new();
    PlArea *area = pl_document_begin_area_edit(editor->document, "Floors");

    pl_floor_lay(area, 30, 33, NO_FLOOR);
    pl_floor_lay(area, 50, 79, RAISED_FLOOR_UNDER_CEILING);
    area->header.style = PL_STYLE_CANNONS;
    pl_document_commit(editor->document);
    return editor;
}

static void test_objects(void)
{
    static const struct {
        PlObjectKind kind;
        int column, row;
        int seated_column, seated_row, length;
    } cases[] = {
        { PL_OBJECT_PIPE, 20, 7, 20, 7, 4 },
        { PL_OBJECT_PIPE, 20, 0, 20, 3, 8 },  /* it can be no taller */
        { PL_OBJECT_PIPE, 20, 10, 20, 9, 2 }, /* nor shorter */
        { PL_OBJECT_PIPE, 20, 12, 20, 9, 2 },
        { PL_OBJECT_PIPE, 31, 9, 31, 9, 4 }, /* it rises from the pit */
        { PL_OBJECT_ENTERABLE_PIPE, 60, 10, 60, 6, 2 },
        { PL_OBJECT_PIPE, 60, 1, 60, 3, 5 }, /* out of the ceiling */
        { PL_OBJECT_PIPE, 49, 5, 49, 5, 3 }, /* on the step that its right half meets */
        { PL_OBJECT_EXIT_PIPE, 60, 4, 60, 6, 1 },
        { PL_OBJECT_LEDGE, 20, 9, 20, 9, 2 },
        { PL_OBJECT_SPRING, 20, 2, 20, 9, 1 },
        { PL_OBJECT_SPRING, 31, 6, 31, 6, 1 },
        { PL_OBJECT_CASTLE, 20, 10, 20, 6, 1 },
        { PL_OBJECT_CASTLE, 20, 1, 20, 0, 1 },
        { PL_OBJECT_CASTLE, 27, 8, 25, 6, 1 },
        { PL_OBJECT_FLAGPOLE, 33, 5, 34, 0, 1 },
        { PL_OBJECT_FLAGPOLE, 52, 5, 49, 0, 1 },
        { PL_OBJECT_FLAGPOLE, 65, 5, 65, 0, 1 }, /* no usual floor is near */
        { PL_OBJECT_BRICK_ROW, 20, 4, 20, 4, 3 },
    };
    g_autoptr(TestEditor) editor = make_editor();

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        PlThing brush = pl_thing_for_object(cases[i].kind);
        PlThing thing = pl_placing_make(editor->document, &brush, cases[i].column, cases[i].row);

        g_test_message("Case %u", i);
        test_assert_object(&thing.object, cases[i].kind, cases[i].seated_column,
                           cases[i].seated_row, cases[i].length);
    }
}

static void test_every_way_of_placing(void)
{
    g_autoptr(TestEditor) editor = make_editor();
    PlThing bowser = pl_thing_for_kind(PL_SORT_ENEMY, PL_ENEMY_BOWSER);

    pl_placing_add(editor->document, &bowser, 20, 2);
    g_assert_cmpint(pl_selection_get_single(editor->document).enemy.row, ==, 11);

    pl_workspace_set_brush(editor->workspace, &bowser);
    test_editor_click(editor, 60, 12, 0);
    g_assert_cmpint(pl_selection_get_single(editor->document).enemy.row, ==, 8);

    pl_cursor_move_to(&editor->cursor, 70, 4);
    pl_cursor_activate(&editor->cursor, FALSE);
    g_assert_cmpint(pl_selection_get_cells(editor->document).column, ==, 70);
    g_assert_cmpint(pl_selection_get_cells(editor->document).row, ==, 6);
}

static void test_drag_stays_seated(void)
{
    g_autoptr(TestEditor) editor = make_editor();
    PlThing castle = pl_thing_for_object(PL_OBJECT_CASTLE);

    pl_workspace_set_brush(editor->workspace, &castle);
    test_editor_drag(editor, 20, 9, 22, 4, 0);
    castle = pl_selection_get_single(editor->document);
    test_assert_object(&castle.object, PL_OBJECT_CASTLE, 22, 6, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/seat/objects", test_objects);
    g_test_add_func("/seat/every-way-of-placing", test_every_way_of_placing);
    g_test_add_func("/seat/drag-stays-seated", test_drag_stays_seated);
    return g_test_run();
}
