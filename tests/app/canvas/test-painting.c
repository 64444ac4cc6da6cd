/* Painting in the window: the panel, the keys, and what the canvas shows and says. */
#include "app/widgets/pl-picker.h"
#include "app/widgets/pl-settings.h"
#include "render/pl-image.h"
#include "support/test-editor.h"
#include "support/test-window.h"

static PlWindow *open_cleared(void)
{
    g_settings_set_int(pl_settings_get(), "zoom", 2);

    PlWindow *window = test_window_open(NULL);
    pl_command_clear_area(pl_window_get_document(window));
    return window;
}

static guint count(PlWindow *window, PlMetatileKind kind)
{
    return test_document_count(pl_window_get_document(window), kind,
                               &(PlRect){ 0, 0, 2 * PL_PAGE_COLUMNS, PL_ROWS });
}

static gboolean is_pressed(PlWindow *window, const char *label)
{
    return gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(
        gtk_widget_get_ancestor(test_widget_find_label(window, label), GTK_TYPE_TOGGLE_BUTTON)));
}

/* Returns: how much more red than blue a spot of a cell is, beside the cross of a mark */
static int measure_redness(PlWindow *window, int column, int row)
{
    GtkWidget *canvas = GTK_WIDGET(test_window_canvas(window));
    PlViewport viewport = pl_canvas_get_viewport(PL_CANVAS(canvas));
    GdkRectangle box = pl_viewport_get_rectangle(&viewport, &(PlRect){ column, row, 1, 1 });
    GtkSnapshot *snapshot = gtk_snapshot_new();
    g_autoptr(PlImage) image = pl_image_new(1, 1);
    cairo_t *cr = cairo_create(image);

    GTK_WIDGET_GET_CLASS(canvas)->snapshot(canvas, snapshot);
    g_autoptr(GskRenderNode) node = gtk_snapshot_free_to_node(snapshot);
    cairo_translate(cr, -(box.x + box.width / 2.0), -(box.y + box.height / 8.0));
    gsk_render_node_draw(node, cr);
    cairo_destroy(cr);

    guint32 pixel = pl_image_get_line(image, 0)[0];
    return (int)(pixel >> 16 & 0xFF) - (int)(pixel & 0xFF);
}

static void test_by_pointer(void)
{
    PlWindow *window = open_cleared();

    test_window_click_label(window, "Bricks");
    g_assert_true(is_pressed(window, "Pencil"));
    test_window_drag(window, 3, 5, 12, 5);
    g_assert_cmpuint(count(window, PL_METATILE_SHINY_BRICK), ==, 10);

    test_window_click_label(window, "Rectangle");
    test_window_click_label(window, "Eraser");
    test_window_click_label(window, "Eraser");
    g_assert_true(is_pressed(window, "Eraser"));
    test_window_drag(window, 6, 4, 8, 6);
    g_assert_cmpuint(count(window, PL_METATILE_SHINY_BRICK), ==, 7);

    test_window_click_label(window, "Fill");
    test_window_click_label(window, "Coins");
    g_assert_false(is_pressed(window, "Eraser"));
    test_window_click(window, 10, 5);
    g_assert_cmpuint(count(window, PL_METATILE_COIN), ==, 4);

    test_window_xdotool(window, "click 3");
    g_assert_true(is_pressed(window, "Select"));
    test_window_click(window, 10, 5);
    g_assert_cmpint(pl_selection_get_single(pl_window_get_document(window)).object.kind, ==,
                    PL_OBJECT_COIN_ROW);
    test_window_close(window);
}

static void test_by_keyboard(void)
{
    PlWindow *window = open_cleared();
    PlDocument *document = pl_window_get_document(window);

    test_window_point_at(window, 4, 5);
    test_window_xdotool(window, "key b 3 keydown shift key Right Right Down keyup shift");
    g_assert_false(pl_document_is_editing(document));
    g_assert_cmpuint(count(window, PL_METATILE_SQUARE_BLOCK), ==, 6);

    test_window_xdotool(window, "key p x keydown shift key Left Escape keyup shift");
    g_assert_cmpuint(count(window, PL_METATILE_SQUARE_BLOCK), ==, 6);
    test_window_xdotool(window, "key Return Up o x k Return");
    g_assert_cmpuint(count(window, PL_METATILE_COIN), ==, 5);
    test_window_xdotool(window, "key ctrl+z ctrl+z ctrl+z");
    g_assert_cmpstr(pl_document_get_undo_label(document), ==, "Clear Area");

    test_window_xdotool(window, "key Escape alt+1 alt+p Right Return");
    g_assert_cmpint(pl_workspace_get_painting(pl_window_get_workspace(window))->material, ==,
                    PL_MATERIAL_QUESTIONS);
    g_assert_true(gtk_widget_is_focus(GTK_WIDGET(test_window_canvas(window))));
    test_window_xdotool(window, "key 0");
    g_assert_cmpint(pl_workspace_get_painting(pl_window_get_workspace(window))->material, ==,
                    PL_MATERIAL_WATER);
    test_window_close(window);
}

