/* pl-trail-painter.h: the player's path over the canvas, with his jumps, landings and deaths. */
#pragma once

#include "app/widgets/pl-paint.h"
#include "edit/session/pl-play-session.h"

/** Draws what a #PlPlaySession's trail has in the shown area, and the player where he waits. */
void pl_trail_paint(gpointer session, const PlPaint *paint);
