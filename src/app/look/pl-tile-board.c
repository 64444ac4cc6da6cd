#include "app/look/pl-tile-board.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/widgets/pl-widget.h"

#define MAX_ZOOM 32
#define MIN_GRID_ZOOM 6
#define MARGIN 2 /* for frames at the edge */
#define HATCH_SPACING 10
#define DASH 4

#define GRID_INK 0x28808080
#define BORDER_LIGHT_INK 0x90FFFFFF
#define BORDER_DARK_INK 0x90000000
#define LOCKED_INK 0x70241F31
#define LIGHT_INK 0xFFFFFFFF
#define DARK_INK 0xFF000000

struct _PlTileBoard {
    GtkWidget parent_instance;
    PlEasel *easel; /* owned */
    double pointer_x, pointer_y;
    gboolean is_hovered;
    gboolean keys_draw; /* the stroke lasts for as long as Shift is held */
};

G_DEFINE_FINAL_TYPE(PlTileBoard, pl_tile_board, GTK_TYPE_WIDGET)

/* Places */

typedef struct {
    int x, y; /* of the sketch's corner */
    int zoom;
} View;

static View get_view(PlTileBoard *self)
{
    const PlSketch *sketch = pl_easel_get_sketch(self->easel);
    int width = gtk_widget_get_width(GTK_WIDGET(self));
    int height = gtk_widget_get_height(GTK_WIDGET(self));
    int zoom = MIN((width - 2 * MARGIN) / sketch->width, (height - 2 * MARGIN) / sketch->height);

    zoom = CLAMP(zoom, 1, MAX_ZOOM);
    return (View){ (width - sketch->width * zoom) / 2, (height - sketch->height * zoom) / 2, zoom };
}

static GdkRectangle enlarge(const View *view, PlBox box)
{
    return (GdkRectangle){ view->x + box.x * view->zoom, view->y + box.y * view->zoom,
                           box.width * view->zoom, box.height * view->zoom };
}

static GdkRectangle locate_piece(const View *view, const PlSketchPiece *piece)
{
    return enlarge(view, (PlBox){ piece->place.x, piece->place.y, PL_TILE_SIZE, PL_TILE_SIZE });
}

/* Returns: whether that pixel is in the sketch */
static gboolean find_pixel(PlTileBoard *self, double at_x, double at_y, int *x, int *y)
{
    View view = get_view(self);
    PlBox whole = pl_sketch_get_box(pl_easel_get_sketch(self->easel));

    *x = (int)floor((at_x - view.x) / view.zoom);
    *y = (int)floor((at_y - view.y) / view.zoom);
    return pl_box_contains(&whole, *x, *y);
}

void pl_tile_board_locate(PlTileBoard *self, int x, int y, graphene_point_t *point)
{
    View view = get_view(self);

    graphene_point_init(point, view.x + (x + 0.5F) * view.zoom, view.y + (y + 0.5F) * view.zoom);
}

/* Painting. Rectangles are filled one by one, which cairo does far faster than a path of many. */

static void fill(cairo_t *cr, GdkRectangle box, guint32 ink)
{
    pl_image_set_source_colour(cr, ink);
    gdk_cairo_rectangle(cr, &box);
    cairo_fill(cr);
}

static void draw_hatching(cairo_t *cr, GdkRectangle box)
{
    fill(cr, box, LOCKED_INK);
    pl_image_set_source_colour(cr, BORDER_LIGHT_INK);
    for (int reach = HATCH_SPACING; reach < box.width + box.height; reach += HATCH_SPACING) {
        int across = MIN(reach, box.width), down = MIN(reach, box.height);

        cairo_move_to(cr, box.x + across, box.y + reach - across);
        cairo_line_to(cr, box.x + reach - down, box.y + down);
    }
    cairo_stroke(cr);
}

static void draw_grid(cairo_t *cr, GdkRectangle box, int zoom)
{
    for (int at = zoom; zoom >= MIN_GRID_ZOOM && at < box.width; at += zoom) {
        fill(cr, (GdkRectangle){ box.x + at, box.y, 1, box.height }, GRID_INK);
        fill(cr, (GdkRectangle){ box.x, box.y + at, box.width, 1 }, GRID_INK);
    }
}

/* A dark edge meets a light one, so that a border shows on any colour. */
static void draw_border(cairo_t *cr, GdkRectangle box)
{
    fill(cr, (GdkRectangle){ box.x, box.y, box.width, 1 }, BORDER_LIGHT_INK);
    fill(cr, (GdkRectangle){ box.x, box.y, 1, box.height }, BORDER_LIGHT_INK);
    fill(cr, (GdkRectangle){ box.x, box.y + box.height - 1, box.width, 1 }, BORDER_DARK_INK);
    fill(cr, (GdkRectangle){ box.x + box.width - 1, box.y, 1, box.height }, BORDER_DARK_INK);
}

