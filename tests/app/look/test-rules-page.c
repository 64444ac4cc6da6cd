/* The Rules page edits the game, follows it, and does not change it by accident. */
#include "game/parts/pl-keys.h"
#include "support/test-window.h"

static void assert_value(PlWindow *window, const char *key, const char *expected)
{
    g_autofree char *value =
        pl_game_get(pl_document_get_game(pl_window_get_document(window)), key, NULL);

    g_assert_cmpstr(value, ==, expected);
}

static PlWindow *open_page(void)
{
    PlWindow *window = test_window_open(NULL);

    test_window_xdotool(window, "key ctrl+6");
    test_window_expect_label(window, "At the Foot");
    return window;
}

static gpointer find_in_row(PlWindow *window, const char *title, GType type)
{
    GtkWidget *label = test_widget_find_label(window, title);

    return test_widget_find(gtk_widget_get_ancestor(label, ADW_TYPE_ACTION_ROW), type);
}

static void type_in(PlWindow *window, const char *title, const char *keys)
{
    gtk_widget_grab_focus(find_in_row(window, title, GTK_TYPE_SPIN_BUTTON));
    test_window_xdotool(window, "key ctrl+a %s Return", keys);
}

static void test_typing_and_resetting(void)
{
    PlWindow *window = open_page();
    GtkEditable *lives = find_in_row(window, "Lives", GTK_TYPE_SPIN_BUTTON);
    GtkWidget *reset = find_in_row(window, "Lives", GTK_TYPE_BUTTON);

    g_assert_false(gtk_widget_get_visible(reset));
    type_in(window, "Lives", "5");
    assert_value(window, "lives", "5");
    g_assert_cmpstr(gtk_widget_get_tooltip_text(reset), ==, "Reset to 3");

    type_in(window, "Lives", "5 0");
    test_window_expect_label(window, "Give a number from 1 to 9.");
    g_assert_cmpstr(gtk_editable_get_text(lives), ==, "5");

    test_window_click_widget(window, reset);
    assert_value(window, "lives", "3");
    g_assert_false(gtk_widget_get_visible(reset));
    test_window_xdotool(window, "key ctrl+z");
    g_assert_cmpstr(gtk_editable_get_text(lives), ==, "5");
    test_window_close(window);
}

static void test_hints_follow(void)
{
    PlWindow *window = open_page();

    type_in(window, "Speed Upward", "2 2 comma 5");
    assert_value(window, "physics.standing-jump.speed", "22.5");
    test_window_expect_label(window, "About 9.0 blocks high");
    type_in(window, "Long Timer", "9 0 0");
    test_window_expect_label(window, "Runs out after 6:00");
    test_window_expect_label(window, "This game has no such thing.");
    test_window_close(window);
}

static void test_switch_and_choice(void)
{
    PlWindow *window = open_page();
    PlDocument *document = pl_window_get_document(window);

    gtk_widget_grab_focus(find_in_row(window, "Plants in 1-1", GTK_TYPE_SWITCH));
    test_window_xdotool(window, "key space");
    test_window_wait_until(!pl_document_get_scene(document)->traits.first_pipes_empty);
    gtk_drop_down_set_selected(find_in_row(window, "Hard Mode From", GTK_TYPE_DROP_DOWN), 1);
    assert_value(window, "hard-mode", "1-2");
    g_assert_cmpuint(pl_document_get_scene(document)->traits.first_hard_level, ==, 1);
    test_window_close(window);
}

static void test_passing_over_changes_nothing(void)
{
    PlWindow *window = open_page();
    GtkWidget *spin = find_in_row(window, "Coins for a Life", GTK_TYPE_SPIN_BUTTON);
    GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment(
        GTK_SCROLLED_WINDOW(gtk_widget_get_ancestor(spin, GTK_TYPE_SCROLLED_WINDOW)));

    test_window_click_widget(window, test_widget_find(spin, GTK_TYPE_TEXT));
    test_window_xdotool(window, "click --repeat 3 --delay 1 5");
    test_window_wait_until(gtk_adjustment_get_value(scroll) > 0);
    test_window_xdotool(window, "key --repeat 30 --delay 1 Tab");
    g_assert_null(pl_document_get_undo_label(pl_window_get_document(window)));
    test_window_close(window);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_test_add_func("/rules-page/typing-and-resetting", test_typing_and_resetting);
    g_test_add_func("/rules-page/hints-follow", test_hints_follow);
    g_test_add_func("/rules-page/switch-and-choice", test_switch_and_choice);
    g_test_add_func("/rules-page/passing-over-changes-nothing", test_passing_over_changes_nothing);
    return g_test_run();
}
