/* pl-png.h: pictures as PNG files in memory. */
#pragma once

#include "nes/pl-nes-picture.h"
#include "render/pl-render.h"

#define PL_PNG_MAX_SCALE 16

/**
 * pl_png_from_image:
 * @image: opaque, and not empty
 * @scale: how many pixels a side each becomes, from 1 to PL_PNG_MAX_SCALE
 *
 * Returns: (transfer full): the file
 */
GBytes *pl_png_from_image(PlImage *image, int scale);

/** Returns: (transfer full): a file with a palette of @colours, and a byte of @indices a pixel */
GBytes *pl_png_from_indices(const guint8 *indices, int width, int height, const guint32 *colours,
                            int n_colours);

/** Returns: (transfer full): a file of the console's screen */
GBytes *pl_png_from_picture(const PlNesPicture *picture, int scale);

/** Returns: (transfer full): the same for the whole of @area, as it looks in @place and @context */
GBytes *pl_png_from_area(const PlGame *game, const PlArea *area, const PlPlace *place,
                         const PlContext *context, PlRenderFlags flags, int scale);