static void draw_sketch(cairo_t *cr, const View *view, const PlSketch *sketch)
{
    g_autoptr(PlImage) image = pl_sketch_render(sketch, pl_sketch_get_box(sketch));
    const PlSketchPiece *end = sketch->pieces + sketch->n_pieces;
    GdkRectangle whole = enlarge(view, pl_sketch_get_box(sketch));

    if (pl_sketch_has_gaps(sketch)) {
        fill(cr, whole, sketch->pieces[0].inks.colours[0]);
        draw_hatching(cr, whole);
    }
    for (const PlSketchPiece *piece = sketch->pieces; piece < end; piece++)
        fill(cr, locate_piece(view, piece), piece->inks.colours[0]);
    pl_image_draw(image, cr, view->x, view->y, view->zoom, CAIRO_FILTER_NEAREST);
    for (const PlSketchPiece *piece = sketch->pieces; piece < end; piece++) {
        if (piece->lock != NULL)
            draw_hatching(cr, locate_piece(view, piece));
        else
            draw_grid(cr, locate_piece(view, piece), view->zoom);
        draw_border(cr, locate_piece(view, piece));
    }
}

/* Each other place where the cursor's pixel shows gets a smaller frame. */
static void draw_cursor(cairo_t *cr, const View *view, const PlSketch *sketch, int x, int y)
{
    PlBox copies[PL_SKETCH_MAX_PIECES];
    guint n_copies = pl_sketch_list_copies(sketch, x, y, copies);

    for (guint i = 0; i < n_copies; i++) {
        pl_image_draw_frame(cr, enlarge(view, copies[i]), view->zoom / 4, DARK_INK);
        pl_image_draw_frame(cr, enlarge(view, copies[i]), view->zoom / 4 + 1, LIGHT_INK);
    }
    pl_image_draw_frame(cr, enlarge(view, (PlBox){ x, y, 1, 1 }), -1, DARK_INK);
    pl_image_draw_frame(cr, enlarge(view, (PlBox){ x, y, 1, 1 }), 0, LIGHT_INK);
}

static void draw_selection(cairo_t *cr, GdkRectangle box)
{
    cairo_set_line_width(cr, 2);
    gdk_cairo_rectangle(cr, &box);
    pl_image_set_source_colour(cr, DARK_INK);
    cairo_stroke_preserve(cr);
    cairo_set_dash(cr, &(double){ DASH }, 1, 0);
    pl_image_set_source_colour(cr, LIGHT_INK);
    cairo_stroke(cr);
}

static void pl_tile_board_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    PlTileBoard *self = PL_TILE_BOARD(widget);
    const PlEaselState *state = pl_easel_get_state(self->easel);
    View view = get_view(self);
    const PlSketch *sketch = pl_easel_get_sketch(self->easel);
    GdkRectangle box = enlarge(&view, pl_sketch_get_box(sketch));
    cairo_t *cr = gtk_snapshot_append_cairo(
        snapshot, &GRAPHENE_RECT_INIT(box.x - MARGIN, box.y - MARGIN, box.width + 2 * MARGIN,
                                      box.height + 2 * MARGIN));

    cairo_set_line_width(cr, 1);
    draw_sketch(cr, &view, sketch);
    if (self->is_hovered || gtk_widget_has_focus(widget))
        draw_cursor(cr, &view, sketch, state->x, state->y);
    if (state->selection.width > 0)
        draw_selection(cr, enlarge(&view, state->selection));
    cairo_destroy(cr);
}

/* The pointer */

static void follow_pointer(PlTileBoard *self, double at_x, double at_y)
{
    int x, y;
    gboolean is_inside = find_pixel(self, at_x, at_y, &x, &y);

    if (is_inside != self->is_hovered)
        gtk_widget_queue_draw(GTK_WIDGET(self));
    self->is_hovered = is_inside;
    if (!self->keys_draw && (is_inside || pl_easel_is_pressed(self->easel)))
        pl_easel_point(self->easel, x, y);
}

/* GTK repeats the last motion when widgets move, which must not take the cursor from the keys. */
static void move_pointer(PlTileBoard *self, double x, double y)
{
    if (x != self->pointer_x || y != self->pointer_y)
        follow_pointer(self, x, y);
    self->pointer_x = x;
    self->pointer_y = y;
}

