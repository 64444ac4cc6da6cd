/* pl-beat.h: a ROM keeps no tempo, only frames. These tell which beat its notes suggest. */
#pragma once

#include "music/model/pl-kit.h"

/* In frames: from 300 beats a minute down to 50. */
#define PL_SHORTEST_BEAT 12
#define PL_LONGEST_BEAT 72

/** Returns: the frames of a quarter note; never 0 */
guint pl_pattern_guess_beat(const PlPattern *pattern);
guint pl_tune_guess_beat(const PlTune *tune);

/**
 * A few notes say little, and a beat of 20 has the same notes as one of 40. So whoever shows a beat
 * while the tune is edited should go on showing it.
 *
 * @beat: the one shown so far, or 0
 *
 * Returns: @beat if the notes still keep to it, and otherwise pl_tune_guess_beat()
 */
guint pl_tune_keep_beat(const PlTune *tune, guint beat);

static inline double pl_kit_get_beats_a_minute(const PlKit *kit, double beat)
{
    return kit->frame_rate * 60 / beat;
}
