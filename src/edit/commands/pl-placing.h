/* pl-placing.h: taking up a brush, and what it leaves at a cell.
 *
 * A brush that the eyedropper picked has an id, and is placed as it is. One from a panel has none,
 * and takes from its surroundings what the user would otherwise have to set by hand.
 */
#pragma once

#include "edit/document/pl-workspace.h"
#include "edit/things/pl-hit.h"

/** Returns: the thing, without an id, that @brush would add at a cell of the shown area */
PlThing pl_placing_make(PlDocument *document, const PlThing *brush, int column, int row);

/** Adds that thing as one undo step, and selects it. */
void pl_placing_add(PlDocument *document, const PlThing *brush, int column, int row);

/** Likewise adds a change that, at @column of @lane, changes nothing yet. */
void pl_placing_add_change(PlDocument *document, int column, int lane);

/** The eyedropper: makes the thing on top at a cell the brush, with its length and values.
 * With a painting tool in hand, this and the next are for its material. */
void pl_placing_pick(PlWorkspace *workspace, int column, int row, PlHidden hidden);

/** Gives the brush or, without one, the selection its next kind; see pl_brushes_step(). */
void pl_placing_step_kind(PlWorkspace *workspace, int step);
