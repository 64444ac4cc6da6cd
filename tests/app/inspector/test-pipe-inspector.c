/* The inspector offers what a pipe or a maze can have for itself, and says when that needs Expand.
 */
#include "edit/commands/pl-route-commands.h"
#include "support/test-editor.h"
#include "support/test-wide.h"
#include "support/test-window.h"

static void expand(PlDocument *document)
{
    pl_document_replace_game(document, test_game_expand(pl_document_get_game(document)), "Expand");
}

static void test_pipe(void)
{
    PlWindow *window = test_window_open(NULL);
    PlDocument *document = pl_window_get_document(window);

    test_select_kind(document, PL_OBJECT_ENTERABLE_PIPE);
    test_window_expect_label(window, "Has its own link");

    GtkWidget *inspector = test_widget_find(window, g_type_from_name("PlPipeInspector"));
    GtkWidget *plant = test_widget_find(inspector, GTK_TYPE_DROP_DOWN);
    test_window_wait_until(test_widget_find_label(inspector, "This needs Expand.") != NULL);
    g_assert_false(gtk_widget_is_sensitive(plant));
    expand(document);
    test_window_wait_until(gtk_widget_is_sensitive(plant));
    g_assert_null(test_widget_find_label(inspector, "This needs Expand."));

    gtk_drop_down_set_selected(GTK_DROP_DOWN(plant), PL_PLANT_ALWAYS);
    g_assert_cmpint(pl_exit_get_selected(document)->plant, ==, PL_PLANT_ALWAYS);
    test_window_settle(window);
    test_window_click_widget(window, test_widget_find_label(inspector, "Has its own link"));
    g_assert_true(pl_exit_get_link(document, pl_exit_get_selected(document))->link.is_own);
    pl_document_undo(document);
    pl_document_undo(document);
    test_window_wait_until(gtk_drop_down_get_selected(GTK_DROP_DOWN(plant)) == PL_PLANT_USUAL);
    test_window_close(window);
}

static void test_maze(void)
{
    PlWindow *window = test_window_open(NULL);
    PlDocument *document = pl_window_get_document(window);

    for (guint page = 5; page <= 6; page++)
        pl_maze_check_set(pl_window_get_workspace(window), PL_NO_ID, page, PL_ROWS);
    test_window_settle(window);

    GtkWidget *inspector = test_widget_find(window, g_type_from_name("PlLevelInspector"));
    test_window_wait_until(test_widget_find_label(inspector, "This needs Expand.") != NULL);

    GtkWidget *join =
        gtk_widget_get_parent(test_widget_find_label(inspector, "Counts with the next"));
    g_assert_false(gtk_widget_is_sensitive(join));
    expand(document);
    test_window_wait_until(gtk_widget_is_sensitive(join));
    gtk_widget_activate(join);
    test_window_settle(window);
    g_assert_true(pl_loop_is_joined(pl_area_loop(pl_document_get_area(document), 0)));
    test_window_close(window);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_test_add_func("/pipe-inspector/pipe", test_pipe);
    g_test_add_func("/pipe-inspector/maze", test_maze);
    return g_test_run();
}
