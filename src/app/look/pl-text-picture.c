#include "app/look/pl-text-picture.h"

#include <math.h>

#include "app/widgets/pl-paint.h"
#include "app/widgets/pl-widget.h"
#include "render/pl-art.h"

/* A television shows no more, and no text goes lower. */
#define SHOWN_ROWS 28
#define WIDTH (PL_NAMETABLE_COLUMNS * PL_TILE_SIZE)
#define HEIGHT (SHOWN_ROWS * PL_TILE_SIZE)
#define USUAL_ZOOM 2

#define CARET_WIDTH 2
#define LINE_MARGIN 4 /* which keeps the frame clear of a full stop */

struct _PlTextPicture {
    GtkWidget parent_instance;
    PlDocument *document; /* owned */
    GtkIMContext *input;  /* owned */
    PlImage *image;       /* owned */
    char *reason;         /* owned; nullable */

    PlCaret caret;
    PlRevision revision; /* of the ROM to which the caret was last fitted */
    gboolean is_in_line;
    PlExtent line;

    gboolean holds_line;           /* the pointer does */
    int moved_columns, moved_rows; /* by this drag so far */
};

G_DEFINE_FINAL_TYPE(PlTextPicture, pl_text_picture, GTK_TYPE_WIDGET)

static guint changed_signal;

static const PlGame *get_game(PlTextPicture *self)
{
    return pl_document_get_game(self->document);
}

static PlWording *read_wording(PlTextPicture *self)
{
    return pl_wording_new(pl_game_get_layout(get_game(self)));
}

static void redraw(PlTextPicture *self)
{
    g_autofree PlWording *wording = read_wording(self);

    self->revision = pl_game_get_rom_revision(get_game(self));
    self->is_in_line = pl_caret_find_line(&self->caret, wording, &self->line);
    cairo_surface_destroy(self->image);
    self->image = pl_typing_render(wording->map.layout, self->caret.screen);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* Returns: the side of a cell, in the widget's pixels */
static int measure_cell(int width)
{
    return MAX(width / WIDTH, 1) * PL_TILE_SIZE;
}

static int get_cell(PlTextPicture *self)
{
    return measure_cell(gtk_widget_get_width(GTK_WIDGET(self)));
}

static int get_left(PlTextPicture *self)
{
    return (gtk_widget_get_width(GTK_WIDGET(self)) - get_cell(self) * PL_NAMETABLE_COLUMNS) / 2;
}

/* Returns: (nullable): the scrolled window around the picture */
static GtkScrolledWindow *get_scroller(PlTextPicture *self)
{
    return GTK_SCROLLED_WINDOW(gtk_widget_get_ancestor(GTK_WIDGET(self), GTK_TYPE_SCROLLED_WINDOW));
}

static void scroll_to_caret(PlTextPicture *self)
{
    GtkScrolledWindow *scroller = get_scroller(self);
    graphene_point_t top = GRAPHENE_POINT_INIT(0, self->caret.row * get_cell(self)), shown;

    if (scroller == NULL ||
        !gtk_widget_compute_point(GTK_WIDGET(self), GTK_WIDGET(scroller), &top, &shown))
        return;

    GtkAdjustment *adjustment = gtk_scrolled_window_get_vadjustment(scroller);
    double y = gtk_adjustment_get_value(adjustment) + shown.y;
    gtk_adjustment_clamp_page(adjustment, y, y + get_cell(self));
}

/* GTK would scroll all of the picture into view, and so move it under the pointer. */
static void take_focus_in_place(PlTextPicture *self)
{
    GtkWidget *viewport = gtk_widget_get_ancestor(GTK_WIDGET(self), GTK_TYPE_VIEWPORT);

    if (viewport != NULL)
        gtk_viewport_set_scroll_to_focus(GTK_VIEWPORT(viewport), FALSE);
    gtk_widget_grab_focus(GTK_WIDGET(self));
    if (viewport != NULL)
        gtk_viewport_set_scroll_to_focus(GTK_VIEWPORT(viewport), TRUE);
}

/* Ends all that the user does. Takes @error, which is %NULL unless that was refused. */
static void conclude(PlTextPicture *self, GError *error)
{
    g_free(self->reason);
    self->reason = error != NULL ? g_strdup(error->message) : NULL;
    g_clear_error(&error);
    redraw(self);
    scroll_to_caret(self);
    g_signal_emit(self, changed_signal, 0);
}

void pl_text_picture_show(PlTextPicture *self, PlDocument *document, PlTextScreen screen)
{
    gboolean is_other = g_set_object(&self->document, document) || screen != self->caret.screen;
    g_autofree PlWording *wording = read_wording(self);

    if (is_other || self->revision != pl_game_get_rom_revision(get_game(self))) {
        g_clear_pointer(&self->reason, g_free);
        if (is_other)
            self->caret = pl_caret_for_screen(wording, screen);
        else
            pl_caret_follow(&self->caret, wording);
    }
    redraw(self);
}

const PlCaret *pl_text_picture_get_caret(PlTextPicture *self)
{
    return &self->caret;
}

const char *pl_text_picture_get_reason(PlTextPicture *self)
{
    return self->reason;
}

/* The keyboard */

void pl_text_picture_centre_line(PlTextPicture *self)
{
    GError *error = NULL;

    pl_typing_centre_line(self->document, &self->caret, &error);
    conclude(self, error);
}

static void type(PlTextPicture *self, const char *text)
{
    GError *error = NULL;

    pl_typing_insert(self->document, &self->caret, text, &error);
    conclude(self, error);
}

static void type_pasted(GObject *clipboard, GAsyncResult *result, gpointer data)
{
    g_autoptr(PlTextPicture) self = data;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);

    if (text != NULL && self->document != NULL)
        type(self, g_strstrip(g_strdelimit(text, "\r\n\t", ' ')));
}

