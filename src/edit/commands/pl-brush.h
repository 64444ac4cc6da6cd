/* pl-brush.h: what a brush leaves at a cell.
 *
 * A brush that the eyedropper picked has an id, and is placed as it is. One from the palette has
 * none, and takes from its surroundings what the user would otherwise have to set by hand.
 */
#pragma once

#include "edit/document/pl-document.h"
#include "edit/things/pl-thing.h"

/** Returns: the thing, without an id, that @brush would add at a cell of the shown area */
PlThing pl_brush_apply(const PlThing *brush, PlDocument *document, int column, int row);

/** Adds that thing as one undo step, and selects it. */
void pl_brush_place(const PlThing *brush, PlDocument *document, int column, int row);

/** Returns: @brush with its next kind or value; see pl_arrange_step_kind() */
PlThing pl_brush_step(const PlThing *brush, PlDocument *document, int step);

/** Returns: a brush for a change that, at @column of @lane, changes nothing yet */
PlThing pl_brush_for_lane(PlDocument *document, int column, int lane);
