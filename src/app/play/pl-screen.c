#include "app/play/pl-screen.h"

#include <math.h>

#include "app/widgets/pl-settings.h"

/* Televisions hid this many lines at the top and at the bottom, and games leave rubbish there. */
#define OVERSCAN 8
#define SHOWN_HEIGHT (PL_NES_HEIGHT - 2 * OVERSCAN)
/* Even pixels are worth a picture that is this much smaller than it could be. */
#define MIN_FILL 0.7

struct _PlScreen {
    GtkWidget parent_instance;
    cairo_surface_t *surface;
    PlNesPicture *picture; /* owned; the last, if any, for when the master palette changes */
};

G_DEFINE_FINAL_TYPE(PlScreen, pl_screen, GTK_TYPE_WIDGET)

static void convert_picture(PlScreen *self)
{
    if (self->picture == NULL)
        return;
    cairo_surface_flush(self->surface);
    pl_nes_picture_to_rgb(self->picture, (guint32 *)cairo_image_surface_get_data(self->surface),
                          cairo_image_surface_get_stride(self->surface));
    cairo_surface_mark_dirty(self->surface);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void pl_screen_set_picture(PlScreen *self, const PlNesPicture *picture)
{
    g_return_if_fail(PL_IS_SCREEN(self));

    if (self->picture == NULL)
        self->picture = g_new(PlNesPicture, 1);
    *self->picture = *picture;
    convert_picture(self);
}

static double choose_scale(GtkWidget *widget)
{
    int density = gtk_widget_get_scale_factor(widget);
    double largest = MIN((double)gtk_widget_get_width(widget) / PL_NES_WIDTH,
                         (double)gtk_widget_get_height(widget) / SHOWN_HEIGHT);
    double even = floor(largest * density) / density;

    return even >= largest * MIN_FILL ? even : largest;
}

static void pl_screen_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    double scale = choose_scale(widget);
    double width = PL_NES_WIDTH * scale;
    double height = SHOWN_HEIGHT * scale;
    double x = floor((gtk_widget_get_width(widget) - width) / 2);
    double y = floor((gtk_widget_get_height(widget) - height) / 2);

    if (scale <= 0)
        return;

    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(x, y, width, height));
    cairo_translate(cr, x, y);
    cairo_scale(cr, scale, scale);
    cairo_set_source_surface(cr, PL_SCREEN(widget)->surface, 0, -OVERSCAN);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
    cairo_rectangle(cr, 0, 0, PL_NES_WIDTH, SHOWN_HEIGHT);
    cairo_fill(cr);
    cairo_destroy(cr);
}

static void pl_screen_finalize(GObject *object)
{
    cairo_surface_destroy(PL_SCREEN(object)->surface);
    g_free(PL_SCREEN(object)->picture);
    G_OBJECT_CLASS(pl_screen_parent_class)->finalize(object);
}

static void pl_screen_class_init(PlScreenClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = pl_screen_finalize;
    widget_class->snapshot = pl_screen_snapshot;
    gtk_widget_class_set_css_name(widget_class, "screen");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void pl_screen_init(PlScreen *self)
{
    self->surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, PL_NES_WIDTH, PL_NES_HEIGHT);
    pl_settings_follow_palette(self, G_CALLBACK(convert_picture));
}
