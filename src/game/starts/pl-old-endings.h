/* pl-old-endings.h: taking away an ending, or what is left of one, so that a level can go on. */
#pragma once

#include "level/model/pl-area.h"

static inline gboolean pl_object_is_goal(const PlObject *object)
{
    return object->kind == PL_OBJECT_FLAGPOLE || object->kind == PL_OBJECT_AXE;
}

/** Returns: (nullable): the Scroll Lock that holds the screen of a player who enters on @page */
const PlObject *pl_area_find_holding_lock(const PlArea *area, guint page);

/** Removes each lock that holds such a player, and serves no goal, warp zone or way out.
 * Returns: the column of the first, or -1 if there is none */
int pl_area_remove_stray_locks(PlArea *area, guint page);

/** Removes the flagpole @goal and its castle; or the axe @goal, with its bridge, Bowser and the
 * rescue. A bridge over a pit that is not its own leaves a row of blocks. The lock stays. */
void pl_area_remove_ending(PlArea *area, PlId goal);
