/* Every panel, page and dialog opens from the keyboard, follows edits, and goes with its window. */
#include "edit/commands/pl-route-commands.h"
#include "edit/commands/pl-world-commands.h"
#include "game/model/pl-worlds.h"
#include "support/test-editor.h"
#include "support/test-level.h"
#include "support/test-window.h"

static void expect_label(PlWindow *window, const char *text)
{
    test_window_wait_until(test_widget_find_label(window, text) != NULL);
}

static void select_kind(PlDocument *document, PlObjectKind kind)
{
    const PlArea *area = pl_document_get_area(document);
    guint index = 0;

    while (pl_area_object(area, index)->kind != kind)
        index++;
    pl_document_set_selection(document, &pl_area_object(area, index)->id, 1);
}

static void test_panels(void)
{
    PlWindow *window = test_window_open(NULL);
    PlDocument *document = pl_window_get_document(window);

    select_kind(document, PL_OBJECT_BRICK_ROW);
    test_window_xdotool(window, "key alt+3");
    expect_label(window, "Cannot be broken");
    test_window_xdotool(window, "key alt+5");
    test_window_xdotool(window, "key alt+2");
    expect_label(window, "Firebars");

    PlArea *area = pl_document_begin_area_edit(document, "Overflow");
    for (int row = 0; row < 4; row++)
        test_add_object(area, PL_OBJECT_SOLID_ROW, 1, row, 2);
    pl_document_commit(document);
    test_window_xdotool(window, "key alt+4");
    expect_label(window, "Move to Where It Fits");
    test_window_settle(window);
    test_window_click_widget(window, test_widget_find_label(window, "Move to Where It Fits"));
    expect_label(window, "Problems");
    test_window_close(window);
}

static GtkWidget *find_fix_row(PlWindow *window)
{
    return gtk_widget_get_ancestor(test_widget_find_label(window, "Move to Where It Fits"),
                                   GTK_TYPE_LIST_BOX_ROW);
}

static void test_problems_follow_names(void)
{
    PlWindow *window = test_window_open(NULL);
    PlDocument *document = pl_window_get_document(window);
    PlArea *area = pl_document_begin_area_edit(document, "Overflow");

    for (int row = 0; row < 4; row++)
        test_add_object(area, PL_OBJECT_SOLID_ROW, 1, row, 2);
    pl_document_commit(document);
    test_window_xdotool(window, "key alt+4");
    expect_label(window, "Move to Where It Fits");

    /* The problem stays as it is, and its area gets another name. */
    PlId id = pl_document_get_place(document)->area;
    pl_command_set_level_area(document, (PlStagePosition){ 1, 0 }, id);
    test_window_wait_until(test_widget_find_label(find_fix_row(window), "1-1, 2-1") != NULL);
    test_window_close(window);
}

static void test_pages(void)
{
    PlWindow *window = test_window_open(NULL);
    PlDocument *document = pl_window_get_document(window);

    test_window_xdotool(window, "key alt+6");
    expect_label(window, "Last world");
    g_action_group_activate_action(G_ACTION_GROUP(window), "add-world", NULL);
    expect_label(window, "World 3");
    test_window_xdotool(window, "key alt+7");
    expect_label(window, "Copy into a Real Area");
    test_window_xdotool(window, "key alt+8");
    expect_label(window, "Tidy");
    test_window_xdotool(window, "key alt+9");
    expect_label(window, "Export PNG…");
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

    select_kind(document, PL_OBJECT_ENTERABLE_PIPE);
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
    g_test_add_func("/pages/panels", test_panels);
    g_test_add_func("/pages/problems-follow-names", test_problems_follow_names);
    g_test_add_func("/pages/pages", test_pages);
    g_test_add_func("/pages/link", test_link);
    g_test_add_func("/pages/other-windows", test_other_windows);
    return g_test_run();
}
