/* A node as wide as a zoomed level aborts GTK's GL renderer, while the cairo one hides the fault.
 */
#include "app/widgets/pl-settings.h"
#include "support/test-editor.h"
#include "support/test-window.h"

#define ZOOM 6

static void test_zoomed_far_in(void)
{
    g_autoptr(GError) error = NULL;

    if (!gdk_display_prepare_gl(gdk_display_get_default(), &error)) {
        g_test_skip_printf("No OpenGL: %s", error->message);
        return;
    }
    g_settings_set_int(pl_settings_get(), "zoom", ZOOM);
    PlWindow *window = test_window_open(NULL);
    PlDocument *document = pl_window_get_document(window);
    g_assert_false(GSK_IS_CAIRO_RENDERER(gtk_native_get_renderer(GTK_NATIVE(window))));

    test_window_xdotool(window, "key ctrl+a");
    test_window_xdotool(window, "key End");
    PlViewport viewport = pl_canvas_get_viewport(test_window_canvas(window));
    g_assert_cmpint(viewport.zoom, ==, ZOOM);
    g_assert_cmpint(viewport.last_column, ==, pl_document_get_scene(document)->grid->n_columns - 1);
    test_window_close(window);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_test_add_func("/gl/zoomed-far-in", test_zoomed_far_in);
    return g_test_run();
}
