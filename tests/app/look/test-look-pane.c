/* The ways from the canvas into the Look pane, and its page of metatiles. */
#include "app/look/pl-look-pane.h"
#include "app/look/pl-tile-sheet.h"
#include "game/art/pl-metatiles.h"
#include "support/test-editor.h"
#include "support/test-wide.h"
#include "support/test-window.h"

/* A brick and the ground, in the demo's first level. */
#define BRICK_COLUMN 5
#define BRICK_ROW 7
#define GROUND_ROW 12

static const char *get_page(PlWindow *window)
{
    GtkWidget *pane = test_widget_find(window, PL_TYPE_LOOK_PANE);

    if (pane == NULL || !gtk_widget_get_mapped(pane))
        return NULL;
    return gtk_stack_get_visible_child_name(
        gtk_stack_switcher_get_stack(test_widget_find(pane, GTK_TYPE_STACK_SWITCHER)));
}

static const PlLayout *get_layout(PlWindow *window)
{
    return pl_game_get_layout(pl_document_get_game(pl_window_get_document(window)));
}

static void test_pointing(void)
{
    PlWindow *window = test_window_open(NULL);
    const PlSubject *subject = pl_workspace_get_subject(pl_window_get_workspace(window));

    test_window_point_at(window, BRICK_COLUMN, BRICK_ROW);
    test_window_xdotool(window, "click --repeat 2 --delay 30 1");
    g_assert_cmpstr(get_page(window), ==, "tiles");
    g_assert_cmpint(subject->kind, ==, PL_SUBJECT_METATILE);
    g_assert_cmpstr(pl_metatile_get_label(get_layout(window), subject->metatile), ==,
                    "Shiny brick");
    g_assert_false(pl_document_is_modified(pl_window_get_document(window)));

    test_window_xdotool(window, "key ctrl+7");
    g_assert_null(get_page(window));
    test_window_point_at(window, BRICK_COLUMN, GROUND_ROW);
    test_window_xdotool(window, "key c");
    g_assert_cmpstr(get_page(window), ==, "colours");
    g_assert_cmpstr(pl_metatile_get_label(get_layout(window), subject->metatile), ==, "Dirt");
    test_window_xdotool(window, "key alt+4");
    g_assert_null(get_page(window));
    test_window_close(window);
}

/* A click, and a drag at once after it, still moves the thing. */
static void test_quick_drag(void)
{
    PlWindow *window = test_window_open(NULL);
    int x = 0, y = 0;

    test_window_point_at(window, BRICK_COLUMN, BRICK_ROW);
    test_window_locate_cell(window, BRICK_COLUMN, BRICK_ROW - 2, &x, &y);
    test_window_xdotool(window, "click --delay 30 1 mousedown 1 mousemove %d %d mousemove %d %d", x,
                        y + 8, x, y);
    test_window_xdotool(window, "mouseup 1");
    g_assert_null(get_page(window));
    g_assert_true(pl_document_is_modified(pl_window_get_document(window)));
    test_window_close(window);
}

static void test_subject_stays_in_view(void)
{
    PlWindow *window = test_window_open(NULL);
    GtkWidget *canvas = GTK_WIDGET(test_window_canvas(window));
    const int column = 22;
    int left = 0, x = 0, y = 0;

    test_window_point_at(window, column, GROUND_ROW);
    test_window_locate_cell(window, 0, GROUND_ROW, &left, &y);
    test_window_xdotool(window, "key d");
    test_window_locate_cell(window, column, GROUND_ROW, &x, &y);
    g_assert_cmpint(x, <, left + gtk_widget_get_width(canvas));
    test_window_close(window);
}

static void test_focus_stays(void)
{
    PlWindow *window = test_window_open(NULL);

    test_window_xdotool(window, "key ctrl+4");

    GtkWidget *first = gtk_window_get_focus(GTK_WINDOW(window));
    test_window_xdotool(window, "key ctrl+5 ctrl+4 ctrl+4");
    g_assert_true(gtk_window_get_focus(GTK_WINDOW(window)) == first);
    test_window_close(window);
}

