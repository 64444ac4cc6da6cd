#include "app/look/pl-title-board.h"

#include <math.h>

#include "app/widgets/pl-widget.h"
#include "nes/pl-nes-picture.h"

#define COLUMNS PL_NAMETABLE_COLUMNS
#define LEAST_ZOOM 2
#define MARGIN 16 /* that is kept in view around the cursor */

#define LIGHT_INK 0xFFFFFFFF
#define DARK_INK 0xFF000000
#define FIXTURE_INK 0x70FFFFFF
#define GRID_INK 0x40000000
#define VEIL_INK 0x60000000

struct _PlTitleBoard {
    GtkWidget parent_instance;
    PlTitleEditor *editor; /* owned */
    int zoom;              /* the least one shrinks further, to show the whole screen */
    double pointer_x, pointer_y;
    gboolean is_hovered;
    gboolean keys_draw; /* the stroke lasts for as long as Shift is held */
};

G_DEFINE_FINAL_TYPE(PlTitleBoard, pl_title_board, GTK_TYPE_WIDGET)

static guint touched_signal;

static void touch(PlTitleBoard *self)
{
    gtk_widget_queue_draw(GTK_WIDGET(self));
    g_signal_emit(self, touched_signal, 0);
}

/* Painting */

/* Returns: the side of a cell, in the pixels of a board that is @height high */
static int measure_cell(const PlTitleBoard *self, int height)
{
    int most = self->zoom * PL_TILE_SIZE;

    return self->zoom > LEAST_ZOOM || height < 0
               ? most
               : CLAMP(height / PL_NAMETABLE_ROWS, PL_TILE_SIZE, most);
}

static double get_scale(const PlTitleBoard *self)
{
    return (double)measure_cell(self, gtk_widget_get_height(GTK_WIDGET(self))) / PL_TILE_SIZE;
}

static GdkRectangle enlarge(const PlTitleBoard *self, PlBox box)
{
    double scale = get_scale(self);

    return (GdkRectangle){ (int)round(box.x * scale), (int)round(box.y * scale),
                           (int)round(box.width * scale), (int)round(box.height * scale) };
}

static GdkRectangle locate_cell(const PlTitleBoard *self, guint cell)
{
    return enlarge(self, (PlBox){ (int)cell % COLUMNS * PL_TILE_SIZE,
                                  (int)cell / COLUMNS * PL_TILE_SIZE, PL_TILE_SIZE, PL_TILE_SIZE });
}

static void fill(cairo_t *cr, GdkRectangle box, guint32 ink)
{
    pl_image_set_source_colour(cr, ink);
    gdk_cairo_rectangle(cr, &box);
    cairo_fill(cr);
}

/* The game's own cells get a frame. Under an eraser, all that it cannot take is darker. */
static void draw_cells(const PlTitleBoard *self, cairo_t *cr, const PlTitlePicture *picture)
{
    gboolean erases =
        self->editor->tool <= PL_TITLE_TOOL_FILL && self->editor->paint == PL_TITLE_PAINT_LEVEL;

    for (guint cell = 0; cell < PL_NAMETABLE_TILES; cell++) {
        PlTitleRole role = picture->fixtures.roles[cell];

        if (erases && !picture->title.is_written[cell])
            fill(cr, locate_cell(self, cell), VEIL_INK);
        if (role != PL_TITLE_ROLE_NONE && role != PL_TITLE_ROLE_STATUS_BAR)
            pl_image_draw_frame(cr, locate_cell(self, cell), 1, FIXTURE_INK);
    }
}

/* It shows what shares a palette, or for the pixel pencil a tile. */
static void draw_grid(const PlTitleBoard *self, cairo_t *cr)
{
    int size = pl_title_editor_get_target(self->editor).width;
    int spacing = (int)(MAX(size, PL_TILE_SIZE) * get_scale(self));
    GdkRectangle all = enlarge(self, (PlBox){ 0, 0, PL_NES_WIDTH, PL_NES_HEIGHT });

    for (int at = spacing; size != PL_TILE_SIZE && at < all.width; at += spacing) {
        fill(cr, (GdkRectangle){ at, 0, 1, all.height }, GRID_INK);
        fill(cr, (GdkRectangle){ 0, at, all.width, 1 }, GRID_INK);
    }
}

