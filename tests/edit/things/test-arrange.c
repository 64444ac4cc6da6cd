/* Links stay with their pipes when things are moved. */
#include "support/test-editor.h"

static void test_link_follows_its_pipe(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlId first_link = test_editor_add_enemy(editor, PL_ENEMY_LINK, 18, 0);
    PlId second_link = test_editor_add_enemy(editor, PL_ENEMY_LINK, 55, 0);

    test_editor_add_object(editor, PL_OBJECT_ENTERABLE_PIPE, 20, 9, 2);
    test_editor_add_object(editor, PL_OBJECT_ENTERABLE_PIPE, 60, 9, 2);
    test_editor_drag(editor, 20, 9, 25, 9, 0);
    g_assert_cmpint(test_editor_enemy(editor, first_link)->column, ==, 23);
    g_assert_cmpint(test_editor_enemy(editor, second_link)->column, ==, 55);

    /* Five columns ahead of its pipe, the second link would now be read before the first pipe. */
    test_editor_drag(editor, 60, 9, 40, 9, 0);
    g_assert_cmpint(test_editor_enemy(editor, second_link)->column, ==, 40);
    g_assert_cmpint(test_editor_enemy(editor, first_link)->column, <=, 25);
}

static void test_pipes_that_pass_keep_their_links(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlId early_link = test_editor_add_enemy(editor, PL_ENEMY_LINK, 1, 0);
    PlId late_link = test_editor_add_enemy(editor, PL_ENEMY_LINK, 100, 0);

    test_editor_add_object(editor, PL_OBJECT_ENTERABLE_PIPE, 60, 9, 2);
    test_editor_add_object(editor, PL_OBJECT_ENTERABLE_PIPE, 100, 9, 2);
    test_editor_drag(editor, 100, 9, 20, 9, 0);
    g_assert_cmpint(test_editor_enemy(editor, late_link)->column, ==, 20);
    g_assert_cmpint(test_editor_enemy(editor, early_link)->column, ==, 60);
}

static void test_shared_link_stays(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlId link = test_editor_add_enemy(editor, PL_ENEMY_LINK, 5, 0);

    test_editor_add_object(editor, PL_OBJECT_ENTERABLE_PIPE, 20, 9, 2);
    test_editor_add_object(editor, PL_OBJECT_ENTERABLE_PIPE, 30, 9, 2);
    test_editor_drag(editor, 30, 9, 50, 9, 0);
    g_assert_cmpint(test_editor_enemy(editor, link)->column, ==, 5);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pipe-links/link-follows-its-pipe", test_link_follows_its_pipe);
    g_test_add_func("/pipe-links/pipes-that-pass", test_pipes_that_pass_keep_their_links);
    g_test_add_func("/pipe-links/shared-link-stays", test_shared_link_stays);
    return g_test_run();
}
