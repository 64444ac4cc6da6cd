/* Building a level in the window, by mouse alone and by keyboard alone. */
#include "support/test-window.h"
#include "app/widgets/pl-settings.h"
#include "edit/check/pl-problem.h"
#include "support/test-editor.h"
#include "support/test-support.h"

#define N_PAGES 10
#define FLAGPOLE_COLUMN (9 * PL_PAGE_COLUMNS + 2)

static void search_panel(PlWindow *window, const char *panel_key, const char *words)
{
    test_window_xdotool(window, "key %s ctrl+a type '%s'", panel_key, words);
    test_window_xdotool(window, "key Return");
}

static void test_closing_asks(void)
{
    PlWindow *window = test_window_open(NULL);

    test_window_xdotool(window, "key ctrl+a Delete ctrl+w");
    test_window_enter_dialog(window, "Save Changes?");
    test_window_xdotool(window, "key Escape");
    g_assert_true(gtk_widget_get_mapped(GTK_WIDGET(window)));
    test_window_point_at(window, 2, 1);
    test_window_xdotool(window, "key ctrl+z");
    g_assert_false(pl_document_is_modified(pl_window_get_document(window)));
    test_window_close(window);
}

/* Ten pages from nothing */

static PlWindow *open_cleared_level(void)
{
    PlWindow *window = test_window_open(NULL);

    test_window_xdotool(window, "key ctrl+a Delete");
    g_assert_cmpuint(pl_thing_count(pl_document_get_area(pl_window_get_document(window))), ==, 0);
    return window;
}

static void play_to_the_flagpole(PlWindow *window)
{
    const PlArea *area = pl_document_get_area(pl_window_get_document(window));

    g_assert_cmpuint(area->objects->len, ==, N_PAGES + 2);
    g_assert_cmpuint(area->enemies->len, ==, 1);
    g_assert_cmpuint(
        pl_problems_count_errors(pl_workspace_get_problems(pl_window_get_workspace(window))), ==,
        0);
    test_window_xdotool(window, "key Escape Escape F5");
    test_window_run_to(window, FLAGPOLE_COLUMN - 1);
    test_window_xdotool(window, "key Escape");
    g_assert_cmpint(pl_canvas_get_viewport(test_window_canvas(window)).last_column, >=,
                    FLAGPOLE_COLUMN);
    test_window_close(window);
}

static void test_level_by_keyboard(void)
{
    PlWindow *window = open_cleared_level();

    search_panel(window, "alt+1", "row of coins");
    test_window_xdotool(window, "key Home Right Right");
    for (int page = 0; page < N_PAGES; page++)
        test_window_xdotool(window, "key Return %s", page + 1 < N_PAGES ? "Next" : "");
    search_panel(window, "alt+1", "flagpole");
    test_window_xdotool(window, "key Return");
    search_panel(window, "alt+1", "castle");
    test_window_xdotool(window, "key Right Right Right Right Right Return");
    search_panel(window, "alt+2", "falling lift");
    test_window_xdotool(window, "key Prior Prior Return");
    play_to_the_flagpole(window);
}

static void scroll_to(PlWindow *window, int column)
{
    for (int clicks = 0; pl_canvas_get_viewport(test_window_canvas(window)).last_column < column;
         clicks++) {
        g_assert_cmpint(clicks, <, PL_PAGE_COLUMNS);
        test_window_xdotool(window, "click 5");
    }
}

static void test_level_by_mouse(void)
{
    PlWindow *window = open_cleared_level();

    test_window_click_label(window, "Objects");
    test_window_click_label(window, "Row of Coins");
    test_window_point_at(window, 2, 1);
    for (int column = 2; column < N_PAGES * PL_PAGE_COLUMNS; column += PL_PAGE_COLUMNS) {
        scroll_to(window, column + 8);
        test_window_drag(window, column, 4, column + 3, 4);
    }
    test_window_click_label(window, "Flagpole");
    test_window_click(window, FLAGPOLE_COLUMN, 8);
    test_window_click_label(window, "Level Ends");
    test_window_click_label(window, "Castle");
    test_window_click(window, FLAGPOLE_COLUMN + 5, 6);
    test_window_click_label(window, "Enemies");
    test_window_click_label(window, "Lifts");
    test_window_click_label(window, "Falling Lift");
    test_window_click(window, FLAGPOLE_COLUMN - 6, 6);
    play_to_the_flagpole(window);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_settings_set_int(pl_settings_get(), "zoom", 2);
    g_test_add_func("/window/closing-asks", test_closing_asks);
    g_test_add_func("/window/level-by-keyboard", test_level_by_keyboard);
    g_test_add_func("/window/level-by-mouse", test_level_by_mouse);
    return g_test_run();
}
