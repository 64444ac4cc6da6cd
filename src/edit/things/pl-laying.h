/* pl-laying.h: adding given objects to an area, and answering for them as the fitter does. */
#pragma once

#include "edit/things/pl-cells.h"

/**
 * pl_lay_objects:
 * @objects: each PlObject, from left to right
 * @stroke: the cells that they are meant to draw
 *
 * An object is left out if the game would lose it or another, or if the area cannot hold it.
 *
 * Returns: (transfer full): @area with the rest, and a mark on each cell that they do not draw
 */
PlFit *pl_lay_objects(const PlGame *game, const PlContext *context, const PlArea *area,
                      const GArray *objects, const PlStroke *stroke);

/** Returns: (transfer full): @area with a tile in each of @cells, in the place of any that it had
 */
PlFit *pl_lay_tiles(const PlGame *game, const PlArea *area, guint8 metatile, const PlRect *cells);
