/* pl-casting.h: which part of a MIDI file suits which voice. */
#pragma once

#include "edit/score/pl-stave.h"

typedef struct {
    const PlExcerpt *excerpt;
    const PlKit *kit;
    GPtrArray *staves;      /* the PlStave of each part */
    PlVoiceChoice *choices; /* for each voice; these functions fill in what is PL_AUTOMATIC */
    GArray *const *lines;   /* for each voice, its PlTones so far */
} PlCasting;

/** Gives the voices the parts that are named after them. Returns: whether all parts were */
gboolean pl_cast_by_name(const PlCasting *casting);

/** Chooses the part and the line of a voice with pitches: first the melody's, then the bass's, and
 * the others' once those two have their lines. */
void pl_cast_voice(const PlCasting *casting, PlVoice voice);

/** Returns: (nullable): the part that has the tune from @start to @end, while the melody's rests */
PlStave *pl_cast_stand_in(const PlCasting *casting, double start, double end);
