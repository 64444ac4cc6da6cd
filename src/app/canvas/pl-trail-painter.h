/* pl-trail-painter.h: the player's path over the canvas, with his jumps, landings and deaths. */
#pragma once

#include "app/widgets/pl-paint.h"
#include "play/pl-playtest.h"

/** Draws the part of @playtest's trail that is in the shown area, and the player where he waits. */
void pl_trail_paint(const PlPaint *paint, const PlPlaytest *playtest);
