/* pl-drumming.h: a drum kit on the driver's three noises. */
#pragma once

#include "edit/score/pl-stave.h"

/** Takes the PlStaves in @staves. Returns: (transfer full): PlTones, of all that are struck at once
 * the one that stands out most */
GArray *pl_drums_take(const GPtrArray *staves, const PlKit *kit);

/**
 * pl_drums_simplify:
 * @bar: (out): the commonest
 *
 * Returns: (transfer full) (nullable): that bar of @drums over and over until @end; %NULL if most
 * bars have no drums
 */
GArray *pl_drums_simplify(const GArray *drums, const PlExcerpt *excerpt, double end, guint *bar);