static void leave(PlTileBoard *self)
{
    self->is_hovered = FALSE;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void end_stroke(PlTileBoard *self)
{
    self->keys_draw = FALSE;
    if (self->easel != NULL)
        pl_easel_release(self->easel);
}

static void press(PlTileBoard *self, double at_x, double at_y, GtkGestureSingle *gesture)
{
    int x, y;

    end_stroke(self);
    gtk_widget_grab_focus(GTK_WIDGET(self));
    gtk_gesture_set_state(GTK_GESTURE(gesture), GTK_EVENT_SEQUENCE_CLAIMED);
    if (!find_pixel(self, at_x, at_y, &x, &y)) {
        pl_easel_cancel(self->easel);
    } else if (gtk_gesture_single_get_current_button(gesture) == GDK_BUTTON_PRIMARY) {
        pl_easel_press(self->easel, x, y);
    } else {
        pl_easel_point(self->easel, x, y);
        pl_easel_pick(self->easel);
    }
}

static void drag(PlTileBoard *self, double right, double down, GtkGestureDrag *gesture)
{
    double x, y;

    if (gtk_gesture_drag_get_start_point(gesture, &x, &y))
        follow_pointer(self, x + right, y + down);
}

/* The keys */

static gboolean step(PlTileBoard *self, int right, int down, GdkModifierType held)
{
    PlEaselStep kind = held & GDK_CONTROL_MASK ? PL_EASEL_STEP_CURSOR : PL_EASEL_STEP_ANY;

    if (pl_easel_is_pressed(self->easel) && !self->keys_draw)
        return TRUE;
    self->keys_draw = (held & GDK_SHIFT_MASK) != 0;
    pl_easel_step(self->easel, right, down, self->keys_draw ? PL_EASEL_STEP_STROKE : kind);
    return TRUE;
}

static gboolean press_key(PlTileBoard *self, guint key, guint code, GdkModifierType held)
{
    const PlEaselState *state = pl_easel_get_state(self->easel);

    if (held & GDK_ALT_MASK)
        return FALSE;
    switch (key) {
    case GDK_KEY_Left:
    case GDK_KEY_Right:
        return step(self, key == GDK_KEY_Left ? -1 : 1, 0, held);
    case GDK_KEY_Up:
    case GDK_KEY_Down:
        return step(self, 0, key == GDK_KEY_Up ? -1 : 1, held);
    case GDK_KEY_Return:
    case GDK_KEY_KP_Enter:
    case GDK_KEY_space:
        pl_easel_press(self->easel, state->x, state->y);
        end_stroke(self);
        return TRUE;
    case GDK_KEY_Escape:
        return pl_easel_cancel(self->easel);
    default:
        return FALSE;
    }
}

static void release_key(PlTileBoard *self, guint key)
{
    if (self->keys_draw && (key == GDK_KEY_Shift_L || key == GDK_KEY_Shift_R))
        end_stroke(self);
}

/* The clipboard */

static GdkTexture *make_texture(PlImage *image)
{
    int height = cairo_image_surface_get_height(image);
    gsize stride = cairo_image_surface_get_stride(image);
    g_autoptr(GBytes) pixels = g_bytes_new(cairo_image_surface_get_data(image), stride * height);

    return gdk_memory_texture_new(cairo_image_surface_get_width(image), height, GDK_MEMORY_DEFAULT,
                                  pixels, stride);
}

void pl_tile_board_copy(PlTileBoard *self)
{
    g_autofree PlClip *clip = g_new(PlClip, 1);
    g_autoptr(PlImage) image = pl_easel_copy(self->easel, clip);
    g_autoptr(GBytes) colours = pl_clip_serialise(clip);
    g_autoptr(GdkTexture) texture = make_texture(image);
    GdkContentProvider *forms[] = {
        gdk_content_provider_new_for_bytes(PL_CLIP_MIME_TYPE, colours),
        gdk_content_provider_new_typed(GDK_TYPE_TEXTURE, texture),
    };
    g_autoptr(GdkContentProvider) all = gdk_content_provider_new_union(forms, G_N_ELEMENTS(forms));

    gdk_clipboard_set_content(gtk_widget_get_clipboard(GTK_WIDGET(self)), all);
}

static void paste_picture(GObject *clipboard, GAsyncResult *result, gpointer data)
{
    g_autoptr(PlTileBoard) self = data;
    g_autoptr(GdkTexture) texture =
        gdk_clipboard_read_texture_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    g_autoptr(PlImage) image = NULL;

    if (texture != NULL &&
        MAX(gdk_texture_get_width(texture), gdk_texture_get_height(texture)) <= PL_IMAGE_MAX_SIZE) {
        image = pl_image_new(gdk_texture_get_width(texture), gdk_texture_get_height(texture));
        gdk_texture_download(texture, cairo_image_surface_get_data(image),
                             cairo_image_surface_get_stride(image));
    }
    if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        pl_easel_paste_picture(self->easel, image);
}

static void paste_colours(GObject *sink, GAsyncResult *result, gpointer data)
{
    g_autoptr(PlTileBoard) self = data;
    g_autofree PlClip *clip = g_new(PlClip, 1);
    gboolean is_read = g_output_stream_splice_finish(G_OUTPUT_STREAM(sink), result, NULL) > 0;
    g_autoptr(GBytes) bytes =
        is_read ? g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(sink)) : NULL;

    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    if (is_read && pl_clip_deserialise(clip, bytes))
        pl_easel_paste(self->easel, clip);
    else
        pl_easel_paste_picture(self->easel, NULL);
}

