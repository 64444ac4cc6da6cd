/* pl-pitching.h: bringing each note to a pitch that its voice has, and changing as few as can be.
 */
#pragma once

#include "edit/score/pl-stave.h"

typedef struct {
    int transposition, octaves[PL_N_VOICES];
    PlLoss swapped;            /* pairs of notes, between the melody and the harmony */
    PlLoss moved[PL_N_VOICES]; /* by octaves, one by one */
    PlLoss lost[PL_N_VOICES];  /* the voice has them in no octave */
} PlPitching;

/** Changes the PlTones of each voice in @lines, and says how. */
PlPitching pl_pitch_lines(GArray *const lines[PL_N_VOICES], const PlKit *kit,
                          const PlArrangerChoices *asked);

/* A game's own tunes may have notes whose codes are not in its table, and which are seldom in tune.
 * Only an export of those has a use for them. */

/** Returns: (transfer full): @kit, as if those were usual; free it with g_free() */
PlKit *pl_kit_widen(const PlKit *kit);

/** Gives the steps that only @wide has a pitch for their codes. */
void pl_pattern_mark_codes(PlPattern *pattern, const PlKit *wide, const PlKit *kit);
