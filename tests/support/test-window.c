#include "support/test-window.h"

#include <math.h>

#include "app/inspector/pl-inspector.h"
#include "app/play/pl-play-view.h"
#include "app/window/pl-application.h"
#include "edit/session/pl-opening.h"

#define SPIN_MS 5

static GApplication *application;

void test_window_init(int *argc, char ***argv)
{
    /* G_TEST_OPTION_ISOLATE_DIRS would also hide the system's icons and schemas. */
    if (g_getenv("PL_HEADLESS") == NULL)
        g_error("This moves the pointer and writes files: run it through build-aux/headless");
    g_test_init(argc, argv, NULL);
    g_set_application_name("Plumbline");

    application = pl_application_new();
    g_application_set_flags(application, G_APPLICATION_NON_UNIQUE);
    g_assert_true(g_application_register(application, NULL, NULL));
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE,
                 "gtk-recent-files-enabled", FALSE, NULL);
}

static void raise_flag(gboolean *flag)
{
    *flag = TRUE;
}

void test_window_spin(gint64 deadline)
{
    gboolean done = FALSE;

    g_assert_cmpint(g_get_monotonic_time(), <, deadline);
    g_timeout_add_once(SPIN_MS, (GSourceOnceFunc)raise_flag, &done);
    while (!done)
        g_main_context_iteration(NULL, TRUE);
}

void test_window_settle(PlWindow *window)
{
    GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(window));

    /* GDK holds back the pointer's last move until the next frame, which may ask for another. */
    for (int frame = 0; frame < 2; frame++) {
        gboolean painted = FALSE;
        gulong handler =
            g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(raise_flag), &painted);

        gdk_display_sync(gdk_display_get_default());
        gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
        test_window_wait_until(painted);
        g_signal_handler_disconnect(clock, handler);
    }
}

PlCanvas *test_window_canvas(PlWindow *window)
{
    return pl_editor_view_get_canvas(pl_window_get_editor(window));
}

PlWindow *test_window_open(const char *path)
{
    g_autoptr(GFile) file = path != NULL ? g_file_new_for_path(path) : NULL;
    PlWindow *window = pl_window_new(GTK_APPLICATION(application));

    pl_opening_open(pl_window_get_session(window), file);
    gtk_window_present(GTK_WINDOW(window));
    test_window_wait_until(pl_window_get_document(window) != NULL &&
                           gtk_widget_get_width(GTK_WIDGET(test_window_canvas(window))) > 0);
    test_window_wait_until(test_widget_find(window, PL_TYPE_INSPECTOR) != NULL);
    test_window_settle(window);
    test_window_point_at(window, 1, 1);
    test_window_point_at(window, 2, 1);
    return window;
}

void test_window_close(PlWindow *window)
{
    PlDocument *document = NULL;

    g_set_weak_pointer(&document, pl_window_get_document(window));
    gtk_window_destroy(GTK_WINDOW(window));
    test_window_wait_until(document == NULL);
}

static void note_exit(GObject *process, GAsyncResult *result, gpointer done)
{
    g_assert_true(g_subprocess_wait_check_finish(G_SUBPROCESS(process), result, NULL));
    raise_flag(done);
}

void test_window_xdotool(PlWindow *window, const char *format, ...)
{
    g_autoptr(GString) command = g_string_new("xdotool ");
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) words = NULL;
    gboolean done = FALSE;
    va_list arguments;

    va_start(arguments, format);
    g_string_append_vprintf(command, format, arguments);
    va_end(arguments);
    g_assert_true(g_shell_parse_argv(command->str, NULL, &words, NULL));

    g_autoptr(GSubprocess) process =
        g_subprocess_newv((const char *const *)words, G_SUBPROCESS_FLAGS_NONE, &error);
    g_assert_no_error(error);
    g_subprocess_wait_check_async(process, NULL, note_exit, &done);
    while (!done)
        g_main_context_iteration(NULL, TRUE);
    test_window_settle(window);
}

/* With no window manager, the window is at the screen's top left corner. */
void test_window_locate(PlWindow *window, GtkWidget *widget, graphene_point_t point, int *x, int *y)
{
    double left, top;

    g_assert_true(gtk_widget_compute_point(widget, GTK_WIDGET(window), &point, &point));
    gtk_native_get_surface_transform(GTK_NATIVE(window), &left, &top);
    *x = (int)lround(left + point.x);
    *y = (int)lround(top + point.y);
}

void test_window_locate_cell(PlWindow *window, int column, int row, int *x, int *y)
{
    PlCanvas *canvas = test_window_canvas(window);
    PlViewport viewport = pl_canvas_get_viewport(canvas);
    GdkRectangle box = pl_viewport_get_rectangle(&viewport, &(PlRect){ column, row, 1, 1 });
    graphene_point_t middle = { box.x + box.width / 2.0F, box.y + box.height / 2.0F };

    g_assert_true(gtk_widget_contains(GTK_WIDGET(canvas), middle.x, middle.y));
    test_window_locate(window, GTK_WIDGET(canvas), middle, x, y);
}

