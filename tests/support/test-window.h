/* test-window.h: the real window in the test's own process, worked from outside by xdotool.
 *
 * Run it through build-aux/headless, which gives it an X server and a home folder of its own.
 * Each function that sends input returns once the window has dealt with it and been painted.
 */
#pragma once

#include "app/window/pl-window.h"
#include "play/pl-playtest.h"

/** In the place of g_test_init(). It also starts the application. */
void test_window_init(int *argc, char ***argv);

/** Returns: (transfer none): a window on @path or, for %NULL, the demo; with the pointer in it */
PlWindow *test_window_open(const char *path);

/** Destroys @window without asking, and asserts that its document goes with it. */
void test_window_close(PlWindow *window);

PlCanvas *test_window_canvas(PlWindow *window);

/** Lets the window handle what is pending, and paint. */
void test_window_settle(PlWindow *window);

/** Runs xdotool with these words. */
void test_window_xdotool(PlWindow *window, const char *format, ...) G_GNUC_PRINTF(2, 3);

/** Stores where a @point of @widget is on the screen. */
void test_window_locate(PlWindow *window, GtkWidget *widget, graphene_point_t point, int *x,
                        int *y);

/** Stores where the middle of a cell, which must be in view, is on the screen. */
void test_window_locate_cell(PlWindow *window, int column, int row, int *x, int *y);

void test_window_point_at(PlWindow *window, int column, int row);
void test_window_click(PlWindow *window, int column, int row);
void test_window_drag(PlWindow *window, int column, int row, int to_column, int to_row);
void test_window_click_widget(PlWindow *window, GtkWidget *widget);

/** Returns: (transfer none) (nullable): the first widget of @type at or below @root */
gpointer test_widget_find(gpointer root, GType type);

/** Returns: (transfer none) (nullable): the first shown label at or below @root with this text */
gpointer test_widget_find_label(gpointer root, const char *text);

/** Waits for the window with @title, and puts the pointer, and so the keys, in it. */
GtkWindow *test_window_enter_dialog(PlWindow *window, const char *title);

/** Types @path into the file chooser with @title, accepts it, and comes back to @window. */
void test_window_choose_file(PlWindow *window, const char *title, const char *path);

/** Runs the main loop for a few milliseconds. Fails once @deadline has passed. */
void test_window_spin(gint64 deadline);

#define TEST_WINDOW_PATIENCE (30 * G_TIME_SPAN_SECOND)

#define test_window_wait_until(condition)                                \
    G_STMT_START                                                         \
    {                                                                    \
        gint64 deadline = g_get_monotonic_time() + TEST_WINDOW_PATIENCE; \
        while (!(condition))                                             \
            test_window_spin(deadline);                                  \
    }                                                                    \
    G_STMT_END

/** Waits until a label that says @text is shown. */
void test_window_expect_label(PlWindow *window, const char *text);

/** Clicks the label that says @text in the panels or the canvas's bars, once there is one. */
void test_window_click_label(PlWindow *window, const char *text);

/** Returns: (transfer none): the playtest, which must be running */
PlPlaytest *test_window_get_playtest(PlWindow *window);

/** Holds the keys that run to the right until the player reaches @column. */
void test_window_run_to(PlWindow *window, int column);