static void draw_cursor(const PlTitleBoard *self, cairo_t *cr)
{
    GdkRectangle box = enlarge(self, pl_title_editor_get_target(self->editor));

    pl_image_draw_frame(cr, box, -2, DARK_INK);
    pl_image_draw_frame(cr, box, -1, LIGHT_INK);
    if (self->editor->tool == PL_TITLE_TOOL_TYPE)
        fill(cr, (GdkRectangle){ box.x, box.y + box.height - self->zoom, box.width, self->zoom },
             LIGHT_INK);
}

static void pl_title_board_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    PlTitleBoard *self = PL_TITLE_BOARD(widget);
    const PlTitlePicture *picture = pl_title_editor_get_picture(self->editor);
    g_autoptr(PlImage) image = pl_title_picture_render(picture);
    GdkRectangle all = enlarge(self, (PlBox){ 0, 0, PL_NES_WIDTH, PL_NES_HEIGHT });
    cairo_t *cr =
        gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, all.width, all.height));

    pl_image_draw(image, cr, 0, 0, get_scale(self), CAIRO_FILTER_NEAREST);
    if (self->is_hovered || gtk_widget_has_focus(widget)) {
        draw_cells(self, cr, picture);
        draw_grid(self, cr);
        draw_cursor(self, cr);
    }
    cairo_destroy(cr);
}

/* Size and scrolling */

static GtkSizeRequestMode pl_title_board_get_request_mode(GtkWidget *widget)
{
    return GTK_SIZE_REQUEST_WIDTH_FOR_HEIGHT;
}

static void pl_title_board_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                                   int *minimum, int *natural, int *minimum_baseline,
                                   int *natural_baseline)
{
    PlTitleBoard *self = PL_TITLE_BOARD(widget);
    gboolean is_width = orientation == GTK_ORIENTATION_HORIZONTAL;
    int n_cells = is_width ? COLUMNS : PL_NAMETABLE_ROWS;

    *minimum = n_cells * measure_cell(self, 0);
    *natural = n_cells * measure_cell(self, is_width ? for_size : -1);
}

static GtkScrolledWindow *get_scroller(PlTitleBoard *self)
{
    return GTK_SCROLLED_WINDOW(gtk_widget_get_ancestor(GTK_WIDGET(self), GTK_TYPE_SCROLLED_WINDOW));
}

static void reveal(PlTitleBoard *self, int margin)
{
    GdkRectangle box = enlarge(self, pl_title_editor_get_target(self->editor));
    GtkScrolledWindow *scroller = get_scroller(self);

    gtk_adjustment_clamp_page(gtk_scrolled_window_get_hadjustment(scroller), box.x - margin,
                              box.x + box.width + margin);
    gtk_adjustment_clamp_page(gtk_scrolled_window_get_vadjustment(scroller), box.y - margin,
                              box.y + box.height + margin);
}

/* The scrolled window knows a new size only in the next frame. */
static gboolean centre_cursor(GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
    PlTitleBoard *self = PL_TITLE_BOARD(widget);
    GtkWidget *scroller = GTK_WIDGET(get_scroller(self));

    if (gtk_widget_get_width(widget) != (int)(PL_NES_WIDTH * get_scale(self)))
        return G_SOURCE_CONTINUE;
    reveal(self, MIN(gtk_widget_get_width(scroller), gtk_widget_get_height(scroller)) / 2 -
                     2 * PL_TILE_SIZE * self->zoom);
    return G_SOURCE_REMOVE;
}

void pl_title_board_set_zoom(PlTitleBoard *self, int zoom)
{
    g_return_if_fail(PL_IS_TITLE_BOARD(self));

    if (zoom == self->zoom)
        return;
    self->zoom = zoom;
    gtk_widget_queue_resize(GTK_WIDGET(self));
    if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        gtk_widget_add_tick_callback(GTK_WIDGET(self), centre_cursor, NULL, NULL);
}

