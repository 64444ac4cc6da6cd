/* pl-image.h: a picture in memory, which is one of cairo's image surfaces in ARGB32. */
#pragma once

#include <cairo.h>
#include <glib.h>

/** The most pixels that cairo allows either way. */
#define PL_IMAGE_MAX_SIZE 32767

typedef cairo_surface_t PlImage;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlImage, cairo_surface_destroy)

/** Returns: (transfer full): a transparent image, cut off at PL_IMAGE_MAX_SIZE */
PlImage *pl_image_new(int width, int height);

/** Returns: the pixels of line @y, as 0xAARRGGBB; mark the surface dirty after writing them */
guint32 *pl_image_get_line(PlImage *image, int y);

/** Returns: (transfer full): @image with each square of @factor pixels a side averaged to one */
PlImage *pl_image_shrink(PlImage *image, int factor);

/** Returns: whether both have the same size and pixels */
gboolean pl_image_equal(PlImage *a, PlImage *b);

/** Paints @image at @x, @y on @cr: crisp if @zoom enlarges it, and else through @shrinking. */
void pl_image_draw(PlImage *image, cairo_t *cr, double x, double y, double zoom,
                   cairo_filter_t shrinking);

/** Makes @colour, as 0xAARRGGBB, the source of @cr. */
void pl_image_set_source_colour(cairo_t *cr, guint32 colour);

/** Draws a line one pixel wide just within @box, or @inset further in. */
void pl_image_draw_frame(cairo_t *cr, cairo_rectangle_int_t box, int inset, guint32 colour);
