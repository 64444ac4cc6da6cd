/* Bring Forward and Send Back. */
#include "edit/commands/pl-stacking.h"
#include "support/test-editor.h"

static void assert_restack(TestEditor *editor, PlId id, PlStackWay way, const char *notice)
{
    pl_selection_set_one(editor->document, id);

    g_autofree char *said = pl_command_restack(editor->document, way);
    g_assert_cmpstr(said, ==, notice);
}

static void test_same_column_is_free(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlId bricks = test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 20, 7, 4);

    test_editor_add_object(editor, PL_OBJECT_SOLID_COLUMN, 20, 5, 4);
    assert_restack(editor, bricks, PL_STACK_BACK, "The selection covers no other object");
    assert_restack(editor, bricks, PL_STACK_FORWARD, NULL);
    g_assert_cmpint(test_document_metatile(editor->document, 20, 7), ==, PL_METATILE_SHINY_BRICK);
    g_assert_true(pl_document_is_selected(editor->document, bricks));
    assert_restack(editor, bricks, PL_STACK_FORWARD, "No other object covers the selection");
    g_assert_cmpuint(test_editor_count_steps(editor), ==, 3);
}

static void test_slot_is_held_and_given_back(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlId bricks = test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 20, 7, 6);

    test_editor_add_object(editor, PL_OBJECT_SOLID_COLUMN, 22, 5, 4);

    g_autoptr(PlScene) before = pl_scene_ref(pl_document_get_scene(editor->document));
    assert_restack(editor, bricks, PL_STACK_FORWARD, "Drawing in this order takes 2 bytes more");
    g_assert_cmpint(test_document_metatile(editor->document, 22, 7), ==, PL_METATILE_SHINY_BRICK);
    g_assert_cmpuint(
        pl_grid_count_differences(before->grid, pl_document_get_scene(editor->document)->grid), ==,
        1);
    assert_restack(editor, bricks, PL_STACK_BACK, NULL);
    g_assert_true(g_bytes_equal(before->objects->bytes,
                                pl_document_get_scene(editor->document)->objects->bytes));
}

static void test_refusals(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlId coins = test_editor_add_object(editor, PL_OBJECT_COIN_ROW, 20, 7, 6);
    PlId bricks = test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 40, 7, 6);
    PlId enemy = test_editor_add_enemy(editor, PL_ENEMY_GOOMBA, 30, 11);

    test_editor_add_object(editor, PL_OBJECT_SOLID_COLUMN, 22, 5, 4);
    test_editor_add_object(editor, PL_OBJECT_SOLID_COLUMN, 42, 5, 4);
    test_editor_add_object(editor, PL_OBJECT_SOLID_COLUMN, 44, 5, 4);

    assert_restack(editor, coins, PL_STACK_BACK,
                   "The game never draws Column of Solid Blocks over Row of Coins here, in either "
                   "order");
    assert_restack(editor, enemy, PL_STACK_BACK,
                   "Enemies have no order: the game draws them apart from the objects");
    g_assert_cmpuint(test_editor_count_steps(editor), ==, 6);

    /* The row cannot pass one of its two columns alone, but it can pass both. */
    assert_restack(editor, bricks, PL_STACK_FORWARD, "Drawing in this order takes 2 bytes more");
    g_assert_cmpint(test_document_metatile(editor->document, 42, 7), ==, PL_METATILE_SHINY_BRICK);
    g_assert_cmpint(test_document_metatile(editor->document, 44, 7), ==, PL_METATILE_SHINY_BRICK);
}

static gboolean is_written_by(const PlScene *scene, guint column, int row, PlId id)
{
    const PlObject *writer =
        pl_scene_get_writer_object(scene, scene->grid->columns[column].cells[row].writer);

    return writer != NULL && writer->id == id;
}

/* Returns: how many cells changed, each of which @id must have lost */
static guint count_lost_cells(const PlScene *before, const PlScene *after, PlId id)
{
    guint count = 0;

    for (guint column = 0; column < before->grid->n_columns; column++) {
        for (int row = 0; row < PL_ROWS; row++) {
            if (before->grid->columns[column].cells[row].metatile ==
                after->grid->columns[column].cells[row].metatile)
                continue;
            g_assert_true(is_written_by(before, column, row, id));
            count++;
        }
    }
    return count;
}

static void test_nothing_else_changes(PlGame *game)
{
    g_autoptr(TestEditor) editor = test_editor_new_for_game(pl_game_copy(game));
    guint n_cells = 0;

    test_editor_go_to(editor, "1-2");
    test_editor_add_object(editor, PL_OBJECT_SOLID_ROW, 2, 5, 3);
    test_editor_add_object(editor, PL_OBJECT_BRICK_COLUMN, 3, 4, 3);

    g_autoptr(PlScene) before = pl_scene_ref(pl_document_get_scene(editor->document));
    for (guint i = 0; i < before->area->objects->len; i++) {
        PlId id = pl_area_object(before->area, i)->id;

        pl_selection_set_one(editor->document, id);
        g_free(pl_command_restack(editor->document, PL_STACK_BACK));

        guint count = count_lost_cells(before, pl_document_get_scene(editor->document), id);
        if (count > 0)
            pl_document_undo(editor->document);
        n_cells += count;
    }
    g_assert_cmpuint(n_cells, >, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/stacking/same-column-is-free", test_same_column_is_free);
    g_test_add_func("/stacking/slot-is-held-and-given-back", test_slot_is_held_and_given_back);
    g_test_add_func("/stacking/refusals", test_refusals);
    test_add_for_all("/stacking/nothing-else-changes", test_nothing_else_changes);
    return g_test_run();
}
