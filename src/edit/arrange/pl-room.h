/* pl-room.h: giving up as little of a score as it takes for its tune to fit the game. */
#pragma once

#include "edit/arrange/pl-rendition.h"

typedef struct {
    PlRendition *rendition; /* which has a tune */
    PlMusicSpace space;     /* with that tune */
    guint wanted_bytes;     /* roughly, with nothing given up */
    guint room;             /* the bytes that the tune can have */
    const PlGame *game;
} PlFitted;

/** Returns: whether there is a tune, though it may be too large if the choices leave no other way
 */
gboolean pl_fit_score(const PlScore *score, const PlMusic *music, PlFitted *fitted, GError **error);
