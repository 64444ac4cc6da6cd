/* pl-arrange.h: changes to the things of an area that the tools and the commands have in common.
 *
 * Each does as much of what is asked as the kinds allow, so the area stays valid. Lists of things
 * are arrays of PlId.
 */
#pragma once

#include "edit/things/pl-hit.h"

/** Moves the things as one shape, which stops as a whole at the edges of the area. An exit's own
 * link keeps to that exit. */
void pl_arrange_move(PlArea *area, const GArray *ids, int columns, int rows);

/**
 * pl_arrange_move_with_links:
 *
 * The same for things that were there before the edit: the links that serve only them go along. If
 * an exit would then lead elsewhere, as when it has passed another, links go beside their exits.
 * Exits that come too near each other get own links, if the game is able.
 */
void pl_arrange_move_with_links(PlArea *area, const GArray *ids, int columns, int rows);

/** Returns: whether the link @id is in force at some of the things in @ids, and at nothing else */
gboolean pl_link_serves_only(const PlArea *area, PlId id, const GArray *ids);

/** Moves one end of @object by @cells along its axis, and leaves the other where it is. */
void pl_arrange_resize(PlObject *object, PlStyle style, PlHandle handle, int cells);

/** Gives @thing the kind of @model, which must be of its sort, and keeps it in its place. */
void pl_arrange_retype(PlThing *thing, const PlThing *model);

/**
 * pl_arrange_step_kind:
 * @step: 1 or -1
 *
 * Gives @thing the next kind that the game has, passing over the oddities. A change of floor or
 * foreground gets its next value instead, and a link its next page.
 */
void pl_arrange_step_kind(PlThing *thing, const PlCatalogue *catalogue, int step);

/** Returns: the columns and rows that the things cover together; of no width if there are none */
PlRect pl_arrange_get_cells(const PlArea *area, const GArray *ids);