static void paste(GtkWidget *widget, const char *name, GVariant *parameter)
{
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(widget), NULL, type_pasted,
                                  g_object_ref(widget));
}

static void centre(GtkWidget *widget, const char *name, GVariant *parameter)
{
    pl_text_picture_centre_line(PL_TEXT_PICTURE(widget));
}

static void step(GtkWidget *widget, const char *name, GVariant *parameter)
{
    PlTextPicture *self = PL_TEXT_PICTURE(widget);
    g_autofree PlWording *wording = read_wording(self);

    pl_caret_step(&self->caret, wording, g_variant_get_int32(parameter));
    conclude(self, NULL);
}

static void delete_item(GtkWidget *widget, const char *name, GVariant *parameter)
{
    PlTextPicture *self = PL_TEXT_PICTURE(widget);
    GError *error = NULL;

    pl_typing_delete(self->document, &self->caret, g_variant_get_boolean(parameter), &error);
    conclude(self, error);
}

static void break_line(GtkWidget *widget, const char *name, GVariant *parameter)
{
    PlTextPicture *self = PL_TEXT_PICTURE(widget);
    GError *error = NULL;

    pl_typing_break_line(self->document, &self->caret, &error);
    conclude(self, error);
}

static void move_line(GtkWidget *widget, const char *name, GVariant *parameter)
{
    PlTextPicture *self = PL_TEXT_PICTURE(widget);
    GError *error = NULL;
    int columns = 0, rows = 0;

    g_variant_get(parameter, "(ii)", &columns, &rows);
    pl_typing_move_line(self->document, &self->caret, columns, rows, &error);
    conclude(self, error);
}

/* The pointer */

static void begin_drag(PlTextPicture *self, double x, double y)
{
    g_autofree PlWording *wording = read_wording(self);
    double column = (x - get_left(self)) / get_cell(self);
    int row = (int)floor(y / get_cell(self));

    take_focus_in_place(self);
    pl_caret_place(&self->caret, wording, (int)round(column), row);
    conclude(self, NULL);
    self->holds_line = self->is_in_line && self->caret.row == row && column >= self->line.start &&
                       column < self->line.end;
    self->moved_columns = self->moved_rows = 0;
}

