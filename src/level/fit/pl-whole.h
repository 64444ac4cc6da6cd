/* pl-whole.h: writing all the objects of an area anew. Commands, enemies and mazes stay. */
#pragma once

#include "level/fit/pl-fit.h"
#include "level/fit/pl-wishes.h"

/** Chooses the header's floor, scenery and style too. Where the site has tiles, only a full area
 * leaves a cell wrong.
 * Returns: (transfer full): the shortest area found that comes nearest to @wishes */
PlFit *pl_fit_whole(const PlSite *site, const PlArea *area, const PlWishes *wishes);

/** Objects that do more than draw stay as they are, and no such object is added. A tile
 * may become an object, but not the reverse.
 * Returns: (transfer full): an area that builds as @area does from page 0, and is no longer */
PlArea *pl_fit_shorter(const PlSite *site, const PlArea *area);
