#include "app/canvas/pl-minimap.h"
#include "app/widgets/pl-settings.h"
#include "edit/commands/pl-route-commands.h"
#include "render/pl-render.h"
#include "support/test-editor.h"
#include "support/test-level.h"
#include "support/test-window.h"

#define BRICKS_COLUMN 5
#define BRICKS_ROW 3

typedef struct {
    PlWindow *window;
    PlDocument *document;
    PlId bricks;
} Fixture;

static void set_up(Fixture *fixture, gconstpointer data)
{
    g_settings_set_int(pl_settings_get(), "zoom", 2);
    fixture->window = test_window_open(NULL);
    fixture->document = pl_window_get_document(fixture->window);

    pl_command_clear_area(fixture->document);
    PlArea *area = pl_document_begin_area_edit(fixture->document, "Add");
    fixture->bricks = test_add_object(area, PL_OBJECT_BRICK_ROW, BRICKS_COLUMN, BRICKS_ROW, 3);
    test_add_object(area, PL_OBJECT_FLAGPOLE, 150, 0, 1);
    pl_document_commit(fixture->document);
}

static void tear_down(Fixture *fixture, gconstpointer data)
{
    test_window_close(fixture->window);
}

static PlViewport get_viewport(Fixture *fixture)
{
    return pl_canvas_get_viewport(test_window_canvas(fixture->window));
}

static const PlObject *get_bricks(Fixture *fixture)
{
    return pl_area_find_object(pl_document_get_area(fixture->document), fixture->bricks);
}

static PlImage *photograph(Fixture *fixture)
{
    GtkWidget *canvas = GTK_WIDGET(test_window_canvas(fixture->window));
    GtkSnapshot *snapshot = gtk_snapshot_new();
    PlImage *image = pl_image_new(gtk_widget_get_width(canvas), gtk_widget_get_height(canvas));
    cairo_t *cr = cairo_create(image);

    GTK_WIDGET_GET_CLASS(canvas)->snapshot(canvas, snapshot);
    g_autoptr(GskRenderNode) node = gtk_snapshot_free_to_node(snapshot);
    gsk_render_node_draw(node, cr);
    cairo_destroy(cr);
    return image;
}

static void assert_shows_the_game(Fixture *fixture)
{
    const PlScene *scene = pl_document_get_scene(fixture->document);
    g_autoptr(PlArt) art = pl_art_new_for_scene(pl_document_get_game(fixture->document), scene,
                                                pl_document_get_place(fixture->document));
    g_autoptr(PlImage) game = pl_render_scene(art, scene, PL_RENDER_ALL);
    g_autoptr(PlImage) canvas = photograph(fixture);
    PlViewport viewport = get_viewport(fixture);
    GdkRectangle picture = pl_viewport_get_picture(&viewport);
    int page_edge = pl_viewport_column_x(&viewport, PL_PAGE_COLUMNS - 1);

    for (int y = picture.y; y < picture.y + picture.height; y++)
        for (int x = 0; x < MIN(picture.width, page_edge); x++)
            g_assert_cmphex(
                pl_image_get_line(canvas, y)[x], ==,
                pl_image_get_line(game, (y - viewport.y) /
                                            viewport.zoom)[(x - viewport.x) / viewport.zoom]);
}

static void test_crisp_at_every_zoom(Fixture *fixture, gconstpointer data)
{
    test_window_xdotool(fixture->window, "mousemove 600 20");
    g_action_group_activate_action(pl_canvas_get_actions(test_window_canvas(fixture->window)),
                                   "zoom-out", NULL);
    for (int zoom = 1; zoom <= PL_MAX_ZOOM; zoom++) {
        g_assert_cmpint(get_viewport(fixture).zoom, ==, zoom);
        assert_shows_the_game(fixture);
        g_action_group_activate_action(pl_canvas_get_actions(test_window_canvas(fixture->window)),
                                       "zoom-in", NULL);
    }
}

