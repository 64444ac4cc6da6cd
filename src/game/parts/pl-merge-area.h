/* pl-merge-area.h: two sets of changes to one area, brought together thing by thing. */
#pragma once

#include "level/model/pl-area.h"
#include "level/model/pl-catalogue.h"

/**
 * pl_merge_area:
 *
 * Returns: (transfer full) (nullable): @ours with what @theirs changed of @base, or %NULL if both
 *   changed the same thing or setting, and differently
 */
PlArea *pl_merge_area(const PlArea *ours, const PlArea *base, const PlArea *theirs,
                      const PlCatalogue *catalogue);