static void update_drag(PlTextPicture *self, double dx, double dy)
{
    int columns = (int)round(dx / get_cell(self)), rows = (int)round(dy / get_cell(self));
    GError *error = NULL;

    if (!self->holds_line || (columns == self->moved_columns && rows == self->moved_rows))
        return;
    if (pl_typing_move_line(self->document, &self->caret, columns - self->moved_columns,
                            rows - self->moved_rows, &error)) {
        self->moved_columns = columns;
        self->moved_rows = rows;
    }
    conclude(self, error);
}

/* The widget */

static void paint_caret(PlTextPicture *self, GtkSnapshot *snapshot)
{
    PlPaint paint = { .snapshot = snapshot, .widget = GTK_WIDGET(self) };
    int cell = get_cell(self), left = get_left(self), top = self->caret.row * cell;
    GdkRectangle line = { left + (int)self->line.start * cell - LINE_MARGIN, top - LINE_MARGIN,
                          (int)(self->line.end - self->line.start) * cell + 2 * LINE_MARGIN,
                          cell + 2 * LINE_MARGIN };
    GdkRectangle bar = { left + MIN(self->caret.column * cell, PL_NAMETABLE_COLUMNS * cell - 1) - 1,
                         top - 1, CARET_WIDTH, cell + 2 };

    pl_paint_begin(&paint);
    if (self->is_in_line)
        pl_paint_outline(&paint, &line, PL_INK_SELECTION, PL_LINE_THIN);
    if (gtk_widget_has_focus(GTK_WIDGET(self)))
        pl_paint_fill(&paint, &bar, PL_INK_SELECTION, 1);
    pl_paint_end(&paint);
}

static void pl_text_picture_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    PlTextPicture *self = PL_TEXT_PICTURE(widget);
    int cell = get_cell(self), left = get_left(self);

    if (self->image == NULL)
        return;

    cairo_t *cr = gtk_snapshot_append_cairo(
        snapshot, &GRAPHENE_RECT_INIT(left, 0, cell * PL_NAMETABLE_COLUMNS, cell * SHOWN_ROWS));
    pl_image_draw(self->image, cr, left, 0, (double)cell / PL_TILE_SIZE, CAIRO_FILTER_NEAREST);
    cairo_destroy(cr);
    if (self->caret.text < PL_N_TEXTS)
        paint_caret(self, snapshot);
}

static GtkSizeRequestMode pl_text_picture_get_request_mode(GtkWidget *widget)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void pl_text_picture_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                                    int *minimum, int *natural, int *minimum_baseline,
                                    int *natural_baseline)
{
    if (orientation == GTK_ORIENTATION_HORIZONTAL) {
        *minimum = WIDTH;
        *natural = WIDTH * USUAL_ZOOM;
    } else {
        *minimum = *natural = for_size >= 0 ? measure_cell(for_size) * SHOWN_ROWS : HEIGHT;
    }
}

static void pl_text_picture_dispose(GObject *object)
{
    PlTextPicture *self = PL_TEXT_PICTURE(object);

    if (self->input != NULL)
        gtk_im_context_set_client_widget(self->input, NULL);
    g_clear_object(&self->input);
    g_clear_object(&self->document);
    g_clear_pointer(&self->image, cairo_surface_destroy);
    g_clear_pointer(&self->reason, g_free);
    G_OBJECT_CLASS(pl_text_picture_parent_class)->dispose(object);
}

