/* pl-clearing.h: a game with the way cleared for a new ending, which takes the old one's place. */
#pragma once

#include "game/model/pl-place.h"

typedef struct {
    PlGame *game;
    GArray *routes; /* PlRoute: its reach */
    char *note;     /* what was taken away, or NULL */
} PlClearing;

/** Returns: (transfer full): @game as it is. @routes must be its reach. */
PlClearing *pl_clearing_new(const PlGame *game, GArray *routes);
void pl_clearing_free(PlClearing *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlClearing, pl_clearing_free)

/** Takes away the ending that stops a player of @place before column @end, and stray locks. */
void pl_clearing_make_way(PlClearing *self, const PlPlace *place, int end);
