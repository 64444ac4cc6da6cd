#include "app/canvas/pl-scroller.h"

#include <math.h>

#include "app/widgets/pl-settings.h"
#include "game/model/pl-entrance.h"

#define ZOOM_TO_FIT 0

/* Kept in view beside the cursor, so that one sees where it is going. */
#define MARGIN_COLUMNS 2

#define ACROSS GTK_ORIENTATION_HORIZONTAL
#define DOWN GTK_ORIENTATION_VERTICAL

void pl_scroller_init(PlScroller *self)
{
    self->positions = g_hash_table_new(NULL, NULL);
    self->wanted_zoom = g_settings_get_int(pl_settings_get(), "zoom");
    self->zoom = MAX(self->wanted_zoom, 1);
}

void pl_scroller_clear(PlScroller *self)
{
    g_clear_object(&self->adjustments[ACROSS]);
    g_clear_object(&self->adjustments[DOWN]);
    g_clear_pointer(&self->positions, g_hash_table_unref);
}

void pl_scroller_set_adjustment(PlScroller *self, GtkOrientation orientation,
                                GtkAdjustment *adjustment)
{
    GtkAdjustment **field = &self->adjustments[orientation];
    g_autoptr(GtkAdjustment) old = *field;

    if (old != NULL)
        g_signal_handlers_disconnect_by_data(old, self->widget);
    *field =
        g_object_ref_sink(adjustment != NULL ? adjustment : gtk_adjustment_new(0, 0, 0, 0, 0, 0));
    g_signal_connect_object(*field, "value-changed", G_CALLBACK(self->moved), self->widget,
                            G_CONNECT_SWAPPED);
    gtk_widget_queue_allocate(self->widget);
}

static double get_scroll(const PlScroller *self, GtkOrientation orientation)
{
    return gtk_adjustment_get_value(self->adjustments[orientation]);
}

PlViewport pl_scroller_get_viewport(const PlScroller *self)
{
    return pl_viewport_make(gtk_widget_get_width(self->widget), gtk_widget_get_height(self->widget),
                            self->zoom, (int)lround(get_scroll(self, ACROSS)),
                            (int)lround(get_scroll(self, DOWN)));
}

static void configure(PlScroller *self, GtkOrientation orientation, double value, double extent)
{
    int page = gtk_widget_get_size(self->widget, orientation);

    gtk_adjustment_configure(self->adjustments[orientation], value, 0, MAX(extent, page),
                             PL_CELL_PIXELS * self->zoom, page, page);
}

static void show(PlScroller *self, int zoom, double scroll_x, double scroll_y)
{
    guint n_columns = pl_document_get_scene(self->document)->grid->n_columns;
    double width = (double)n_columns * PL_CELL_PIXELS * zoom;
    int old_zoom = self->zoom;

    if (self->held)
        width = MAX(width, scroll_x + gtk_widget_get_width(self->widget));
    self->zoom = zoom;
    configure(self, ACROSS, scroll_x, width);
    configure(self, DOWN, scroll_y, pl_viewport_measure_height(zoom));
    if (zoom != old_zoom) {
        g_object_notify(G_OBJECT(self->widget), "zoom");
        self->moved(self->widget);
    }
}

/* To fit is to show all rows, and as many columns as the player sees. */
static int choose_zoom(const PlScroller *self)
{
    int for_width = gtk_widget_get_width(self->widget) / (PL_PAGE_COLUMNS * PL_CELL_PIXELS);

    if (self->wanted_zoom != ZOOM_TO_FIT)
        return self->wanted_zoom;
    return CLAMP(for_width, 1, pl_viewport_fit_zoom(gtk_widget_get_height(self->widget)));
}

void pl_scroller_update(PlScroller *self)
{
    int zoom = choose_zoom(self);

    show(self, zoom, get_scroll(self, ACROSS) * zoom / self->zoom, get_scroll(self, DOWN));
}

void pl_scroller_hold(PlScroller *self, gboolean held)
{
    self->held = held;
    pl_scroller_update(self);
}

static gpointer get_position_key(const PlScroller *self)
{
    return GUINT_TO_POINTER(self->area * PL_LINK_PAGES + self->entry_page);
}

int pl_scroller_follow_place(PlScroller *self)
{
    const PlPlace *place = pl_document_get_place(self->document);
    guint page = pl_place_find_entrance(pl_document_get_game(self->document), place).page;
    gboolean stays = place->area == self->area && page == self->entry_page;

    if (self->area != PL_NO_ID)
        g_hash_table_insert(self->positions, get_position_key(self),
                            GINT_TO_POINTER((int)get_scroll(self, ACROSS) / self->zoom));
    if (stays && place->area != PL_NO_ID)
        return -1;
    self->area = place->area;
    self->entry_page = page;

    gpointer left_at = NULL;
    int x = g_hash_table_lookup_extended(self->positions, get_position_key(self), NULL, &left_at)
                ? GPOINTER_TO_INT(left_at)
                : (int)page * PL_PAGE_COLUMNS * PL_CELL_PIXELS;
    show(self, self->zoom, x * self->zoom, get_scroll(self, DOWN));
    return x / PL_CELL_PIXELS;
}

void pl_scroller_zoom(PlScroller *self, int step, double x, double y)
{
    PlViewport old = pl_scroller_get_viewport(self);

    self->wanted_zoom = step != 0 ? CLAMP(self->zoom + step, 1, PL_MAX_ZOOM) : ZOOM_TO_FIT;

    int zoom = choose_zoom(self);
    show(self, zoom, (x - old.x) * zoom / old.zoom - x,
         (y - old.y) * zoom / old.zoom - y + PL_RULER_HEIGHT);
    g_settings_set_int(pl_settings_get(), "zoom", self->wanted_zoom);
}

void pl_scroller_scroll_by(PlScroller *self, double x, double y)
{
    gtk_adjustment_set_value(self->adjustments[ACROSS], get_scroll(self, ACROSS) + x);
    gtk_adjustment_set_value(self->adjustments[DOWN], get_scroll(self, DOWN) + y);
}

void pl_scroller_show_cells(PlScroller *self, const PlRect *cells)
{
    int size = PL_CELL_PIXELS * self->zoom;

    gtk_adjustment_clamp_page(self->adjustments[ACROSS], (cells->column - MARGIN_COLUMNS) * size,
                              (cells->column + cells->width + MARGIN_COLUMNS) * size);
    if (cells->row < PL_ROWS)
        gtk_adjustment_clamp_page(self->adjustments[DOWN], cells->row * size,
                                  (cells->row + cells->height) * size +
                                      pl_viewport_measure_height(0));
}

void pl_scroller_centre_column(PlScroller *self, int column)
{
    gtk_adjustment_set_value(self->adjustments[ACROSS],
                             (column + 0.5) * PL_CELL_PIXELS * self->zoom -
                                 gtk_widget_get_width(self->widget) / 2.0);
}
