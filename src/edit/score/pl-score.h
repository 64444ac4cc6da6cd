/* pl-score.h: an excerpt of a MIDI file as one line of notes for each voice, still in ticks. */
#pragma once

#include "edit/score/pl-stave.h"

typedef struct {
    double tick;
    guint timbre;
} PlTimbreChange;

typedef struct {
    const PlExcerpt *excerpt;
    const PlKit *kit;
    PlArrangerChoices asked;
    PlVoiceChoice voices[PL_N_VOICES]; /* only the octaves may still be PL_AUTOMATIC */
    GPtrArray *staves;                 /* the PlStave of each part */
    GArray *lines[PL_N_VOICES];        /* PlTones */
    GArray *timbres;                   /* PlTimbreChanges, in order */
} PlScore;

/** @excerpt, @kit: must outlive it */
PlScore *pl_score_new(const PlExcerpt *excerpt, const PlKit *kit, const PlArrangerChoices *asked);
void pl_score_free(PlScore *score);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlScore, pl_score_free)

/** Returns: whether the drums play @stave. Unless people chose one, they play all that are drums.
 */
gboolean pl_score_drums_have(const PlScore *score, const PlStave *stave);
