/* The inspector shows the selection, and edits it. */
#include "support/test-editor.h"
#include "support/test-window.h"

static void test_column(void)
{
    PlWindow *window = test_window_open(NULL);
    PlDocument *document = pl_window_get_document(window);

    test_select_kind(document, PL_OBJECT_BRICK_ROW);
    test_window_settle(window);

    GtkWidget *inspector = test_widget_find(window, g_type_from_name("PlThingInspector"));
    GtkSpinButton *spin = test_widget_find(inspector, GTK_TYPE_SPIN_BUTTON);
    int column = pl_selection_get_cells(document).column;

    test_window_wait_until(gtk_spin_button_get_value_as_int(spin) == column);
    gtk_spin_button_spin(spin, GTK_SPIN_STEP_FORWARD, 1);
    g_assert_cmpint(pl_selection_get_cells(document).column, ==, column + 1);
    pl_document_undo(document);
    test_window_wait_until(gtk_spin_button_get_value_as_int(spin) == column);
    g_assert_false(pl_document_is_modified(document));
    test_window_close(window);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_test_add_func("/inspector/column", test_column);
    return g_test_run();
}
