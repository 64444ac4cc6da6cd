/* The title's page, by pointer and by keyboard. */
#include "app/look/pl-title-board.h"
#include "app/widgets/pl-panel.h"
#include "game/parts/pl-keys.h"
#include "support/test-window.h"

#define LOW_HEIGHT 680

static PlWindow *open_page(void)
{
    PlWindow *window = test_window_open(NULL);

    test_window_xdotool(window, "key ctrl+5");
    return window;
}

static void assert_row(PlWindow *window, guint row, const char *start)
{
    g_autofree char *key = g_strdup_printf("title.row-%02u", row);
    g_autofree char *value =
        pl_game_get(pl_document_get_game(pl_window_get_document(window)), key, NULL);

    g_assert_cmpstr(g_str_has_prefix(value, start) ? start : value, ==, start);
}

static void point_at(PlWindow *window, int column, int row)
{
    GtkWidget *board = test_widget_find(window, PL_TYPE_TITLE_BOARD);
    float cell = (float)gtk_widget_get_width(board) / PL_NAMETABLE_COLUMNS;
    graphene_point_t at = { (column + 0.5F) * cell, (row + 0.5F) * cell };
    double left, top;

    g_assert_true(gtk_widget_compute_point(board, GTK_WIDGET(window), &at, &at));
    gtk_native_get_surface_transform(GTK_NATIVE(window), &left, &top);
    test_window_xdotool(window, "mousemove %d %d", (int)(left + at.x), (int)(top + at.y));
}

static void test_pointer(void)
{
    PlWindow *window = open_page();

    point_at(window, 10, 15);
    test_window_xdotool(window, "click 3");
    point_at(window, 1, 8);
    test_window_xdotool(window, "mousedown 1");
    point_at(window, 4, 8);
    test_window_xdotool(window, "mouseup 1");
    assert_row(window, 8, "_PPPP_");

    test_window_click_widget(window, test_widget_find_label(window, "Erase"));
    point_at(window, 2, 8);
    test_window_xdotool(window, "click 1");
    assert_row(window, 8, "_P_PP_");
    test_window_xdotool(window, "key ctrl+z ctrl+z");
    assert_row(window, 8, "______");
    test_window_close(window);
}

static gboolean is_warning(PlWindow *window)
{
    GtkWidget *page =
        gtk_widget_get_ancestor(test_widget_find(window, PL_TYPE_TITLE_BOARD), PL_TYPE_PANEL);

    return strstr(gtk_inscription_get_text(test_widget_find(page, GTK_TYPE_INSCRIPTION)),
                  "cuts or recolours") != NULL;
}

/* A letter in the ground of the last row cuts it. */
static void test_low_window(void)
{
    PlWindow *window = open_page();
    GtkWidget *board = test_widget_find(window, PL_TYPE_TITLE_BOARD);

    gtk_window_set_default_size(GTK_WINDOW(window), 1280, LOW_HEIGHT);
    test_window_wait_until(gtk_widget_get_height(GTK_WIDGET(window)) <= LOW_HEIGHT);
    test_window_settle(window);
    g_assert_cmpint(gtk_widget_get_height(board), <=,
                    gtk_widget_get_height(gtk_widget_get_parent(board)));
    g_assert_false(is_warning(window));
    point_at(window, 10, 15);
    test_window_xdotool(window, "click 3");
    point_at(window, 2, 29);
    test_window_xdotool(window, "click 1");
    assert_row(window, 29, "__P_");
    test_window_wait_until(is_warning(window));
    test_window_xdotool(window, "key ctrl+z");
    test_window_wait_until(!is_warning(window));
    test_window_close(window);
}

/* The cursor starts on the logo's corner, in column 7 of row 10. */
static void test_keyboard(void)
{
    PlWindow *window = open_page();

    test_window_xdotool(window, "key Up Up t");
    test_window_xdotool(window, "type top");
    test_window_xdotool(window, "key BackSpace Escape");
    assert_row(window, 8, "_______TO_");

    test_window_xdotool(window, "key Left i Up b keydown shift key Right Right Up keyup shift");
    assert_row(window, 6, "________OOO_");
    assert_row(window, 7, "________OOO_");

    test_window_xdotool(window, "key s");
    test_window_xdotool(window, "key Left Return");
    test_window_xdotool(window, "key o Return");
    assert_row(window, 7, "________NNN_");
    test_window_close(window);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_test_add_func("/title-page/pointer", test_pointer);
    g_test_add_func("/title-page/keyboard", test_keyboard);
    g_test_add_func("/title-page/low-window", test_low_window);
    return g_test_run();
}
