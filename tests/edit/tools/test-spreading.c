/* A drag with an object brush fills the shape that is dragged. */
#include "edit/commands/pl-properties.h"
#include "edit/commands/pl-selection.h"
#include "edit/things/pl-brushes.h"
#include "edit/things/pl-cells.h"
#include "edit/things/pl-spread.h"
#include "game/build/pl-likeness.h"
#include "support/test-editor.h"

#define SQUARE PL_METATILE_SQUARE_BLOCK

static void drag(TestEditor *editor, PlObjectKind kind, PlDrag way)
{
    PlThing brush = pl_thing_for_object(kind);
    PlPointer from = pl_pointer_at_cell(way.column, way.row);
    PlPointer to = pl_pointer_at_cell(way.to_column, way.to_row);

    pl_workspace_set_brush(editor->workspace, &brush);
    pl_toolbox_press(editor->toolbox, &from, 1);
    pl_toolbox_drag(editor->toolbox, &to);
    pl_toolbox_release(editor->toolbox);
}

static guint count(TestEditor *editor, PlMetatileKind kind, PlRect rect)
{
    return test_document_count(editor->document, kind, &rect);
}

static guint count_marks(TestEditor *editor, PlMarkReason reason)
{
    const GArray *marks = pl_workspace_get_marks(editor->workspace);
    guint n_marks = 0;

    for (guint i = 0; marks != NULL && i < marks->len; i++)
        n_marks += g_array_index(marks, PlMark, i).reason == reason;
    return n_marks;
}

static void test_shapes(void)
{
    static const struct {
        PlObjectKind kind;
        PlDrag drag;
        PlMetatileKind metatile;
        PlRect cells;
    } cases[] = {
        { PL_OBJECT_BRICK_ROW, { 20, 3, 39, 8 }, PL_METATILE_SHINY_BRICK, { 20, 3, 20, 6 } },
        { PL_OBJECT_SOLID_COLUMN, { 60, 7, 20, 6 }, SQUARE, { 20, 6, 41, 2 } },
        { PL_OBJECT_COIN_ROW, { 20, 8, 20, 6 }, PL_METATILE_COIN, { 20, 6, 1, 3 } },
        { PL_OBJECT_QUESTION_ROW_LOW,
          { 20, 7, 49, 7 },
          PL_METATILE_QUESTION_BLOCK,
          { 20, 7, 30, 1 } },
        { PL_OBJECT_QUESTION_ROW_LOW,
          { 20, 5, 24, 5 },
          PL_METATILE_QUESTION_BLOCK,
          { 20, 5, 5, 1 } },
        { PL_OBJECT_BRICK_STAR, { 23, 6, 20, 5 }, PL_METATILE_SHINY_ITEM_BRICK, { 20, 5, 4, 2 } },
        { PL_OBJECT_HOLE, { 59, 11, 20, 12 }, PL_METATILE_AIR, { 20, 11, 40, 2 } },
        { PL_OBJECT_POOL, { 20, 10, 54, 10 }, PL_METATILE_WATER, { 20, 11, 35, 2 } },
        { PL_OBJECT_BRIDGE_HIGH, { 20, 10, 59, 10 }, PL_METATILE_BRIDGE, { 20, 10, 40, 1 } },
        { PL_OBJECT_LEDGE, { 20, 6, 44, 6 }, PL_METATILE_TREE_LEDGE, { 20, 6, 25, 1 } },
        { PL_OBJECT_PIPE, { 20, 10, 20, 6 }, PL_METATILE_PIPE, { 20, 6, 2, 5 } },
        { PL_OBJECT_PIPE, { 20, 1, 23, 10 }, PL_METATILE_PIPE, { 20, 1, 4, 10 } },
        { PL_OBJECT_SPRING, { 20, 9, 22, 9 }, PL_METATILE_SPRING, { 20, 9, 3, 2 } },
    };

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TestEditor) editor = test_editor_new();
        PlRect cells = cases[i].cells;
        PlRect around = { 0, cases[i].metatile == PL_METATILE_AIR ? cells.row : 0, 100, PL_ROWS };

        g_test_message("Case %u", i);
        around.height -= around.row;
        drag(editor, cases[i].kind, cases[i].drag);
        g_assert_cmpuint(count(editor, cases[i].metatile, cells), ==, cells.width * cells.height);
        g_assert_cmpuint(count(editor, cases[i].metatile, around), ==, cells.width * cells.height);
        g_assert_cmpuint(pl_selection_count(editor->document), >, 0);
        g_assert_cmpuint(test_editor_count_steps(editor), ==, 1);
    }
}

