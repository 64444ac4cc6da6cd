/* Tiles and wide areas in the window's panels. */
#include "app/widgets/pl-panel.h"
#include "game/io/pl-expand.h"
#include "support/test-editor.h"
#include "support/test-level.h"
#include "support/test-window.h"

#define NEEDS_EXPAND "This needs Expand."
#define N_PROBLEM_ROWS 20

static gpointer find(PlWindow *window, const char *type)
{
    return test_widget_find(window, g_type_from_name(type));
}

static void test_tile(void)
{
    PlWindow *window = test_window_open(NULL);
    PlDocument *document = pl_window_get_document(window);

    pl_editor_view_show_panel(pl_window_get_editor(window), "objects");
    test_window_click_label(window, "Blocks");
    test_window_click_label(window, "Any Metatile");
    test_window_expect_label(window, NEEDS_EXPAND);
    test_window_click(window, 5, 1);
    g_assert_true(
        pl_scene_is_missing(pl_document_get_scene(document), pl_selection_get_single(document).id));

    GtkWidget *inspector = find(window, "PlThingInspector");
    test_window_wait_until(test_widget_find_label(inspector, NEEDS_EXPAND) != NULL);
    test_window_settle(window);
    test_window_click_widget(
        window, test_widget_find(test_widget_find(inspector, g_type_from_name("PlExpandNote")),
                                 GTK_TYPE_BUTTON));
    test_window_wait_until(test_widget_find_label(window, NEEDS_EXPAND) == NULL);
    g_assert_cmpint(test_document_metatile(document, 5, 1), ==, PL_METATILE_CLOUD);

    GObject *picker =
        gtk_widget_get_template_child(inspector, G_OBJECT_TYPE(inspector), "metatile");
    g_assert_true(gtk_widget_get_mapped(GTK_WIDGET(picker)));
    g_signal_emit_by_name(picker, "picked", 0x89);
    g_assert_cmpint(test_document_metatile(document, 5, 1), ==, PL_METATILE_CASTLE_BRIDGE);
    test_window_close(window);
}

static void test_painting_offers_expand(void)
{
    PlWindow *window = test_window_open(NULL);
    GtkWidget *panel = find(window, "PlPaintPanel");

    test_window_click_label(window, "Any Metatile");
    test_window_wait_until(test_widget_find_label(panel, NEEDS_EXPAND) != NULL);
    test_window_settle(window);
    test_window_click_widget(
        window, test_widget_find(test_widget_find(panel, g_type_from_name("PlExpandNote")),
                                 GTK_TYPE_BUTTON));
    test_window_wait_until(test_widget_find_label(panel, NEEDS_EXPAND) == NULL);
    g_assert_true(pl_game_is_expanded(pl_document_get_game(pl_window_get_document(window))));
    test_window_close(window);
}

static void test_moving_instead_of_expand(void)
{
    PlWindow *window = test_window_open(NULL);
    PlDocument *document = pl_window_get_document(window);
    PlArea *area = pl_document_begin_area_edit(document, "Add");

    for (int row = 0; row <= PL_USUAL_SLOTS; row++)
        test_add_object(area, PL_OBJECT_USED_BLOCK, 2 * PL_PAGE_COLUMNS, row, 1);
    pl_document_commit(document);
    pl_editor_view_show_panel(pl_window_get_editor(window), "problems");
    test_window_expect_label(window, "Expand the ROM");
    test_window_click_label(window, "Move to Where It Fits");
    test_window_wait_until(test_widget_find_label(window, "Move to Where It Fits") == NULL);
    g_assert_false(pl_game_is_expanded(pl_document_get_game(document)));
    test_window_close(window);
}

static gboolean shows_problems(PlWindow *window, GtkListBox *list)
{
    const GArray *problems =
        pl_workspace_get_own_problems(pl_panel_get_workspace(find(window, "PlProblemsPanel")));
    gboolean is_same = gtk_list_box_get_row_at_index(list, N_PROBLEM_ROWS) == NULL;

    g_assert_cmpuint(problems->len, >, N_PROBLEM_ROWS);
    for (int i = 0; is_same && i < N_PROBLEM_ROWS; i++) {
        GtkListBoxRow *row = gtk_list_box_get_row_at_index(list, i);

        is_same =
            row != NULL && test_widget_find_label(row, pl_problem_at(problems, i)->message) != NULL;
    }
    return is_same;
}

static void add_winds(PlDocument *document, int first, int count)
{
    PlArea *area = pl_document_begin_area_edit(document, "Add");

    for (int column = first; column < first + count; column++)
        test_add_object(area, PL_OBJECT_WIND_ON, column, 0, 1);
    pl_document_commit(document);
}

/* This game has no wind, so each is a problem. The rows of the others stay as one comes and goes.
 */
static void test_many_problems(void)
{
    PlWindow *window = test_window_open(NULL);
    PlDocument *document = pl_window_get_document(window);

    pl_editor_view_show_panel(pl_window_get_editor(window), "problems");
    add_winds(document, 10, N_PROBLEM_ROWS + 5);

    GtkListBox *list = test_widget_find(find(window, "PlProblemsPanel"), GTK_TYPE_LIST_BOX);
    test_window_wait_until(shows_problems(window, list));

    g_autoptr(GtkListBoxRow) row = g_object_ref(gtk_list_box_get_row_at_index(list, 10));
    add_winds(document, 5, 1);
    test_window_wait_until(shows_problems(window, list));
    g_assert_cmpint(gtk_list_box_row_get_index(row), ==, 11);
    pl_document_undo(document);
    test_window_wait_until(shows_problems(window, list));
    g_assert_cmpint(gtk_list_box_row_get_index(row), ==, 10);
    g_clear_object(&row);

    GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment(
        test_widget_find(find(window, "PlProblemsPanel"), GTK_TYPE_SCROLLED_WINDOW));
    test_window_settle(window);
    gtk_adjustment_set_value(scroll, gtk_adjustment_get_upper(scroll));
    g_assert_nonnull(gtk_list_box_get_row_at_index(list, N_PROBLEM_ROWS + 4));
    test_window_close(window);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_test_add_func("/wide-panels/tile", test_tile);
    g_test_add_func("/wide-panels/painting-offers-expand", test_painting_offers_expand);
    g_test_add_func("/wide-panels/moving-instead-of-expand", test_moving_instead_of_expand);
    g_test_add_func("/wide-panels/many-problems", test_many_problems);
    return g_test_run();
}
