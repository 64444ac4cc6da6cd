/* Every picture in the window follows the ROM's tiles, through an edit and through its undo. */
#include "game/art/pl-tiles.h"
#include "game/parts/pl-parts.h"
#include "render/pl-image.h"
#include "support/test-window.h"

typedef struct {
    const char *key;     /* that shows it */
    const char *type;    /* of the view */
    const char *picture; /* the type of the widget in it, of which the first is taken */
} View;

static const View views[] = {
    { "alt+1", "PlCanvas", "PlCanvas" },          { "alt+1", "PlMinimap", "PlMinimap" },
    { "alt+1", "PlLevelsPanel", "PlPixels" },     { "alt+1", "PlThingInspector", "PlPixels" },
    { "alt+p", "PlPaintPanel", "PlPixels" },      { "alt+1", "PlInspector", "PlPixels" },
    { "alt+1", "PlBrushPanel", "PlPixels" },      { "alt+3", "PlComparePanel", "PlPixels" },
    { "alt+6", "PlWorldsPage", "PlPixels" },      { "alt+7", "PlAtlasPage", "PlPixels" },
    { "alt+9", "PlTypeStack", "GtkDrawingArea" },
};

static GtkWidget *find_shown(GtkWidget *root, const char *type)
{
    g_autoptr(GQueue) queue = g_queue_new();

    for (GtkWidget *widget = root; widget != NULL; widget = g_queue_pop_head(queue)) {
        if (!gtk_widget_get_mapped(widget) || gtk_widget_get_width(widget) == 0)
            continue;
        if (g_str_equal(G_OBJECT_TYPE_NAME(widget), type))
            return widget;
        for (GtkWidget *child = gtk_widget_get_last_child(widget); child != NULL;
             child = gtk_widget_get_prev_sibling(child))
            g_queue_push_head(queue, child);
    }
    return NULL;
}

/* Returns: (transfer full) (nullable): what @view last painted, once it has a picture */
static PlImage *photograph(PlWindow *window, const View *view)
{
    test_window_settle(window);

    GtkWidget *widget = find_shown(find_shown(GTK_WIDGET(window), view->type), view->picture);
    if (widget == NULL)
        return NULL;

    int width = gtk_widget_get_width(widget), height = gtk_widget_get_height(widget);
    g_autoptr(GdkPaintable) paintable = gtk_widget_paintable_new(widget);
    GtkSnapshot *snapshot = gtk_snapshot_new();
    gdk_paintable_snapshot(paintable, snapshot, width, height);

    g_autoptr(GskRenderNode) node = gtk_snapshot_free_to_node(snapshot);
    if (node == NULL)
        return NULL;

    PlImage *image = pl_image_new(width, height);
    cairo_t *cr = cairo_create(image);
    gsk_render_node_draw(node, cr);
    cairo_destroy(cr);
    return image;
}

static void wait_for_picture(PlWindow *window, const View *view, PlImage *old, gboolean same)
{
    for (gint64 deadline = g_get_monotonic_time() + TEST_WINDOW_PATIENCE;;) {
        g_autoptr(PlImage) now = photograph(window, view);

        if (now != NULL && pl_image_equal(now, old) == same)
            return;
        test_window_spin(deadline);
    }
}

/* All of them, since the views show different ones. */
static void paint_over_tiles(PlDocument *document)
{
    PlGame *game = pl_document_begin_edit(document, "Paint");
    PlSheetTiles solid = { PL_N_TILES };

    memset(solid.planes, G_MAXUINT8, sizeof solid.planes);
    g_assert_true(pl_game_write_sheet(game, 0, &solid, NULL, NULL));
    pl_document_commit(document);
}

static void test_view_follows(gconstpointer data)
{
    const View *view = data;
    PlWindow *window = test_window_open(NULL);
    PlDocument *document = pl_window_get_document(window);
    const PlArea *area = pl_document_get_area(document);
    g_autoptr(PlImage) before = NULL;
    guint index = 0;

    while (pl_area_object(area, index)->kind != PL_OBJECT_BRICK_ROW)
        index++;
    /* The picture of a selection would come before those of the area's settings. */
    if (!g_str_equal(view->type, "PlInspector"))
        pl_document_set_selection(document, &pl_area_object(area, index)->id, 1);
    test_window_xdotool(window, "key %s mousemove 600 20", view->key);
    test_window_wait_until((before = photograph(window, view)) != NULL);

    paint_over_tiles(document);
    wait_for_picture(window, view, before, FALSE);
    pl_document_undo(document);
    wait_for_picture(window, view, before, TRUE);
    test_window_close(window);
}

static void test_changed_areas(void)
{
    PlWindow *window = test_window_open(NULL);
    PlDocument *document = pl_window_get_document(window);

    test_window_xdotool(window, "key n Delete");
    paint_over_tiles(document);
    g_action_group_activate_action(G_ACTION_GROUP(window), "show-differences", NULL);

    GtkWindow *dialog = test_window_enter_dialog(window, "Changed Areas");
    g_assert_nonnull(test_widget_find_label(dialog, "Tiles"));
    g_assert_true(adw_message_dialog_get_response_enabled(ADW_MESSAGE_DIALOG(dialog), "show"));

    /* The last row is the tiles', and has no area to show. */
    g_object_add_weak_pointer(G_OBJECT(dialog), (gpointer *)&dialog);
    test_window_xdotool(window, "key End Return");
    g_assert_false(adw_message_dialog_get_response_enabled(ADW_MESSAGE_DIALOG(dialog), "show"));
    test_window_xdotool(window, "key Home Return");
    test_window_wait_until(dialog == NULL);
    test_window_close(window);
}

static void test_changed_areas_closes_without_areas(void)
{
    PlWindow *window = test_window_open(NULL);

    paint_over_tiles(pl_window_get_document(window));
    g_action_group_activate_action(G_ACTION_GROUP(window), "show-differences", NULL);

    GtkWindow *dialog = test_window_enter_dialog(window, "Changed Areas");
    g_assert_true(adw_message_dialog_get_response_enabled(ADW_MESSAGE_DIALOG(dialog), "close"));
    gtk_window_close(dialog);
    test_window_close(window);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    for (const View *view = views; view < views + G_N_ELEMENTS(views); view++) {
        g_autofree char *path = g_strconcat("/tiles/", view->type, NULL);

        g_test_add_data_func(path, view, test_view_follows);
    }
    g_test_add_func("/tiles/changed-areas", test_changed_areas);
    g_test_add_func("/tiles/changed-areas-closes", test_changed_areas_closes_without_areas);
    return g_test_run();
}