static void test_stairs(void)
{
    static const struct {
        PlDrag drag;
        const char *heights;
        gboolean is_one_object;
    } cases[] = {
        { { 20, 10, 23, 7 }, "1234", TRUE },     { { 23, 7, 20, 10 }, "1234", TRUE },
        { { 20, 4, 28, 4 }, "123456788", TRUE }, { { 20, 7, 23, 10 }, "4321" },
        { { 23, 12, 20, 7 }, "4321" },           { { 20, 10, 31, 5 }, "112233445566" },
    };

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TestEditor) editor = test_editor_new();
        g_autoptr(GString) heights = g_string_new(NULL);
        guint height;

        drag(editor, PL_OBJECT_STAIRS, cases[i].drag);
        for (int column = 20; (height = count(editor, SQUARE, (PlRect){ column, 0, 1, PL_ROWS }));
             column++) {
            g_assert_cmpuint(count(editor, SQUARE, (PlRect){ column, 11 - height, 1, height }), ==,
                             height);
            g_string_append_printf(heights, "%u", height);
        }
        g_assert_cmpstr(heights->str, ==, cases[i].heights);
        if (cases[i].is_one_object)
            g_assert_cmpint(pl_selection_get_single(editor->document).object.kind, ==,
                            PL_OBJECT_STAIRS);
    }
}

static void test_stairs_of_other_blocks_are_marked(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();

    test_editor_go_to(editor, "1-4");
    pl_command_clear_area(editor->document);
    drag(editor, PL_OBJECT_STAIRS, (PlDrag){ 20, 5, 22, 7 });
    g_assert_cmpuint(count_marks(editor, PL_MARK_STAND_IN), ==, 6);
}

static void test_tall_pipe_has_one_mouth(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();

    drag(editor, PL_OBJECT_ENTERABLE_PIPE, (PlDrag){ 20, 10, 20, 0 });

    const PlCell *cells = pl_document_get_scene(editor->document)->grid->columns[20].cells;
    g_assert_cmpint(test_document_metatile(editor->document, 20, 0), ==,
                    PL_METATILE_ENTERABLE_PIPE);
    for (int row = 2; row <= 10; row++)
        g_assert_cmphex(cells[row].metatile, ==, cells[1].metatile);
    g_assert_null(pl_workspace_get_marks(editor->workspace));
}

static void test_what_cannot_be_had_is_marked(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlId later = test_editor_add_object(editor, PL_OBJECT_COIN_ROW, 26, 2, 1);

    drag(editor, PL_OBJECT_BRICK_STAR, (PlDrag){ 20, 2, 21, 6 });
    g_assert_cmpuint(count(editor, PL_METATILE_SHINY_ITEM_BRICK, (PlRect){ 20, 2, 2, 5 }), ==, 6);
    g_assert_cmpuint(count_marks(editor, PL_MARK_NO_SLOT), ==, 4);
    g_assert_false(pl_scene_is_missing(pl_document_get_scene(editor->document), later));

    drag(editor, PL_OBJECT_BRIDGE_LOW, (PlDrag){ 40, 2, 44, 2 });
    g_assert_cmpuint(count_marks(editor, PL_MARK_NO_SUCH_SHAPE), ==, 5);

    drag(editor, PL_OBJECT_BRICK_STAR, (PlDrag){ 50, 2, 189, 2 });
    g_assert_cmpuint(pl_document_get_scene(editor->document)->objects->excess, ==, 0);
    g_assert_cmpuint(count_marks(editor, PL_MARK_AREA_FULL), ==,
                     140 - count(editor, PL_METATILE_SHINY_ITEM_BRICK, (PlRect){ 50, 2, 140, 1 }));
}

static void test_flagpole_follows(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();

    drag(editor, PL_OBJECT_FLAGPOLE, (PlDrag){ 20, 5, 30, 7 });
    g_assert_cmpuint(pl_document_get_area(editor->document)->objects->len, ==, 1);
    g_assert_cmpint(pl_selection_get_single(editor->document).object.column, ==, 30);
}

