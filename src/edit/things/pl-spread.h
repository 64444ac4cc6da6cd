/* pl-spread.h: an object brush, spread over the shape that is dragged.
 *
 * Objects of the brush's own kind are tried first. Where they cannot draw the shape, and a material
 * is the same as the brush, the fitter paints it.
 */
#pragma once

#include "edit/things/pl-cells.h"

/** Returns: whether a drag makes more of @object. A flagpole or a command follows it instead. */
gboolean pl_spread_is_possible(const PlObject *object);

/**
 * pl_spread_fit:
 * @model: what the press placed
 * @stroke: (out): the cells that @drag asks for
 *
 * Returns: (transfer full): @area with those cells drawn, and a mark on each that is not
 */
PlFit *pl_spread_fit(const PlGame *game, const PlSite *site, const PlArea *area,
                     const PlObject *model, const PlDrag *drag, PlStroke *stroke);
