#include "render/pl-image.h"

#define N_CHANNELS 4

PlImage *pl_image_new(int width, int height)
{
    return cairo_image_surface_create(CAIRO_FORMAT_ARGB32, CLAMP(width, 0, PL_IMAGE_MAX_SIZE),
                                      CLAMP(height, 0, PL_IMAGE_MAX_SIZE));
}

guint32 *pl_image_get_line(PlImage *image, int y)
{
    return (guint32 *)(cairo_image_surface_get_data(image) +
                       (gsize)y * cairo_image_surface_get_stride(image));
}

static void average_square(const guint8 *corner, gsize stride, int size, guint8 *mean)
{
    guint sums[N_CHANNELS] = { 0 };

    for (int y = 0; y < size; y++) {
        const guint8 *pixel = corner + y * stride;

        for (int x = 0; x < size; x++, pixel += N_CHANNELS) {
            for (int channel = 0; channel < N_CHANNELS; channel++)
                sums[channel] += pixel[channel];
        }
    }
    for (int channel = 0; channel < N_CHANNELS; channel++)
        mean[channel] = sums[channel] / (size * size);
}

PlImage *pl_image_shrink(PlImage *image, int factor)
{
    g_return_val_if_fail(factor > 0, NULL);

    int width = cairo_image_surface_get_width(image) / factor;
    int height = cairo_image_surface_get_height(image) / factor;
    gsize stride = cairo_image_surface_get_stride(image);
    PlImage *small = pl_image_new(width, height);

    cairo_surface_flush(image);
    for (int y = 0; y < height; y++) {
        const guint32 *from = pl_image_get_line(image, y * factor);
        guint32 *to = pl_image_get_line(small, y);

        for (int x = 0; x < width; x++, from += factor)
            average_square((const guint8 *)from, stride, factor, (guint8 *)&to[x]);
    }
    cairo_surface_mark_dirty(small);
    return small;
}

gboolean pl_image_equal(PlImage *a, PlImage *b)
{
    int width = cairo_image_surface_get_width(a), height = cairo_image_surface_get_height(a);

    if (width != cairo_image_surface_get_width(b) || height != cairo_image_surface_get_height(b))
        return FALSE;
    for (int y = 0; width > 0 && y < height; y++) {
        if (memcmp(pl_image_get_line(a, y), pl_image_get_line(b, y), width * sizeof(guint32)) != 0)
            return FALSE;
    }
    return TRUE;
}

void pl_image_draw(PlImage *image, cairo_t *cr, double x, double y, double zoom,
                   cairo_filter_t shrinking)
{
    cairo_save(cr);
    cairo_translate(cr, x, y);
    cairo_scale(cr, zoom, zoom);
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr), zoom >= 1 ? CAIRO_FILTER_NEAREST : shrinking);
    cairo_paint(cr);
    cairo_restore(cr);
}

static double get_channel(guint32 colour, int shift)
{
    return (colour >> shift & G_MAXUINT8) / (double)G_MAXUINT8;
}

void pl_image_set_source_colour(cairo_t *cr, guint32 colour)
{
    cairo_set_source_rgba(cr, get_channel(colour, 16), get_channel(colour, 8),
                          get_channel(colour, 0), get_channel(colour, 24));
}

void pl_image_draw_frame(cairo_t *cr, cairo_rectangle_int_t box, int inset, guint32 colour)
{
    pl_image_set_source_colour(cr, colour);
    cairo_set_line_width(cr, 1);
    cairo_rectangle(cr, box.x + inset + 0.5, box.y + inset + 0.5, box.width - 2 * inset - 1,
                    box.height - 2 * inset - 1);
    cairo_stroke(cr);
}