/* The canvas has grown over the place of the panels' handle. */
static void test_click_where_the_panels_were(void)
{
    PlWindow *window = test_window_open(NULL);
    GtkWidget *canvas = GTK_WIDGET(test_window_canvas(window));
    GtkPaned *paned = GTK_PANED(gtk_widget_get_ancestor(canvas, GTK_TYPE_PANED));
    graphene_rect_t panels;

    test_window_expect_label(window, "Pencil");
    g_assert_true(
        gtk_widget_compute_bounds(gtk_paned_get_end_child(paned), GTK_WIDGET(window), &panels));
    test_window_xdotool(window, "key ctrl+3");
    g_assert_false(gtk_widget_has_focus(canvas));

    double left = 0, top = 0;
    gtk_native_get_surface_transform(GTK_NATIVE(window), &left, &top);
    test_window_xdotool(window, "mousemove %d %d click 1", (int)(left + panels.origin.x) + 100,
                        (int)(top + panels.origin.y) - 1);
    g_assert_true(gtk_widget_has_focus(canvas));
    test_window_close(window);
}

static void test_rebuilding(void)
{
    PlWindow *window = test_window_open(NULL);
    const PlSubject *subject = pl_workspace_get_subject(pl_window_get_workspace(window));
    const guint8 brick_with_star = 0x57;

    test_window_point_at(window, BRICK_COLUMN, BRICK_ROW);
    test_window_xdotool(window, "key t");
    test_window_expect_label(window, "Solid. A big player breaks it from below.");

    guint8 old = pl_layout_read_metatile(get_layout(window), subject->metatile).tiles[0];
    gtk_widget_grab_focus(test_widget_find(window, PL_TYPE_TILE_SHEET));
    test_window_xdotool(window, "key Right Return");

    guint8 new = pl_layout_read_metatile(get_layout(window), subject->metatile).tiles[0];
    g_assert_cmphex(new, !=, old);
    g_assert_cmphex(pl_layout_read_metatile(get_layout(window), brick_with_star).tiles[0], ==, new);
    test_window_close(window);
}

static void test_adding(void)
{
    PlWindow *window = test_window_open(NULL);
    PlDocument *document = pl_workspace_get_document(pl_window_get_workspace(window));
    const guint8 first_new = pl_metatiles_count_old(get_layout(window), 0);
    const int n_free = PL_METATILE_GROUP_SIZE - first_new;
    g_autofree char *before = g_strdup_printf("Room for %d more", n_free);
    g_autofree char *after = g_strdup_printf("Room for %d more", n_free - 1);

    test_window_point_at(window, BRICK_COLUMN, BRICK_ROW);
    test_window_xdotool(window, "key t");
    test_window_expect_label(window, "This needs Expand.");

    pl_document_replace_game(document, test_game_expand(pl_document_get_game(document)), "Expand");
    test_window_expect_label(window, before);
    gtk_widget_grab_focus(gtk_widget_get_parent(test_widget_find_label(window, "Add Metatile")));
    test_window_xdotool(window, "key Return");
    test_window_expect_label(window, after);
    g_assert_cmpint(pl_layout_get_behaviour(get_layout(window), first_new), ==, PL_BEHAVIOUR_SOLID);
    test_window_close(window);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_test_add_func("/look-pane/pointing", test_pointing);
    g_test_add_func("/look-pane/quick-drag", test_quick_drag);
    g_test_add_func("/look-pane/click-where-the-panels-were", test_click_where_the_panels_were);
    g_test_add_func("/look-pane/subject-stays-in-view", test_subject_stays_in_view);
    g_test_add_func("/look-pane/focus-stays", test_focus_stays);
    g_test_add_func("/look-pane/rebuilding", test_rebuilding);
    g_test_add_func("/look-pane/adding", test_adding);
    return g_test_run();
}
