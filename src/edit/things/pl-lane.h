/* pl-lane.h: floor and scenery as spans, each from one change to the next. */
#pragma once

#include "edit/things/pl-hit.h"

typedef struct {
    PlRect cells; /* in the row of its lane */
    PlId change;  /* the object that starts it; PL_NO_ID for the first, which is the header's */
} PlSpan;

/** Returns: the span of @lane that holds @column, which must be one of the scene's */
PlSpan pl_lane_get_span(const PlScene *scene, int lane, int column);

/** Returns: (transfer full): what the game draws in @span, in words */
char *pl_span_get_label(const PlSpan *span, const PlScene *scene);