void test_window_point_at(PlWindow *window, int column, int row)
{
    int x, y;

    test_window_locate_cell(window, column, row, &x, &y);
    test_window_xdotool(window, "mousemove %d %d", x, y);
}

void test_window_click(PlWindow *window, int column, int row)
{
    test_window_point_at(window, column, row);
    test_window_xdotool(window, "click 1");
}

void test_window_drag(PlWindow *window, int column, int row, int to_column, int to_row)
{
    test_window_point_at(window, column, row);
    test_window_xdotool(window, "mousedown 1");
    test_window_point_at(window, (column + to_column) / 2, (row + to_row) / 2);
    test_window_point_at(window, to_column, to_row);
    test_window_xdotool(window, "mouseup 1");
}

void test_window_click_widget(PlWindow *window, GtkWidget *widget)
{
    graphene_point_t middle = { gtk_widget_get_width(widget) / 2.0F,
                                gtk_widget_get_height(widget) / 2.0F };
    int x, y;

    test_window_locate(window, widget, middle, &x, &y);
    test_window_xdotool(window, "mousemove %d %d", x, y);
    test_window_xdotool(window, "click 1");
}

static GtkWidget *get_next(GtkWidget *widget, GtkWidget *root)
{
    GtkWidget *next = gtk_widget_get_first_child(widget);

    for (; next == NULL && widget != root; widget = gtk_widget_get_parent(widget))
        next = gtk_widget_get_next_sibling(widget);
    return next;
}

gpointer test_widget_find(gpointer root, GType type)
{
    GtkWidget *widget = root;

    while (widget != NULL && !G_TYPE_CHECK_INSTANCE_TYPE(widget, type))
        widget = get_next(widget, root);
    return widget;
}

gpointer test_widget_find_label(gpointer root, const char *text)
{
    GtkWidget *widget = root;

    while (widget != NULL && !(GTK_IS_LABEL(widget) && gtk_widget_get_mapped(widget) &&
                               g_str_equal(gtk_label_get_text(GTK_LABEL(widget)), text)))
        widget = get_next(widget, root);
    return widget;
}

static GtkWindow *find_dialog(const char *title)
{
    GListModel *windows = gtk_window_get_toplevels();

    for (guint i = 0; i < g_list_model_get_n_items(windows); i++) {
        g_autoptr(GtkWindow) window = g_list_model_get_item(windows, i);

        if (g_strcmp0(gtk_window_get_title(window), title) == 0 &&
            gtk_widget_get_mapped(GTK_WIDGET(window)))
            return window;
    }
    return NULL;
}

GtkWindow *test_window_enter_dialog(PlWindow *window, const char *title)
{
    g_autofree char *pattern = g_regex_escape_string(title, -1);

    test_window_wait_until(find_dialog(title) != NULL);
    test_window_xdotool(
        window, "search --sync --onlyvisible --name '^%s$' mousemove --window %%1 30 30", pattern);
    test_window_wait_until(gtk_window_is_active(find_dialog(title)));
    return find_dialog(title);
}

void test_window_choose_file(PlWindow *window, const char *title, const char *path)
{
    g_autofree char *quoted = g_shell_quote(path);

    test_window_enter_dialog(window, title);
    test_window_xdotool(window, "key ctrl+a type --delay 2 %s", quoted);
    test_window_xdotool(window, "sleep 0.3 key Return");
    test_window_wait_until(find_dialog(title) == NULL);
    test_window_point_at(window,
                         pl_canvas_get_viewport(test_window_canvas(window)).first_column + 2, 1);
}

void test_window_click_label(PlWindow *window, const char *text)
{
    GtkWidget *centre = test_widget_find(window, GTK_TYPE_PANED);

    test_window_wait_until(test_widget_find_label(centre, text) != NULL);
    test_window_settle(window);
    test_window_click_widget(window, test_widget_find_label(centre, text));
}

PlPlaytest *test_window_get_playtest(PlWindow *window)
{
    PlPlayView *view = test_widget_find(window, PL_TYPE_PLAY_VIEW);

    g_assert_nonnull(view);
    return pl_play_view_get_playtest(view);
}

void test_window_run_to(PlWindow *window, int column)
{
    test_window_xdotool(window, "keydown Right keydown z keydown f");
    test_window_wait_until(pl_playtest_get_player(test_window_get_playtest(window)).x >=
                           column * PL_RUN_CELL);
    test_window_xdotool(window, "keyup Right keyup z keyup f");
}

void test_window_expect_label(PlWindow *window, const char *text)
{
    test_window_wait_until(test_widget_find_label(window, text) != NULL);
}