static void test_zoom_about_pointer(Fixture *fixture, gconstpointer data)
{
    int column, row;

    test_window_point_at(fixture->window, 14, 6);
    test_window_xdotool(fixture->window, "keydown ctrl click 4 click 4 keyup ctrl");
    g_assert_cmpint(get_viewport(fixture).zoom, ==, 4);
    g_assert_true(pl_workspace_get_cell(pl_window_get_workspace(fixture->window), &column, &row));
    g_assert_cmpint(column, ==, 14);
    g_assert_cmpint(row, ==, 6);
}

static void test_pan(Fixture *fixture, gconstpointer data)
{
    test_window_point_at(fixture->window, 14, 6);
    test_window_xdotool(fixture->window, "mousedown 2 mousemove_relative -- -40 0");
    test_window_xdotool(fixture->window, "mouseup 2");
    g_assert_cmpint(get_viewport(fixture).x, ==, -40);

    test_window_point_at(fixture->window, BRICKS_COLUMN, BRICKS_ROW);
    test_window_xdotool(fixture->window, "keydown space mousedown 1 mousemove_relative -- -50 0");
    test_window_xdotool(fixture->window, "mouseup 1 keyup space");
    g_assert_cmpint(get_viewport(fixture).x, ==, -90);
    g_assert_cmpint(get_bricks(fixture)->column, ==, BRICKS_COLUMN);

    test_window_click_widget(fixture->window, test_widget_find(fixture->window, PL_TYPE_MINIMAP));
    g_assert_cmpint(get_viewport(fixture).first_column, >, 4 * PL_PAGE_COLUMNS);
}

static void test_escape_ends_a_drag(Fixture *fixture, gconstpointer data)
{
    test_window_point_at(fixture->window, BRICKS_COLUMN, BRICKS_ROW);
    test_window_xdotool(fixture->window, "mousedown 1");
    test_window_point_at(fixture->window, 10, 8);
    g_assert_cmpint(get_bricks(fixture)->column, ==, 10);
    test_window_xdotool(fixture->window, "key Delete ctrl+z Escape");
    test_window_point_at(fixture->window, 12, 8);
    test_window_xdotool(fixture->window, "mouseup 1");
    test_assert_object(get_bricks(fixture), PL_OBJECT_BRICK_ROW, BRICKS_COLUMN, BRICKS_ROW, 3);
    g_assert_cmpstr(pl_document_get_undo_label(fixture->document), ==, "Add");
}

static void test_keys(Fixture *fixture, gconstpointer data)
{
    test_window_xdotool(fixture->window, "key n Right Down shift+Right k");
    test_assert_object(get_bricks(fixture), PL_OBJECT_BRICK_COLUMN, 6, 4, 4);
    test_window_xdotool(fixture->window, "key shift+k alt+Right");
    test_assert_object(get_bricks(fixture), PL_OBJECT_BRICK_ROW, 7, 4, 4);

    test_window_xdotool(fixture->window, "key ctrl+x Page_Down Page_Down ctrl+v");
    test_window_wait_until(pl_selection_count(fixture->document) == 1);
    PlThing pasted = pl_selection_get_single(fixture->document);
    test_assert_object(&pasted.object, PL_OBJECT_BRICK_ROW, 38, 4, 4);
}

static void test_undo_shows_what_it_changed(Fixture *fixture, gconstpointer data)
{
    const PlRect far = { 120, 4, 2, 1 };

    pl_document_set_selection(fixture->document, &fixture->bricks, 1);

    PlId id = test_add_object(pl_document_begin_area_edit(fixture->document, "Add"),
                              PL_OBJECT_COIN_ROW, far.column, far.row, far.width);
    pl_document_set_selection(fixture->document, &id, 1);
    pl_document_commit(fixture->document);
    test_window_xdotool(fixture->window, "key ctrl+z");

    PlViewport undone = get_viewport(fixture);
    g_assert_true(pl_document_is_selected(fixture->document, fixture->bricks));
    g_assert_true(pl_viewport_shows(&undone, &far, 0));

    test_window_xdotool(fixture->window, "key Home ctrl+shift+z");

    PlViewport redone = get_viewport(fixture);
    g_assert_true(pl_viewport_shows(&redone, &far, 0));

    /* A change with no spot leaves the view alone. */
    pl_document_begin_area_edit(fixture->document, "Header")->header.floor ^= 1;
    pl_document_commit(fixture->document);
    test_window_xdotool(fixture->window, "key Home ctrl+z");
    g_assert_true(pl_document_is_selected(fixture->document, id));
    g_assert_cmpint(get_viewport(fixture).first_column, ==, 0);
}