static void add_bindings(GtkWidgetClass *klass)
{
    static const struct {
        guint key, pad_key;
        int columns, rows;
    } steps[] = {
        [PL_CARET_LEFT] = { GDK_KEY_Left, GDK_KEY_KP_Left, -1, 0 },
        [PL_CARET_RIGHT] = { GDK_KEY_Right, GDK_KEY_KP_Right, 1, 0 },
        [PL_CARET_UP] = { GDK_KEY_Up, GDK_KEY_KP_Up, 0, -1 },
        [PL_CARET_DOWN] = { GDK_KEY_Down, GDK_KEY_KP_Down, 0, 1 },
        [PL_CARET_HOME] = { GDK_KEY_Home, GDK_KEY_KP_Home },
        [PL_CARET_END] = { GDK_KEY_End, GDK_KEY_KP_End },
    };

    for (int i = 0; i < (int)G_N_ELEMENTS(steps); i++) {
        gtk_widget_class_add_binding_action(klass, steps[i].key, 0, "typing.step", "i", i);
        gtk_widget_class_add_binding_action(klass, steps[i].pad_key, 0, "typing.step", "i", i);
        if (i <= PL_CARET_DOWN)
            gtk_widget_class_add_binding_action(klass, steps[i].key, GDK_ALT_MASK,
                                                "typing.move-line", "(ii)", steps[i].columns,
                                                steps[i].rows);
    }
    gtk_widget_class_add_binding_action(klass, GDK_KEY_BackSpace, 0, "typing.delete", "b", FALSE);
    gtk_widget_class_add_binding_action(klass, GDK_KEY_BackSpace, GDK_SHIFT_MASK, "typing.delete",
                                        "b", FALSE);
    gtk_widget_class_add_binding_action(klass, GDK_KEY_Delete, 0, "typing.delete", "b", TRUE);
    gtk_widget_class_add_binding_action(klass, GDK_KEY_Return, 0, "typing.break-line", NULL);
    gtk_widget_class_add_binding_action(klass, GDK_KEY_KP_Enter, 0, "typing.break-line", NULL);
    gtk_widget_class_add_binding_action(klass, GDK_KEY_e, GDK_CONTROL_MASK, "typing.centre", NULL);
    gtk_widget_class_add_binding_action(klass, GDK_KEY_v, GDK_CONTROL_MASK, "typing.paste", NULL);
}

static void pl_text_picture_class_init(PlTextPictureClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = pl_text_picture_dispose;
    widget_class->snapshot = pl_text_picture_snapshot;
    widget_class->get_request_mode = pl_text_picture_get_request_mode;
    widget_class->measure = pl_text_picture_measure;
    changed_signal = g_signal_new("changed", PL_TYPE_TEXT_PICTURE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);

    gtk_widget_class_install_action(widget_class, "typing.step", "i", step);
    gtk_widget_class_install_action(widget_class, "typing.move-line", "(ii)", move_line);
    gtk_widget_class_install_action(widget_class, "typing.delete", "b", delete_item);
    gtk_widget_class_install_action(widget_class, "typing.break-line", NULL, break_line);
    gtk_widget_class_install_action(widget_class, "typing.centre", NULL, centre);
    gtk_widget_class_install_action(widget_class, "typing.paste", NULL, paste);
    add_bindings(widget_class);
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void pl_text_picture_init(PlTextPicture *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    GtkEventController *keys = gtk_event_controller_key_new();
    GtkGesture *drag = gtk_gesture_drag_new();

    gtk_widget_set_focusable(widget, TRUE);
    gtk_widget_set_cursor_from_name(widget, "text");
    g_signal_connect(self, "notify::has-focus", G_CALLBACK(gtk_widget_queue_draw), NULL);

    /* The font has only Latin letters, so this composes keys but brings up no input method. */
    self->input = gtk_im_context_simple_new();
    gtk_im_context_set_client_widget(self->input, widget);
    pl_listen(self, self->input, "commit", G_CALLBACK(type));
    gtk_event_controller_key_set_im_context(GTK_EVENT_CONTROLLER_KEY(keys), self->input);
    gtk_widget_add_controller(widget, keys);

    pl_listen(self, drag, "drag-begin", G_CALLBACK(begin_drag));
    pl_listen(self, drag, "drag-update", G_CALLBACK(update_drag));
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));
}