static void read_colours(GObject *clipboard, GAsyncResult *result, gpointer data)
{
    g_autoptr(PlTileBoard) self = data;
    g_autoptr(GInputStream) source =
        gdk_clipboard_read_finish(GDK_CLIPBOARD(clipboard), result, NULL, NULL);
    g_autoptr(GOutputStream) sink = g_memory_output_stream_new_resizable();

    if (source != NULL)
        g_output_stream_splice_async(
            sink, source, G_OUTPUT_STREAM_SPLICE_CLOSE_SOURCE | G_OUTPUT_STREAM_SPLICE_CLOSE_TARGET,
            G_PRIORITY_DEFAULT, NULL, paste_colours, g_object_ref(self));
    else if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        pl_easel_paste_picture(self->easel, NULL);
}

/* Only what is offered is asked for: some programs answer any request with what they have. */
void pl_tile_board_paste(PlTileBoard *self)
{
    static const char *types[] = { PL_CLIP_MIME_TYPE, NULL };
    GdkClipboard *clipboard = gtk_widget_get_clipboard(GTK_WIDGET(self));
    GdkContentFormats *offered = gdk_clipboard_get_formats(clipboard);

    if (gdk_content_formats_contain_mime_type(offered, PL_CLIP_MIME_TYPE))
        gdk_clipboard_read_async(clipboard, types, G_PRIORITY_DEFAULT, NULL, read_colours,
                                 g_object_ref(self));
    else if (gdk_content_formats_contain_gtype(offered, GDK_TYPE_TEXTURE))
        gdk_clipboard_read_texture_async(clipboard, NULL, paste_picture, g_object_ref(self));
    else
        pl_easel_paste_picture(self->easel, NULL);
}

/* The widget */

static void pl_tile_board_dispose(GObject *object)
{
    g_clear_object(&PL_TILE_BOARD(object)->easel);
    G_OBJECT_CLASS(pl_tile_board_parent_class)->dispose(object);
}

static void pl_tile_board_class_init(PlTileBoardClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = pl_tile_board_dispose;
    GTK_WIDGET_CLASS(klass)->snapshot = pl_tile_board_snapshot;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void add_controller(PlTileBoard *self, gpointer controller, const char *signal,
                           GCallback func, const char *last_signal, GCallback last_func)
{
    pl_listen(self, controller, signal, func);
    pl_listen(self, controller, last_signal, last_func);
    gtk_widget_add_controller(GTK_WIDGET(self), controller);
}

static void pl_tile_board_init(PlTileBoard *self)
{
    GtkGesture *gesture = gtk_gesture_drag_new();

    gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), "crosshair");
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(gesture), 0);
    pl_listen(self, gesture, "drag-update", G_CALLBACK(drag));
    add_controller(self, gesture, "drag-begin", G_CALLBACK(press), "drag-end",
                   G_CALLBACK(end_stroke));
    add_controller(self, gtk_event_controller_motion_new(), "motion", G_CALLBACK(move_pointer),
                   "leave", G_CALLBACK(leave));
    add_controller(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(press_key),
                   "key-released", G_CALLBACK(release_key));
    add_controller(self, gtk_event_controller_focus_new(), "enter",
                   G_CALLBACK(gtk_widget_queue_draw), "leave", G_CALLBACK(end_stroke));
    g_signal_connect(self, "notify::has-focus", G_CALLBACK(gtk_widget_queue_draw), NULL);
    g_signal_connect(self, "unmap", G_CALLBACK(end_stroke), NULL);
}

void pl_tile_board_set_easel(PlTileBoard *self, PlEasel *easel)
{
    g_return_if_fail(PL_IS_TILE_BOARD(self) && self->easel == NULL);

    self->easel = g_object_ref(easel);
}

PlEasel *pl_tile_board_get_easel(PlTileBoard *self)
{
    g_return_val_if_fail(PL_IS_TILE_BOARD(self), NULL);

    return self->easel;
}
