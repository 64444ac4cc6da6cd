/* pl-clip.h: loose pixels in a palette's four colours, on their way to a drawing or from one. */
#pragma once

#include "render/pl-figure.h"
#include "render/pl-image.h"

#define PL_CLIP_MAX_SIZE 128

/** In the place of a colour: what is under this pixel stays. */
#define PL_CLIP_HOLE 0xFF

/** The clipboard's name for pl_clip_serialise(). */
#define PL_CLIP_MIME_TYPE "application/x-plumbline-pixels"

typedef struct {
    PlBox box; /* where it lies on the drawing */
    guint8 colours[PL_CLIP_MAX_SIZE][PL_CLIP_MAX_SIZE];
} PlClip;

/** Colours as 0xAARRGGBB. The first is the backdrop, which shows where nothing is drawn. */
typedef struct {
    guint32 colours[PL_PALETTE_COLOURS];
} PlInks;

static inline gboolean pl_box_contains(const PlBox *box, int x, int y)
{
    return x >= box->x && x < box->x + box->width && y >= box->y && y < box->y + box->height;
}

/** Makes @clip fill @box with one colour, or with holes. */
void pl_clip_init(PlClip *clip, PlBox box, guint8 colour);

/** Draws from one pixel of the drawing to another. Either may be outside @clip. */
void pl_clip_draw_line(PlClip *clip, int x, int y, int to_x, int to_y, guint8 colour);

/** Leaves only the pixels that join the one at @x, @y by their sides and are like it, as @colour.
 */
void pl_clip_keep_region(PlClip *clip, int x, int y, guint8 colour);

void pl_clip_flip(PlClip *clip, gboolean vertically);

/** Returns: (transfer full): @clip, which has no holes, for another drawing or another window */
GBytes *pl_clip_serialise(const PlClip *clip);
gboolean pl_clip_deserialise(PlClip *clip, GBytes *bytes);

/**
 * pl_clip_fit_picture:
 * @factor: (out): by which @picture is enlarged
 *
 * A picture that is larger than @width by @height is taken to be enlarged, if it can be.
 *
 * Returns: whether it is small enough for a clip
 */
gboolean pl_clip_fit_picture(PlImage *picture, int width, int height, int *factor, GError **error);

/** Returns: whether some of @picture is transparent */
gboolean pl_picture_has_gaps(PlImage *picture);

/**
 * pl_inks_find_nearest:
 * @pixel: premultiplied, as cairo has it
 * @has_gaps: its picture shows by transparency where nothing is drawn, and so not by a colour
 * @is_exact: is cleared if @pixel is none of @inks
 */
guint8 pl_inks_find_nearest(const PlInks *inks, guint32 pixel, gboolean has_gaps,
                            gboolean *is_exact);
