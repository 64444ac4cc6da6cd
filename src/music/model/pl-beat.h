/* pl-beat.h: a ROM keeps no tempo, only frames. These tell which beat its notes suggest. */
#pragma once

#include "music/model/pl-kit.h"

/* In frames: from 300 beats a minute down to 50. */
#define PL_SHORTEST_BEAT 12
#define PL_LONGEST_BEAT 72

/** Returns: the frames of a quarter note; never 0 */
guint pl_pattern_guess_beat(const PlPattern *pattern);
guint pl_tune_guess_beat(const PlTune *tune);

static inline double pl_kit_get_beats_a_minute(const PlKit *kit, double beat)
{
    return kit->frame_rate * 60 / beat;
}
