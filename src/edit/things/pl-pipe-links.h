/* pl-pipe-links.h: keeps links with the pipes and vines that they serve.
 *
 * The game knows no such tie: a link sets the destination of every way out until the next link for
 * its world is read. Here a link belongs to the ways out at which it is the one in force.
 */
#pragma once

#include "edit/things/pl-thing.h"

/** Returns: whether the link @id is in force at some of the things in @ids, and at nothing else */
gboolean pl_pipe_links_serves_only(const PlArea *area, PlId id, const GArray *ids);

/**
 * pl_pipe_links_follow:
 * @before: @area as it was before the things in @ids were moved
 *
 * Moves the links that serve only those things along with them. If a way out would then lead
 * somewhere else than it did, as when it has passed another, the links are put beside their owners.
 */
void pl_pipe_links_follow(PlArea *area, const PlArea *before, const GArray *ids);
