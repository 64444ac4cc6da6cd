/* pl-trail.h: where the player has been, frame by frame. */
#pragma once

#include "game/model/pl-place.h"
#include "play/pl-run.h"

/** Ten minutes; older points are forgotten. */
#define PL_TRAIL_MAX_POINTS 36000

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

typedef struct PlTrail PlTrail;

PlTrail *pl_trail_new(void);
void pl_trail_free(PlTrail *trail);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlTrail, pl_trail_free)

/** Adds one point, for a frame that has been run. */
void pl_trail_add(PlTrail *trail, const PlPlayer *player);

/** Takes back the last point, for a frame that has been rewound. */
void pl_trail_remove_last(PlTrail *trail);

/** Returns: (array length=n_points): the points, oldest first, until the trail changes */
const PlTrailPoint *pl_trail_get_points(const PlTrail *trail, guint *n_points);

/** Returns: (nullable): the last point at which he was somewhere */
const PlTrailPoint *pl_trail_get_end(const PlTrail *trail);

gboolean pl_trail_point_is_in(const PlTrailPoint *point, const PlPlace *place);
