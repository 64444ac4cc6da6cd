#include "edit/commands/pl-columns.h"
#include "game/model/pl-worlds.h"
#include "support/test-editor.h"

/* Returns: whether there was a notice */
static gboolean shift(TestEditor *editor, int column, int count)
{
    g_autofree char *notice = NULL;
    g_autoptr(GError) error = NULL;

    pl_columns_shift(editor->document, column, count, &notice, &error);
    g_assert_no_error(error);
    return notice != NULL;
}

static void test_insert(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlId before = test_editor_add_object(editor, PL_OBJECT_COIN_ROW, 17, 3, 3);
    PlId across = test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 18, 7, 5);
    PlId after = test_editor_add_object(editor, PL_OBJECT_PIPE, 20, 9, 2);
    PlId group = test_editor_add_enemy(editor, PL_ENEMY_TWO_GOOMBAS, 21, 11); /* shown at 18 */
    PlId enemy = test_editor_add_enemy(editor, PL_ENEMY_GOOMBA, 25, 11);

    shift(editor, 20, 2);
    test_assert_object(test_editor_object(editor, before), PL_OBJECT_COIN_ROW, 17, 3, 3);
    test_assert_object(test_editor_object(editor, across), PL_OBJECT_BRICK_ROW, 18, 7, 7);
    test_assert_object(test_editor_object(editor, after), PL_OBJECT_PIPE, 22, 9, 2);
    g_assert_cmpint(test_editor_enemy(editor, group)->column, ==, 21);
    g_assert_cmpint(test_editor_enemy(editor, enemy)->column, ==, 27);
}

static void test_delete(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlId into = test_editor_add_object(editor, PL_OBJECT_COIN_ROW, 14, 3, 4);
    PlId within = test_editor_add_object(editor, PL_OBJECT_PIPE, 20, 9, 2);
    PlId out_of = test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 30, 7, 5);
    PlId overruled = test_editor_add_object(editor, PL_OBJECT_FLOOR_CHANGE, 18, 0, 1);
    PlId no_floor = test_editor_add_object(editor, PL_OBJECT_FLOOR_CHANGE, 25, 0, 1);
    PlId link = test_editor_add_enemy(editor, PL_ENEMY_LINK, 22, 0);

    test_editor_add_object(editor, PL_OBJECT_ENTERABLE_PIPE, 50, 9, 2);
    shift(editor, 16, -16);
    test_assert_object(test_editor_object(editor, into), PL_OBJECT_COIN_ROW, 14, 3, 2);
    test_assert_object(test_editor_object(editor, out_of), PL_OBJECT_BRICK_ROW, 16, 7, 3);
    g_assert_null(test_editor_object(editor, within));
    g_assert_null(test_editor_object(editor, overruled));
    g_assert_nonnull(test_editor_object(editor, no_floor));
    g_assert_cmpint(test_document_metatile(editor->document, 15, 12), ==, PL_METATILE_DIRT);
    g_assert_cmpint(test_document_metatile(editor->document, 16, 12), ==, PL_METATILE_AIR);
    g_assert_cmpint(test_editor_enemy(editor, link)->column, ==, 16);

    /* With the last pipe that it serves, the link goes too. */
    shift(editor, 16, -32);
    g_assert_null(test_editor_enemy(editor, link));
}

static int sum_entry_pages(TestEditor *editor)
{
    const PlGame *game = pl_document_get_game(editor->document);
    int sum = 0;

    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *area = pl_game_get_area_at(game, i);
        for (guint j = 0; j < area->enemies->len; j++) {
            const PlLink *link = &pl_area_enemy(area, j)->link;
            if (link->target == pl_document_get_place(editor->document)->area)
                sum += link->page;
        }
    }
    return sum;
}

static guint get_halfway(TestEditor *editor)
{
    return pl_game_get_halfway(pl_document_get_game(editor->document), 0, 0);
}

static void test_entries_follow_pages(void)
{
    g_autoptr(TestEditor) editor = test_editor_new_for_game(test_demo_game());
    int entries = sum_entry_pages(editor);
    guint halfway = get_halfway(editor);

    g_assert_false(shift(editor, 16, 16));
    g_assert_cmpint(sum_entry_pages(editor), ==, entries + 2); /* from the vault and the clouds */
    g_assert_cmpuint(get_halfway(editor), ==, halfway + 1);
    g_assert_false(shift(editor, 16, -16));
    g_assert_cmpint(sum_entry_pages(editor), ==, entries);
    g_assert_cmpuint(get_halfway(editor), ==, halfway);

    g_assert_true(shift(editor, 20, 1));
    g_assert_cmpint(sum_entry_pages(editor), ==, entries);
}

static void test_loops_follow_pages(void)
{
    g_autoptr(TestEditor) editor = test_editor_new_for_game(test_demo_game());

    test_editor_go_to(editor, "1-4");
    PlLoop old = *pl_area_loop(pl_document_get_area(editor->document), 0);
    shift(editor, 16, 16);
    const PlLoop *loop = pl_area_loop(pl_document_get_area(editor->document), 0);
    g_assert_cmpint(loop->page, ==, old.page + 1);
    g_assert_cmpint(loop->restart_page, ==, old.restart_page + 1);
}

static void test_out_of_range_changes_nothing(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    g_autoptr(GError) error = NULL;
    g_autofree char *notice = NULL;
    PlId id = test_editor_add_object(editor, PL_OBJECT_PIPE, PL_MAX_COLUMNS - 1, 9, 2);

    g_assert_false(pl_columns_shift(editor->document, 20, 1, &notice, &error));
    g_assert_error(error, PL_COLUMNS_ERROR, PL_COLUMNS_ERROR_OUT_OF_RANGE);
    g_assert_cmpint(test_editor_object(editor, id)->column, ==, PL_MAX_COLUMNS - 1);
    g_assert_cmpuint(test_editor_count_steps(editor), ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/columns/insert", test_insert);
    g_test_add_func("/columns/delete", test_delete);
    g_test_add_func("/columns/entries-follow-pages", test_entries_follow_pages);
    g_test_add_func("/columns/loops-follow-pages", test_loops_follow_pages);
    g_test_add_func("/columns/out-of-range", test_out_of_range_changes_nothing);
    return g_test_run();
}