static void test_misses_are_shown_and_told(void)
{
    PlWindow *window = open_cleared();
    const char *reason = pl_mark_reason_name(PL_MARK_NO_SLOT)->label;
    int sky = measure_redness(window, 6, 5);

    test_window_point_at(window, 6, 2);
    test_window_xdotool(window, "key 4 keydown shift key Down Down keyup shift");
    test_window_xdotool(window, "key Down Return Escape");
    g_assert_cmpint(measure_redness(window, 6, 5), >, sky + 50);

    g_autofree char *description =
        g_strdup_printf("Nothing selected. Cursor in column 6, row 5. Column 6, row 5 is not as "
                        "painted: %s %s (1 cell). After Expand, any cell can have any metatile.",
                        reason, reason);
    gtk_test_accessible_assert_property(test_window_canvas(window),
                                        GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description);
    test_window_xdotool(window, "key Escape");
    g_assert_cmpint(measure_redness(window, 6, 5), ==, sky);
    test_window_close(window);
}

static void test_any_metatile(void)
{
    PlWindow *window = open_cleared();
    const PlPainting *painting = pl_workspace_get_last_painting(pl_window_get_workspace(window));
    guint first = painting->metatile;

    test_window_click_label(window, "Any Metatile");
    test_window_expect_label(window, "This needs Expand.");

    GtkWidget *panel = gtk_widget_get_ancestor(test_widget_find_label(window, "Pencil"),
                                               g_type_from_name("PlPaintPanel"));
    test_window_click_widget(window, test_widget_find(panel, PL_TYPE_PICKER));
    test_window_expect_label(window, "$00");
    test_window_xdotool(window, "key Left Return");
    g_assert_cmphex(painting->metatile, ==, first - 1);
    g_assert_true(gtk_widget_is_focus(GTK_WIDGET(test_window_canvas(window))));

    /* Objects draw some metatiles on any ROM. */
    test_window_point_at(window, 4, 11);
    test_window_xdotool(window, "key 4 Up Up Up Up Return");
    test_window_click_label(window, "Any Metatile");
    test_window_point_at(window, 4, 7);
    test_window_xdotool(window, "key i Right Return");
    g_assert_cmpint(painting->material, ==, PL_MATERIAL_METATILE);
    g_assert_cmpuint(count(window, PL_METATILE_COIN), ==, 2);
    test_window_close(window);
}

static void test_toasts_leave_the_playtest_clear(void)
{
    PlWindow *window = open_cleared();
    graphene_rect_t toast, playtest;

    test_window_xdotool(window, "key F5");
    pl_workspace_notice(pl_window_get_workspace(window), "News");
    test_window_expect_label(window, "News");
    test_window_settle(window);
    g_assert_true(gtk_widget_compute_bounds(test_widget_find_label(window, "News"),
                                            GTK_WIDGET(window), &toast));
    g_assert_true(gtk_widget_compute_bounds(test_widget_find_label(window, "Stop (Esc)"),
                                            GTK_WIDGET(window), &playtest));
    g_assert_cmpfloat(toast.origin.y, >, playtest.origin.y + 2 * playtest.size.height);
    test_window_close(window);
}

int main(int argc, char **argv)
{
    g_setenv("GTK_A11Y", "test", TRUE);
    test_window_init(&argc, &argv);
    g_test_add_func("/painting/by-pointer", test_by_pointer);
    g_test_add_func("/painting/by-keyboard", test_by_keyboard);
    g_test_add_func("/painting/misses-are-shown-and-told", test_misses_are_shown_and_told);
    g_test_add_func("/painting/any-metatile", test_any_metatile);
    g_test_add_func("/painting/toasts-leave-the-playtest-clear",
                    test_toasts_leave_the_playtest_clear);
    return g_test_run();
}
