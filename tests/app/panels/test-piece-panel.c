/* Pieces and stamps in the window, by pointer and by keyboard. */
#include "edit/commands/pl-selection.h"
#include "support/test-editor.h"
#include "support/test-walker.h"
#include "support/test-window.h"

#define COLUMN 20
#define ROW 9

static PlWindow *open_plain(void)
{
    PlWindow *window = test_window_open(NULL);
    PlDocument *document = pl_window_get_document(window);

    test_make_sound_level(pl_document_begin_edit(document, "Clear"));
    pl_document_commit(document);
    return window;
}

static void test_three_clicks(void)
{
    PlWindow *window = open_plain();
    PlDocument *document = pl_window_get_document(window);
    guint n_areas = pl_game_get_n_areas(pl_document_get_game(document));

    test_window_click_label(window, "Pieces");
    test_window_click_label(window, "Bonus Room");
    test_window_click(window, COLUMN, ROW);
    g_assert_cmpuint(pl_game_get_n_areas(pl_document_get_game(document)), ==, n_areas + 1);
    g_assert_cmpstr(pl_document_get_undo_label(document), ==, "Place Bonus Room");
    test_window_close(window);
}

static void test_one_row_fits(void)
{
    PlWindow *window = open_plain();

    test_window_click_label(window, "Pieces");
    test_window_expect_label(window, "Bonus Room");

    GtkWidget *scroller = gtk_widget_get_ancestor(
        GTK_WIDGET(test_widget_find_label(window, "Bonus Room")), GTK_TYPE_SCROLLED_WINDOW);
    GtkAdjustment *rows = gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(scroller));
    test_window_wait_until(gtk_adjustment_get_page_size(rows) > 0);
    g_assert_cmpfloat(gtk_adjustment_get_upper(rows), <=, gtk_adjustment_get_page_size(rows));
    test_window_close(window);
}

static void test_keyboard(void)
{
    PlWindow *window = open_plain();
    PlDocument *document = pl_window_get_document(window);

    test_window_xdotool(window, "key alt+k");
    test_window_xdotool(window, "key End Return");
    test_window_xdotool(window, "key Return");
    g_assert_cmpstr(pl_document_get_undo_label(document), ==, "Place Maze");
    test_window_close(window);
}

static void test_stamp(void)
{
    PlWindow *window = test_window_open(NULL);
    PlDocument *document = pl_window_get_document(window);

    test_select_kind(document, PL_OBJECT_BRICK_ROW);
    test_window_xdotool(window, "key alt+0 ctrl+k");
    test_window_enter_dialog(window, "Keep as Stamp");
    test_window_xdotool(window, "type <b>&");
    test_window_xdotool(window, "key Return");
    test_window_expect_label(window, "<b>&");

    test_window_click(window, COLUMN, 2);
    g_assert_cmpint(pl_selection_get_cells(document).column, ==, COLUMN);
    test_window_click_label(window, "Delete Stamp");
    test_window_wait_until(test_widget_find_label(window, "<b>&") == NULL);
    test_window_click_label(window, "Bring Back");
    test_window_expect_label(window, "<b>&");
    test_window_close(window);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_test_add_func("/piece-panel/one-row-fits", test_one_row_fits);
    g_test_add_func("/piece-panel/three-clicks", test_three_clicks);
    g_test_add_func("/piece-panel/keyboard", test_keyboard);
    g_test_add_func("/piece-panel/stamp", test_stamp);
    return g_test_run();
}