static void test_by_keyboard(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlThing brush = pl_thing_for_object(PL_OBJECT_COIN_ROW);

    pl_workspace_set_brush(editor->workspace, &brush);
    pl_cursor_move_to(&editor->cursor, 20, 5);
    pl_cursor_stretch(&editor->cursor, 0, 1);
    pl_cursor_stretch(&editor->cursor, -1, 0);
    pl_cursor_finish(&editor->cursor);
    g_assert_cmpuint(count(editor, PL_METATILE_COIN, (PlRect){ 19, 5, 2, 2 }), ==, 4);
    g_assert_cmpuint(test_editor_count_steps(editor), ==, 1);
}

/* Whatever the kind and the way, even out of the area, the objects are valid and none is lost. */
static void test_every_brush(PlGame *game)
{
    static const PlDrag ways[] = { { 20, 9, 40, 2 }, { 5, 12, -4, 20 }, { 30, 0, 30, 12 } };
    g_autoptr(TestEditor) editor = test_editor_new_for_game(pl_game_copy(game));
    g_autoptr(GArray) brushes = pl_brushes_list_all(game, PL_SORT_OBJECT);

    for (guint i = 0; i < brushes->len * G_N_ELEMENTS(ways); i++) {
        const PlObject *brush = &g_array_index(brushes, PlThing, i / G_N_ELEMENTS(ways)).object;

        if (!pl_spread_is_possible(brush) || !pl_game_is_able(game, pl_object_get_needs(brush)) ||
            !pl_tables_can_run(pl_game_get_tables(game), brush->kind, 0))
            continue;
        pl_command_clear_area(editor->document);
        drag(editor, brush->kind, ways[i % G_N_ELEMENTS(ways)]);

        const PlScene *scene = pl_document_get_scene(editor->document);
        g_assert_true(scene->area->objects->len > 0 ||
                      pl_workspace_get_marks(editor->workspace) != NULL);
        for (guint j = 0; j < scene->area->objects->len; j++) {
            g_assert_true(pl_object_is_valid(pl_area_object(scene->area, j)));
            g_assert_false(pl_scene_is_missing(scene, pl_area_object(scene->area, j)->id));
        }
    }
}

static void test_seen_after_a_restart(void)
{
    static const PlObjectKind kinds[] = { PL_OBJECT_BRICK_ROW, PL_OBJECT_COIN_ROW, PL_OBJECT_HOLE,
                                          PL_OBJECT_BRIDGE_HIGH };
    const PlEntry entry = { 0, 7 };
    const int start = (int)entry.page * PL_PAGE_COLUMNS;

    for (guint i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_autoptr(TestEditor) editor = test_editor_new();
        PlDocument *document = editor->document;

        test_editor_add_object(editor, PL_OBJECT_USED_BLOCK, start + 10, 3, 1);
        pl_halfway_set(document, entry.page);
        drag(editor, kinds[i], (PlDrag){ start - 3, 7, start + 1, 7 });

        const PlScene *scene = pl_document_get_scene(document);
        g_autoptr(PlGrid) late = pl_entry_build(pl_document_get_game(document), scene, &entry);

        g_assert_cmpstr(pl_document_get_undo_label(document), ==, "Place");
        for (int row = 0; row < PL_ROWS; row++)
            g_assert_cmphex(late->columns[start].cells[row].metatile, ==,
                            scene->grid->columns[start].cells[row].metatile);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/spreading/shapes", test_shapes);
    g_test_add_func("/spreading/stairs", test_stairs);
    g_test_add_func("/spreading/stairs-of-other-blocks-are-marked",
                    test_stairs_of_other_blocks_are_marked);
    g_test_add_func("/spreading/tall-pipe-has-one-mouth", test_tall_pipe_has_one_mouth);
    g_test_add_func("/spreading/what-cannot-be-had-is-marked", test_what_cannot_be_had_is_marked);
    g_test_add_func("/spreading/flagpole-follows", test_flagpole_follows);
    g_test_add_func("/spreading/by-keyboard", test_by_keyboard);
    test_add_for_all("/spreading/every-brush", test_every_brush);
    g_test_add_func("/spreading/seen-after-a-restart", test_seen_after_a_restart);
    return g_test_run();
}
