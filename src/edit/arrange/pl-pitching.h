/* pl-pitching.h: bringing each note to a pitch that its voice has, and changing as few as can be.
 */
#pragma once

#include "edit/arrange/pl-stave.h"

typedef struct {
    int transposition, octaves[PL_N_VOICES];
    PlLoss swapped;            /* pairs of notes, between the melody and the harmony */
    PlLoss moved[PL_N_VOICES]; /* by octaves, one by one */
    PlLoss lost[PL_N_VOICES];  /* the voice has them in no octave */
} PlPitching;

/** Changes the PlTones of each voice in @lines, and says how. */
PlPitching pl_pitch_lines(GArray *const lines[PL_N_VOICES], const PlKit *kit,
                          const PlArrangerChoices *asked);