static void test_menu(Fixture *fixture, gconstpointer data)
{
    test_window_point_at(fixture->window, BRICKS_COLUMN, BRICKS_ROW);
    test_window_xdotool(fixture->window, "click 3");
    g_assert_true(pl_document_is_selected(fixture->document, fixture->bricks));
    test_window_xdotool(fixture->window, "key d");
    test_window_wait_until(get_bricks(fixture) == NULL);
}

static void test_maze_check(Fixture *fixture, gconstpointer data)
{
    pl_maze_check_set(pl_window_get_workspace(fixture->window), PL_NO_ID, 6, 8);

    const PlArea *area = pl_document_get_area(fixture->document);
    PlRect gate = pl_maze_check_get_gate(pl_area_loop(area, 0));
    test_window_point_at(fixture->window, gate.column, gate.row);
    test_window_xdotool(fixture->window, "mousedown 1");
    test_window_point_at(fixture->window, gate.column, 4);
    test_window_xdotool(fixture->window, "mouseup 1");
    g_assert_cmpint(pl_maze_check_get_gate(pl_selection_get_check(fixture->document)).row, ==, 4);
    test_window_xdotool(fixture->window, "key Delete");
    g_assert_cmpuint(pl_document_get_area(fixture->document)->loops->len, ==, 0);
}

static guint32 get_colour(Fixture *fixture, int column, int row)
{
    g_autoptr(PlImage) canvas = photograph(fixture);
    PlViewport viewport = get_viewport(fixture);
    GdkRectangle cell = pl_viewport_get_rectangle(&viewport, &(PlRect){ column, row, 1, 1 });

    return pl_image_get_line(canvas, cell.y + cell.height / 2)[cell.x + cell.width / 2];
}

/* A floor that changes before the check carries over a failure, to where there was ground. */
static void test_landings_follow_edits(Fixture *fixture, gconstpointer data)
{
    PlWorkspace *workspace = pl_window_get_workspace(fixture->window);
    const int column = 36, row = PL_ROWS - 1;

    pl_maze_check_set(workspace, PL_NO_ID, 6, 8);
    pl_workspace_reveal(workspace, column);
    guint32 plain = get_colour(fixture, column, row);

    test_add_object(pl_document_begin_area_edit(fixture->document, "Add"), PL_OBJECT_FLOOR_CHANGE,
                    70, 0, 1);
    pl_document_commit(fixture->document);
    g_assert_cmphex(get_colour(fixture, column, row), !=, plain);
    pl_document_undo(fixture->document);
    pl_workspace_reveal(workspace, column);
    g_assert_cmphex(get_colour(fixture, column, row), ==, plain);
}

static void add(const char *path, void (*test)(Fixture *fixture, gconstpointer data))
{
    g_test_add(path, Fixture, NULL, set_up, test, tear_down);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    add("/canvas/crisp-at-every-zoom", test_crisp_at_every_zoom);
    add("/canvas/zoom-about-pointer", test_zoom_about_pointer);
    add("/canvas/pan", test_pan);
    add("/canvas/escape-ends-a-drag", test_escape_ends_a_drag);
    add("/canvas/keys", test_keys);
    add("/canvas/undo-shows-what-it-changed", test_undo_shows_what_it_changed);
    add("/canvas/menu", test_menu);
    add("/canvas/maze-check", test_maze_check);
    add("/canvas/landings-follow-edits", test_landings_follow_edits);
    return g_test_run();
}
