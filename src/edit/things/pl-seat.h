/* pl-seat.h: standing a new thing on the ground. */
#pragma once

#include "edit/things/pl-thing.h"
#include "game/build/pl-scene.h"

/**
 * pl_thing_seat:
 * @thing: one that is shown at the cell pointed at, in @row, and is not yet part of @scene
 *
 * A pipe or cannon keeps its top in @row if it can, and grows down to the ground. A spring, an exit
 * pipe and Bowser go down to the ground, or up out of it. What the game draws only on the usual
 * floor goes sideways to where that is. Other things stay as they are.
 */
void pl_thing_seat(PlThing *thing, const PlScene *scene, const PlCatalogue *catalogue, int row);
