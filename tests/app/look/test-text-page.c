/* The page of text, worked by keyboard and pointer. */
#include "app/look/pl-text-picture.h"
#include "edit/look/pl-look-commands.h"
#include "support/test-text.h"
#include "support/test-window.h"

#define CELL 16

static const PlGame *get_game(PlWindow *window)
{
    return pl_document_get_game(pl_window_get_document(window));
}

static GtkEditable *get_focused_field(PlWindow *window)
{
    return GTK_EDITABLE(gtk_window_get_focus(GTK_WINDOW(window)));
}

static void test_name(void)
{
    static const char refusal[] = "A name needs at least one character. The game still has “BOB”.";
    PlWindow *window = test_window_open(NULL);

    test_window_xdotool(window, "key ctrl+4");

    GtkEditable *field = get_focused_field(window);
    test_window_xdotool(window, "key ctrl+a type plumb");
    test_assert_text(get_game(window), "text.player-1", "PLUMB");
    test_window_expect_label(window, "157 bytes are left for: Status bar, Level intro, Game over, "
                                     "Warp zone’s welcome, End of a castle, End of the game");
    test_window_xdotool(window, "key ctrl+z");
    g_assert_false(pl_document_is_modified(pl_window_get_document(window)));
    test_window_wait_until(g_str_equal(gtk_editable_get_text(field), "BOB"));

    test_window_xdotool(window, "key ctrl+a BackSpace");
    test_window_expect_label(window, refusal);
    test_window_xdotool(window, "key Tab");
    test_window_wait_until(g_str_equal(gtk_editable_get_text(field), "BOB"));
    test_window_click_widget(window, test_widget_find(window, PL_TYPE_TEXT_PICTURE));
    test_window_settle(window);
    g_assert_nonnull(test_widget_find_label(window, refusal));
    pl_look_set(pl_window_get_document(window), "Text", FALSE, "text.toad", "HI", NULL);
    test_window_wait_until(test_widget_find_label(window, refusal) == NULL);
    test_window_close(window);
}

static void test_title_follows_name(void)
{
    static const char note[] = "The title screen has the new name too.";
    PlWindow *window = test_window_open(NULL);

    pl_look_set(pl_window_get_document(window), "Title", FALSE, "title.row-05", "BOB", NULL);
    test_window_xdotool(window, "key ctrl+4");
    test_window_xdotool(window, "key ctrl+a type jo");
    test_window_expect_label(window, note);
    test_assert_text(get_game(window), "title.row-05", "JO______________________________");
    test_window_xdotool(window, "key ctrl+z");
    test_assert_text(get_game(window), "title.row-05", "BOB_____________________________");
    test_window_wait_until(test_widget_find_label(window, note) == NULL);
    test_window_xdotool(window, "key ctrl+z");
    test_window_close(window);
}

static void test_typing_and_dragging(void)
{
    PlWindow *window = test_window_open(NULL);

    test_window_xdotool(window, "key ctrl+4");

    GtkWidget *picture = test_widget_find(window, PL_TYPE_TEXT_PICTURE);
    GtkWidget *page = gtk_widget_get_ancestor(picture, GTK_TYPE_SCROLLED_WINDOW);
    gtk_drop_down_set_selected(test_widget_find(page, GTK_TYPE_DROP_DOWN), 4);
    test_window_expect_label(window, "Thanks");

    /* The middle of the picture is on the empty row 14. Letters are no shortcuts here. */
    test_window_click_widget(window, picture);
    test_window_xdotool(window, "key Up End space p x 1 question");
    test_assert_text(get_game(window), "text.toad", "ALL IS LEVEL AGAIN. PX1");
    test_window_expect_label(window, "The game’s font has no “?”. Any tile can be typed by its "
                                     "number, such as {2E}.");
    test_window_xdotool(window, "key BackSpace alt+Left alt+Down");
    test_assert_text(get_game(window), "text.toad", "{4,14}ALL IS LEVEL AGAIN. PX");

    test_window_xdotool(window, "mousemove_relative 0 4 mousedown 1 mousemove_relative %d %d", CELL,
                        CELL);
    test_window_xdotool(window, "mousemove_relative %d %d mouseup 1", 2 * CELL, 3 * CELL);
    test_assert_text(get_game(window), "text.toad", "{7,18}ALL IS LEVEL AGAIN. PX");
    test_window_xdotool(window, "key ctrl+e");
    test_assert_text(get_game(window), "text.toad", "{,18}ALL IS LEVEL AGAIN. PX");

    test_window_xdotool(window, "key ctrl+z");
    g_assert_false(pl_document_is_modified(pl_window_get_document(window)));
    test_window_xdotool(window, "key End BackSpace Tab");
    test_window_wait_until(
        g_str_has_suffix(gtk_editable_get_text(get_focused_field(window)), "AGAIN"));
    test_window_xdotool(window, "key ctrl+a type fine");
    test_assert_text(get_game(window), "text.toad", "FINE");
    test_window_close(window);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_test_add_func("/text-page/name", test_name);
    g_test_add_func("/text-page/title-follows-name", test_title_follows_name);
    g_test_add_func("/text-page/typing-and-dragging", test_typing_and_dragging);
    return g_test_run();
}
