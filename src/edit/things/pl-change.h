/* pl-change.h: where to look in order to see how one game became another. */
#pragma once

#include "game/model/pl-place.h"

/** Returns: the area of @after that shows the change: @preferred, unless only others do */
PlId pl_change_find_area(const PlGame *before, const PlGame *after, PlId preferred);

/**
 * pl_change_find_cells:
 * @place: one of @after's
 *
 * Returns: the leftmost thing there that has come, gone or changed. It has no width if the change
 *   has no spot, like one of the header.
 */
PlRect pl_change_find_cells(const PlGame *before, const PlGame *after, const PlPlace *place);
