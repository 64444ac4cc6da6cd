/* pl-thumbnail.h: a small picture by which to know an area. */
#pragma once

#include "render/pl-render.h"

#define PL_THUMBNAIL_COLUMNS 18

/**
 * pl_thumbnail_new:
 * @shrink: 4 gives 72×52 pixels
 *
 * Returns: (transfer full): the most varied stretch near the start of @area
 */
PlImage *pl_thumbnail_new(const PlGame *game, const PlArea *area, const PlContext *context,
                          int shrink);

/** Returns: (transfer full) (nullable): the same for the area in @place, if that is a real one */
PlImage *pl_thumbnail_new_for_place(const PlGame *game, const PlPlace *place, int shrink);
