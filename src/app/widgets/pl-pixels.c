#include "app/widgets/pl-pixels.h"

#include <math.h>

#include "app/widgets/pl-glyph.h"

#define MAX_ZOOM 3
#define CORNER_DOT 2
#define LONE_DOT 3

struct _PlPixels {
    GtkWidget parent_instance;
    PlImage *image; /* owned; may be NULL */
    guint32 backdrop;
    PlBadge badge;
};

G_DEFINE_FINAL_TYPE(PlPixels, pl_pixels, GTK_TYPE_WIDGET)

/* Sizes are in the screen's own pixels. */
static void draw_image(cairo_t *cr, PlImage *image, int width, int height, int max_zoom)
{
    int image_width = cairo_image_surface_get_width(image);
    int image_height = cairo_image_surface_get_height(image);
    double zoom = MIN((double)width / image_width, (double)height / image_height);

    if (zoom >= 1)
        zoom = MIN(floor(zoom), max_zoom);
    pl_image_draw(image, cr, floor((width - image_width * zoom) / 2),
                  floor((height - image_height * zoom) / 2), zoom, CAIRO_FILTER_GOOD);
}

static void draw_badge(PlPixels *self, GtkSnapshot *snapshot, int width, int height)
{
    const int size = PL_BADGE_DOTS * CORNER_DOT;
    PlPaint paint = { .snapshot = snapshot, .widget = GTK_WIDGET(self) };

    pl_paint_begin(&paint);
    if (self->image != NULL)
        pl_badge_draw(&paint, self->badge, &(GdkRectangle){ width - size, 0, size, size },
                      CORNER_DOT);
    else
        pl_badge_draw(&paint, self->badge, &(GdkRectangle){ 0, 0, width, height }, LONE_DOT);
    pl_paint_end(&paint);
}

/* Not a texture: the cairo renderer converts each of those in each frame, repainted or not. */
static void pl_pixels_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    PlPixels *self = PL_PIXELS(widget);
    int width = gtk_widget_get_width(widget), height = gtk_widget_get_height(widget);
    int density = gtk_widget_get_scale_factor(widget);
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, width, height));

    pl_image_set_source_colour(cr, self->backdrop);
    cairo_paint(cr);
    cairo_scale(cr, 1.0 / density, 1.0 / density);
    if (self->image != NULL && width > 0 && height > 0)
        draw_image(cr, self->image, width * density, height * density, MAX_ZOOM * density);
    cairo_destroy(cr);
    if (self->badge.glyph != PL_GLYPH_NONE)
        draw_badge(self, snapshot, width, height);
}

static void pl_pixels_finalize(GObject *object)
{
    cairo_surface_destroy(PL_PIXELS(object)->image);
    G_OBJECT_CLASS(pl_pixels_parent_class)->finalize(object);
}

static void pl_pixels_class_init(PlPixelsClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = pl_pixels_finalize;
    widget_class->snapshot = pl_pixels_snapshot;
    gtk_widget_class_set_css_name(widget_class, "pixels");
    /* A label beside it always says what it shows. */
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void pl_pixels_init(PlPixels *self)
{
    gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
}

void pl_pixels_set_image(PlPixels *self, PlImage *image, guint32 backdrop)
{
    g_return_if_fail(PL_IS_PIXELS(self));

    g_autoptr(PlImage) old = self->image;
    gboolean same = old == image || (old != NULL && image != NULL && pl_image_equal(old, image));

    if (!same || backdrop != self->backdrop || self->badge.glyph != PL_GLYPH_NONE)
        gtk_widget_queue_draw(GTK_WIDGET(self));
    self->image = cairo_surface_reference(image);
    self->backdrop = backdrop;
    self->badge.glyph = PL_GLYPH_NONE;
}

void pl_pixels_set_thing(PlPixels *self, PlDocument *document, PlArt *art, const PlThing *thing)
{
    g_autoptr(PlImage) image = pl_swatch_for_thing(
        pl_document_get_game(document), art, pl_document_get_scene(document)->header.style, thing);

    pl_pixels_set_image(self, image, pl_art_get_backdrop(art));

    /* It gets the sign that it has on the canvas, if any. */
    self->badge = pl_badge_for_thing(thing);
    if (self->badge.glyph == PL_GLYPH_NONE && image == NULL)
        self->badge = (PlBadge){ PL_GLYPH_UNKNOWN, PL_INK_DARK };
    if (self->badge.glyph != PL_GLYPH_NONE)
        gtk_widget_queue_draw(GTK_WIDGET(self));
}
