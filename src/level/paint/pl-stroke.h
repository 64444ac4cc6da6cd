/* pl-stroke.h: painting some cells of an area, and leaving the rest as it is. */
#pragma once

#include "level/paint/pl-material.h"

/** Adds the cells of @rect that an area can have. */
void pl_stroke_add(PlStroke *stroke, const PlRect *rect);

/** Returns: the column after the last that @stroke has a cell in, or 0 */
int pl_stroke_find_end(const PlStroke *stroke);

/** Only objects in or beside the stroke change, and no command does. Where the site has tiles,
 * every cell is painted unless the area is full.
 * Returns: (transfer full): @area with @stroke painted on it */
PlFit *pl_fit_stroke(const PlSite *site, const PlArea *area, const PlStroke *stroke);
