/* What an area has of its own, in the inspector and on the Colours and Tiles pages. */
#include "app/inspector/pl-setup-inspector.h"
#include "app/inspector/pl-tile-set-chooser.h"
#include "edit/look/pl-setups.h"
#include "support/test-wide.h"
#include "support/test-window.h"

static const PlSetup *get_setup(PlWindow *window)
{
    return &pl_document_get_area(pl_window_get_document(window))->header.setup;
}

static PlWindow *open_expanded(void)
{
    PlWindow *window = test_window_open(NULL);
    PlDocument *document = pl_window_get_document(window);

    pl_document_replace_game(document, test_game_expand(pl_document_get_game(document)), "Expand");
    test_window_settle(window);
    return window;
}

static void focus(PlWindow *window, gpointer widget)
{
    g_assert_true(gtk_widget_grab_focus(widget));
    test_window_settle(window);
}

static void test_needs_expand(void)
{
    PlWindow *window = test_window_open(NULL);
    GtkWidget *inspector = test_widget_find(window, PL_TYPE_SETUP_INSPECTOR);

    test_window_wait_until(test_widget_find_label(inspector, "This needs Expand.") != NULL);
    g_assert_false(gtk_widget_is_sensitive(test_widget_find(inspector, GTK_TYPE_CHECK_BUTTON)));
    test_window_close(window);
}

static void test_time(void)
{
    PlWindow *window = open_expanded();
    GtkWidget *inspector = test_widget_find(window, PL_TYPE_SETUP_INSPECTOR);

    focus(window, test_widget_find(inspector, GTK_TYPE_CHECK_BUTTON));
    test_window_xdotool(window, "key space");
    test_window_wait_until(get_setup(window)->time % 100 == 0 && get_setup(window)->time > 0);
    test_window_settle(window);
    test_window_xdotool(window, "key Tab 7 5 Return");
    g_assert_cmpuint(get_setup(window)->time, ==, 75);
    test_window_close(window);
}

static void test_colours(void)
{
    PlWindow *window = open_expanded();
    PlDocument *document = pl_window_get_document(window);

    g_assert_true(pl_command_set_setup(document, "colours", "own", NULL));
    test_window_point_at(window, 2, 0);
    test_window_xdotool(window, "key c");
    test_window_expect_label(window, "This Area · Sky");
    test_window_xdotool(window, "key Return");
    test_window_expect_label(window, "This Area, sky");
    test_window_xdotool(window, "key Right Up Return");
    g_assert_cmphex(get_setup(window)->colours[PL_SKY_SLOT], ==, 0x12);

    g_autofree char *sky =
        pl_game_get(pl_document_get_game(document), "colour.sky.overworld", NULL);
    g_assert_cmpstr(sky, ==, "0x21");
    pl_document_undo(document);
    g_assert_cmphex(get_setup(window)->colours[PL_SKY_SLOT], ==, 0x21);
    pl_editor_view_show_look(pl_window_get_editor(window), NULL);
    test_window_close(window);
}

static void test_tile_sets(void)
{
    PlWindow *window = open_expanded();
    GtkWidget *chooser = test_widget_find(window, PL_TYPE_TILE_SET_CHOOSER);
    GtkDropDown *sets = test_widget_find(chooser, GTK_TYPE_DROP_DOWN);
    GtkWidget *add = gtk_widget_get_next_sibling(GTK_WIDGET(sets));

    for (guint set = 1; set <= 2; set++) {
        g_signal_emit_by_name(add, "clicked");
        test_window_wait_until(gtk_drop_down_get_selected(sets) == set);
    }
    gtk_drop_down_set_selected(sets, 1);
    g_assert_cmpuint(get_setup(window)->tile_set, ==, 1);
    g_signal_emit_by_name(gtk_widget_get_next_sibling(add), "clicked");
    test_window_wait_until(gtk_drop_down_get_selected(sets) == 0);

    /* The second of the list is now set 3. */
    gtk_drop_down_set_selected(sets, 1);
    g_assert_cmpuint(get_setup(window)->tile_set, ==, 2);
    pl_editor_view_show_look(pl_window_get_editor(window), "tiles");
    test_window_expect_label(window, "Drawing changes 1 area");
    pl_editor_view_show_look(pl_window_get_editor(window), NULL);
    test_window_close(window);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_test_add_func("/setup-inspector/needs-expand", test_needs_expand);
    g_test_add_func("/setup-inspector/time", test_time);
    g_test_add_func("/setup-inspector/colours", test_colours);
    g_test_add_func("/setup-inspector/tile-sets", test_tile_sets);
    return g_test_run();
}