int pl_title_board_get_zoom(PlTitleBoard *self)
{
    return self->zoom;
}

/* The pointer */

static void point(PlTitleBoard *self, double x, double y)
{
    pl_title_editor_point(self->editor, (int)floor(x / get_scale(self)),
                          (int)floor(y / get_scale(self)));
    touch(self);
}

/* GTK repeats the last motion when widgets move, which must not take the cursor from the keys. */
static void move_pointer(PlTitleBoard *self, double x, double y)
{
    graphene_point_t at = { 0 };

    if (!gtk_widget_compute_point(GTK_WIDGET(self), GTK_WIDGET(get_scroller(self)),
                                  &GRAPHENE_POINT_INIT(x, y), &at) ||
        (fabs(at.x - self->pointer_x) < 1 && fabs(at.y - self->pointer_y) < 1))
        return;
    self->pointer_x = at.x;
    self->pointer_y = at.y;
    self->is_hovered = TRUE;
    if (self->editor->tool != PL_TITLE_TOOL_TYPE && !self->keys_draw)
        point(self, x, y);
}

static void leave(PlTitleBoard *self)
{
    self->is_hovered = FALSE;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void end_stroke(PlTitleBoard *self)
{
    self->keys_draw = FALSE;
    if (self->editor == NULL)
        return;
    pl_title_editor_release(self->editor);
    touch(self);
}

static void press(PlTitleBoard *self, double x, double y, GtkGestureSingle *gesture)
{
    end_stroke(self);
    gtk_widget_grab_focus(GTK_WIDGET(self));
    gtk_gesture_set_state(GTK_GESTURE(gesture), GTK_EVENT_SEQUENCE_CLAIMED);
    point(self, x, y);
    if (gtk_gesture_single_get_current_button(gesture) == GDK_BUTTON_PRIMARY)
        pl_title_editor_press(self->editor);
    else
        pl_title_editor_pick(self->editor);
}

static void drag(PlTitleBoard *self, double right, double down, GtkGestureDrag *gesture)
{
    double x, y;

    if (gtk_gesture_drag_get_start_point(gesture, &x, &y))
        point(self, x + right, y + down);
}

/* The keys */

static void step(PlTitleBoard *self, int right, int down, GdkModifierType held)
{
    int distance = held & GDK_CONTROL_MASK ? PL_TILE_SIZE : 1;
    gboolean draws = (held & GDK_SHIFT_MASK) != 0 && self->editor->tool <= PL_TITLE_TOOL_PIXELS;

    if (draws && !self->keys_draw)
        pl_title_editor_press(self->editor);
    else if (!draws && self->keys_draw)
        pl_title_editor_release(self->editor);
    self->keys_draw = draws;
    pl_title_editor_step(self->editor, right * distance, down * distance);
}

static void type_pasted(GObject *clipboard, GAsyncResult *result, gpointer data)
{
    g_autoptr(PlTitleBoard) self = data;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);

    if (text == NULL || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    pl_title_editor_type(self->editor, text);
    touch(self);
}

static gboolean type_key(PlTitleBoard *self, guint key, GdkModifierType held)
{
    gunichar character =
        key == GDK_KEY_Return || key == GDK_KEY_KP_Enter ? '\n' : gdk_keyval_to_unicode(key);
    char text[sizeof "123456"] = "";

    if (held & GDK_CONTROL_MASK) {
        if (gdk_keyval_to_lower(key) == GDK_KEY_v)
            gdk_clipboard_read_text_async(gtk_widget_get_clipboard(GTK_WIDGET(self)), NULL,
                                          type_pasted, g_object_ref(self));
        return gdk_keyval_to_lower(key) == GDK_KEY_v;
    }
    if (character != '\n' && (character == 0 || g_unichar_iscntrl(character)))
        return FALSE;
    g_unichar_to_utf8(character, text);
    pl_title_editor_type(self->editor, text);
    return TRUE;
}

static gboolean escape(PlTitleBoard *self)
{
    if (self->editor->tool != PL_TITLE_TOOL_TYPE)
        return pl_title_editor_cancel(self->editor);
    self->editor->tool = PL_TITLE_TOOL_PENCIL;
    return TRUE;
}

static gboolean use_key(PlTitleBoard *self, guint key, GdkModifierType held)
{
    gboolean types = self->editor->tool == PL_TITLE_TOOL_TYPE;

    switch (key) {
    case GDK_KEY_Left:
    case GDK_KEY_Right:
        step(self, key == GDK_KEY_Left ? -1 : 1, 0, held);
        return TRUE;
    case GDK_KEY_Up:
    case GDK_KEY_Down:
        step(self, 0, key == GDK_KEY_Up ? -1 : 1, held);
        return TRUE;
    case GDK_KEY_BackSpace:
    case GDK_KEY_Delete:
        if (types && key == GDK_KEY_BackSpace)
            pl_title_editor_step(self->editor, -1, 0);
        pl_title_editor_erase(self->editor);
        return TRUE;
    case GDK_KEY_Escape:
        return escape(self);
    default:
        break;
    }
    if (types)
        return type_key(self, key, held);
    if (key != GDK_KEY_Return && key != GDK_KEY_KP_Enter && key != GDK_KEY_space)
        return FALSE;
    pl_title_editor_press(self->editor);
    end_stroke(self);
    return TRUE;
}

static gboolean press_key(PlTitleBoard *self, guint key, guint code, GdkModifierType held)
{
    if (held & GDK_ALT_MASK || !use_key(self, key, held))
        return FALSE;
    reveal(self, MARGIN);
    touch(self);
    return TRUE;
}

static void release_key(PlTitleBoard *self, guint key)
{
    if (self->keys_draw && (key == GDK_KEY_Shift_L || key == GDK_KEY_Shift_R))
        end_stroke(self);
}

/* The widget */

static void pl_title_board_dispose(GObject *object)
{
    g_clear_pointer(&PL_TITLE_BOARD(object)->editor, pl_title_editor_free);
    G_OBJECT_CLASS(pl_title_board_parent_class)->dispose(object);
}

static void pl_title_board_class_init(PlTitleBoardClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = pl_title_board_dispose;
    GTK_WIDGET_CLASS(klass)->snapshot = pl_title_board_snapshot;
    GTK_WIDGET_CLASS(klass)->get_request_mode = pl_title_board_get_request_mode;
    GTK_WIDGET_CLASS(klass)->measure = pl_title_board_measure;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_IMG);
    touched_signal = g_signal_new("touched", G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
}

static void pl_title_board_init(PlTitleBoard *self)
{
    GtkEventController *gesture = GTK_EVENT_CONTROLLER(gtk_gesture_drag_new());
    GtkEventController *motion = gtk_event_controller_motion_new();
    GtkEventController *keys = gtk_event_controller_key_new();

    pl_title_board_set_zoom(self, LEAST_ZOOM);
    gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(gesture), 0);
    pl_listen(self, gesture, "drag-begin", G_CALLBACK(press));
    pl_listen(self, gesture, "drag-update", G_CALLBACK(drag));
    pl_listen(self, gesture, "drag-end", G_CALLBACK(end_stroke));
    pl_listen(self, motion, "motion", G_CALLBACK(move_pointer));
    pl_listen(self, motion, "leave", G_CALLBACK(leave));
    pl_listen(self, keys, "key-pressed", G_CALLBACK(press_key));
    pl_listen(self, keys, "key-released", G_CALLBACK(release_key));
    gtk_widget_add_controller(GTK_WIDGET(self), gesture);
    gtk_widget_add_controller(GTK_WIDGET(self), motion);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
    g_signal_connect(self, "notify::has-focus", G_CALLBACK(end_stroke), NULL);
    g_signal_connect(self, "unmap", G_CALLBACK(end_stroke), NULL);
}

void pl_title_board_set_editor(PlTitleBoard *self, PlTitleEditor *editor)
{
    g_return_if_fail(PL_IS_TITLE_BOARD(self) && self->editor == NULL);

    self->editor = editor;
}
