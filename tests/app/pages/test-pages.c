/* Every page and dialog opens from the keyboard, follows edits, and goes with its window. */
#include "edit/commands/pl-route-commands.h"
#include "edit/commands/pl-world-commands.h"
#include "game/model/pl-worlds.h"
#include "support/test-editor.h"
#include "support/test-level.h"
#include "support/test-window.h"

static void test_pages(void)
{
    PlWindow *window = test_window_open(NULL);
    PlDocument *document = pl_window_get_document(window);

    test_window_xdotool(window, "key alt+6");
    test_window_expect_label(window, "Last world");
    g_action_group_activate_action(G_ACTION_GROUP(window), "add-world", NULL);
    test_window_expect_label(window, "World 3");
    test_window_xdotool(window, "key alt+7");
    test_window_expect_label(window, "Copy into a Real Area");
    test_window_xdotool(window, "key alt+8");
    test_window_expect_label(window, "Tidy");
    test_window_xdotool(window, "key alt+9");
    test_window_expect_label(window, "Export PNG…");
    test_window_xdotool(window, "key ctrl+z Escape");
    g_assert_cmpuint(pl_game_get_n_worlds(pl_document_get_game(document)), ==, 2);
    g_assert_true(gtk_widget_has_focus(GTK_WIDGET(test_window_canvas(window))));
    test_window_close(window);
}

static void test_link(void)
{
    PlWindow *window = test_window_open(NULL);
    PlDocument *document = pl_window_get_document(window);
    PlId clouds = test_game_place(pl_document_get_game(document), "0x21").area;

    test_select_kind(document, PL_OBJECT_ENTERABLE_PIPE);
    test_window_xdotool(window, "key l");
    test_window_enter_dialog(window, "Choose Where It Leads");
    test_window_xdotool(window, "key Right Return Right Return");
    test_window_point_at(window, pl_selection_get_cells(document).column, 1);

    const PlEnemy *link = pl_exit_get_link(document, pl_exit_get_selected(document));
    g_assert_cmpuint(link->link.target, ==, clouds);
    g_assert_cmpuint(link->link.page, ==, 1);
    test_window_xdotool(window, "key shift+l");
    g_assert_cmpuint(pl_document_get_place(document)->area, ==, clouds);
    test_window_close(window);
}

static void test_link_to_new_room(void)
{
    PlWindow *window = test_window_open(NULL);
    PlDocument *document = pl_window_get_document(window);
    guint n_areas = pl_game_get_n_areas(pl_document_get_game(document));

    test_select_kind(document, PL_OBJECT_ENTERABLE_PIPE);
    test_window_xdotool(window, "key l");
    gtk_widget_activate_action(
        GTK_WIDGET(test_window_enter_dialog(window, "Choose Where It Leads")), "link.new-room", "s",
        "water");
    test_window_settle(window);
    g_assert_cmpuint(pl_game_get_n_areas(pl_document_get_game(document)), ==, n_areas + 1);
    g_assert_cmpint(pl_document_get_area(document)->type, ==, PL_AREA_WATER);
    test_window_close(window);
}

static void test_other_windows(void)
{
    static const char *const keys[][2] = { { "ctrl+comma", "Preferences" },
                                           { "ctrl+question", "Keyboard Shortcuts" } };
    PlWindow *window = test_window_open(NULL);

    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        test_window_xdotool(window, "key %s", keys[i][0]);
        gtk_window_close(test_window_enter_dialog(window, keys[i][1]));
        test_window_point_at(window, 2, 1);
    }
    test_window_close(window);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_test_add_func("/pages/pages", test_pages);
    g_test_add_func("/pages/link", test_link);
    g_test_add_func("/pages/link-to-new-room", test_link_to_new_room);
    g_test_add_func("/pages/other-windows", test_other_windows);
    return g_test_run();
}
