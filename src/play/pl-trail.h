/* pl-trail.h: where the player has been, frame by frame. */
#pragma once

#include "game/model/pl-place.h"
#include "play/pl-run.h"

typedef enum {
    PL_TRAIL_GAP,   /* he was nowhere */
    PL_TRAIL_START, /* not joined to the point before */
    PL_TRAIL_MOVE,
    PL_TRAIL_JUMP, /* where he left the ground */
    PL_TRAIL_LANDING,
    PL_TRAIL_DEATH,
} PlTrailMark;

typedef struct {
    PlTrailMark mark;
    PlPlayer player;
} PlTrailPoint;

/** An array of PlTrailPoints, the oldest first. */
typedef GArray PlTrail;

/** Adds one point, for a frame that has been run. */
void pl_trail_add(PlTrail *trail, const PlPlayer *player);

/** Returns: (array length=n_points): the points, until the trail changes */
const PlTrailPoint *pl_trail_get_points(const PlTrail *trail, guint *n_points);

/** Returns: (nullable): the last point at which he was somewhere */
const PlTrailPoint *pl_trail_get_end(const PlTrail *trail);

gboolean pl_trail_point_is_in(const PlTrailPoint *point, const PlPlace *place);
