/* The canvas's scrolling and zoom. The adjustments count widget pixels. */
#include "app/canvas/pl-canvas-private.h"

#include <math.h>

#include "app/widgets/pl-settings.h"

/* Kept in view beside the cursor, so that one sees where it is going. */
#define MARGIN_COLUMNS 2

#define ACROSS GTK_ORIENTATION_HORIZONTAL
#define DOWN GTK_ORIENTATION_VERTICAL

static double get_scroll(const PlCanvas *self, GtkOrientation orientation)
{
    return gtk_adjustment_get_value(self->adjustments[orientation]);
}

PlViewport pl_canvas_get_viewport(PlCanvas *self)
{
    return pl_viewport_make(
        gtk_widget_get_width(GTK_WIDGET(self)), gtk_widget_get_height(GTK_WIDGET(self)), self->zoom,
        (int)lround(get_scroll(self, ACROSS)), (int)lround(get_scroll(self, DOWN)));
}

static void follow_adjustment(PlCanvas *self)
{
    gtk_widget_queue_draw(GTK_WIDGET(self));
    if (self->toolbox != NULL && self->pointer.grab == PL_GRAB_NONE)
        pl_canvas_track_pointer(self);
}

void pl_canvas_set_adjustment(PlCanvas *self, GtkOrientation orientation, GtkAdjustment *adjustment)
{
    GtkAdjustment **field = &self->adjustments[orientation];
    g_autoptr(GtkAdjustment) old = *field;

    if (old != NULL)
        g_signal_handlers_disconnect_by_data(old, self);
    *field =
        g_object_ref_sink(adjustment != NULL ? adjustment : gtk_adjustment_new(0, 0, 0, 0, 0, 0));
    g_signal_connect_object(*field, "value-changed", G_CALLBACK(follow_adjustment), self,
                            G_CONNECT_SWAPPED);
    gtk_widget_queue_allocate(GTK_WIDGET(self));
}

static void configure(PlCanvas *self, GtkOrientation orientation, double value, double extent)
{
    int page = gtk_widget_get_size(GTK_WIDGET(self), orientation);

    gtk_adjustment_configure(self->adjustments[orientation], value, 0, MAX(extent, page),
                             PL_CELL_PIXELS * self->zoom, page, page);
}

static void show(PlCanvas *self, int zoom, double scroll_x, double scroll_y)
{
    guint n_columns = pl_document_get_scene(self->document)->grid->n_columns;
    double width = (double)n_columns * PL_CELL_PIXELS * zoom;
    int old_zoom = self->zoom;

    /* A drag can shorten the area, and the view must not slide from under the pointer then. */
    if (pl_toolbox_is_busy(self->toolbox))
        width = MAX(width, scroll_x + gtk_widget_get_width(GTK_WIDGET(self)));
    self->zoom = zoom;
    configure(self, ACROSS, scroll_x, width);
    configure(self, DOWN, scroll_y, pl_viewport_measure_height(zoom));
    if (zoom != old_zoom) {
        g_object_notify(G_OBJECT(self), "zoom");
        pl_canvas_refresh(self);
    }
}

static int choose_zoom(PlCanvas *self)
{
    return self->wanted_zoom != PL_ZOOM_TO_FIT
               ? self->wanted_zoom
               : pl_viewport_fit_zoom(gtk_widget_get_height(GTK_WIDGET(self)));
}

void pl_canvas_update_extent(PlCanvas *self)
{
    int zoom = choose_zoom(self);

    show(self, zoom, get_scroll(self, ACROSS) * zoom / self->zoom, get_scroll(self, DOWN));
}

void pl_canvas_zoom_about(PlCanvas *self, int zoom, double x, double y)
{
    PlViewport old = pl_canvas_get_viewport(self);

    self->wanted_zoom = zoom;
    zoom = choose_zoom(self);
    show(self, zoom, (x - old.x) * zoom / old.zoom - x,
         (y - old.y) * zoom / old.zoom - y + PL_RULER_HEIGHT);
    g_settings_set_int(pl_settings_get(), "zoom", self->wanted_zoom);
}

void pl_canvas_follow_place(PlCanvas *self)
{
    PlId area = pl_document_get_place(self->document)->area;

    if (self->shown_area != PL_NO_ID)
        g_hash_table_insert(self->positions, GUINT_TO_POINTER(self->shown_area),
                            GINT_TO_POINTER((int)get_scroll(self, ACROSS) / self->zoom));
    if (area == self->shown_area && area != PL_NO_ID)
        return;

    int x = GPOINTER_TO_INT(g_hash_table_lookup(self->positions, GUINT_TO_POINTER(area)));
    self->shown_area = area;
    pl_cursor_move_to(&self->cursor, x / PL_CELL_PIXELS, self->cursor.row);
    show(self, self->zoom, x * self->zoom, get_scroll(self, DOWN));
}

void pl_canvas_scroll_by(PlCanvas *self, double x, double y)
{
    gtk_adjustment_set_value(self->adjustments[ACROSS], get_scroll(self, ACROSS) + x);
    gtk_adjustment_set_value(self->adjustments[DOWN], get_scroll(self, DOWN) + y);
}

void pl_canvas_scroll_to_cells(PlCanvas *self, const PlRect *cells)
{
    int size = PL_CELL_PIXELS * self->zoom;

    gtk_adjustment_clamp_page(self->adjustments[ACROSS], (cells->column - MARGIN_COLUMNS) * size,
                              (cells->column + cells->width + MARGIN_COLUMNS) * size);
    if (cells->row < PL_ROWS)
        gtk_adjustment_clamp_page(self->adjustments[DOWN], cells->row * size,
                                  (cells->row + cells->height) * size +
                                      pl_viewport_measure_height(0));
}

void pl_canvas_centre_column(PlCanvas *self, int column)
{
    gtk_adjustment_set_value(self->adjustments[ACROSS],
                             (column + 0.5) * PL_CELL_PIXELS * self->zoom -
                                 gtk_widget_get_width(GTK_WIDGET(self)) / 2.0);
}
