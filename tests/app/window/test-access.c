/* What a screen reader is told. */
#include "support/test-editor.h"
#include "support/test-window.h"

// NOLINTNEXTLINE(misc-no-recursion): as deep as the widgets go
static gboolean has_text(GtkWidget *widget)
{
    gboolean found = GTK_IS_LABEL(widget) && gtk_label_get_text(GTK_LABEL(widget))[0] != '\0';

    for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL && !found;
         child = gtk_widget_get_next_sibling(child))
        found = !GTK_IS_POPOVER(child) && has_text(child);
    return found;
}

static gboolean has_name(GtkWidget *widget)
{
    g_autoptr(GList) mnemonics = gtk_widget_list_mnemonic_labels(widget);

    return mnemonics != NULL ||
           gtk_test_accessible_has_property(GTK_ACCESSIBLE(widget),
                                            GTK_ACCESSIBLE_PROPERTY_LABEL) ||
           gtk_test_accessible_has_relation(GTK_ACCESSIBLE(widget),
                                            GTK_ACCESSIBLE_RELATION_LABELLED_BY);
}

static gboolean is_button(GtkWidget *widget)
{
    return GTK_IS_BUTTON(widget) || GTK_IS_CHECK_BUTTON(widget) || GTK_IS_MENU_BUTTON(widget);
}

static gboolean is_control(GtkWidget *widget)
{
    return is_button(widget) || GTK_IS_EDITABLE(widget) || GTK_IS_SCALE(widget) ||
           GTK_IS_SWITCH(widget) || GTK_IS_DROP_DOWN(widget) ||
           (GTK_IS_FLOW_BOX_CHILD(widget) && gtk_widget_get_focusable(widget)) ||
           PL_IS_CANVAS(widget);
}

/* Returns: how many controls there are. What is inside one is the toolkit's to name. */
// NOLINTNEXTLINE(misc-no-recursion): as deep as the widgets go
static guint check_names(GtkWidget *widget)
{
    guint count = 0;

    if (is_control(widget) && !has_name(widget) && !(is_button(widget) && has_text(widget))) {
        GtkWidget *owner = widget;

        while (!g_str_has_prefix(G_OBJECT_TYPE_NAME(owner), "Pl") &&
               gtk_widget_get_parent(owner) != NULL)
            owner = gtk_widget_get_parent(owner);
        g_test_message("A %s in %s has no name", G_OBJECT_TYPE_NAME(widget),
                       G_OBJECT_TYPE_NAME(owner));
        g_test_fail();
    }
    if (is_control(widget))
        return 1;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL;
         child = gtk_widget_get_next_sibling(child)) {
        if (gtk_widget_get_visible(child) && !GTK_IS_WINDOW_CONTROLS(child))
            count += check_names(child);
    }
    return count;
}

static void test_names(void)
{
    PlWindow *window = test_window_open(NULL);
    PlDocument *document = pl_window_get_document(window);
    PlPlace castle = test_game_place(pl_document_get_game(document), "1-4");

    g_assert_true(pl_document_set_place(document, &castle, NULL));
    for (int panel = 1; panel <= 9; panel++) {
        test_window_xdotool(window, "key alt+0 n alt+%d", panel);
        g_assert_cmpuint(check_names(GTK_WIDGET(window)), >, 10);
    }
    for (int page = 1; page <= 6; page++) {
        test_window_xdotool(window, "key ctrl+%d", page);
        g_assert_cmpuint(check_names(GTK_WIDGET(window)), >, 10);
    }
    test_window_xdotool(window, "key alt+m");
    g_assert_cmpuint(check_names(GTK_WIDGET(window)), >, 30);
    test_window_xdotool(window, "key F5");
    check_names(GTK_WIDGET(window));
    test_window_xdotool(window, "key Escape ctrl+comma");

    GtkWindow *preferences = test_window_enter_dialog(window, "Preferences");
    g_assert_cmpuint(check_names(test_widget_find(preferences, ADW_TYPE_PREFERENCES_PAGE)), >, 10);
    gtk_window_close(preferences);
    test_window_close(window);
}

static void test_selection_is_announced(void)
{
    PlWindow *window = test_window_open(NULL);

    test_window_click(window, 5, 7);
    gtk_test_accessible_assert_property(
        test_window_canvas(window), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
        "Row of Bricks, column 5, row 7, length 1. Cursor in column 5, row 7.");
    test_window_close(window);
}

int main(int argc, char **argv)
{
    g_setenv("GTK_A11Y", "test", TRUE);
    test_window_init(&argc, &argv);
    g_test_add_func("/access/names", test_names);
    g_test_add_func("/access/selection-is-announced", test_selection_is_announced);
    return g_test_run();
}
