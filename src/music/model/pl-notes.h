/* pl-notes.h: a voice as a piano roll has it, and making a pattern whole after its notes changed.
 */
#pragma once

#include "music/model/pl-kit.h"

typedef struct {
    guint start, frames; /* within its pattern */
    guint8 pitch;
    guint step; /* the index of the one that strikes it */
} PlNote;

/** Returns: (transfer full): the PlNotes of @voice, with the rests that hold them, and cut at the
 * end */
GArray *pl_pattern_list_notes(const PlPattern *pattern, const PlKit *kit, PlVoice voice,
                              PlSpeed speed);

/** Lets each voice that is too short rest until the end. One that is %NULL stays so if it may. */
void pl_pattern_fill(PlPattern *pattern, const PlKit *kit);

/**
 * For a tune that was edited, or made. Every pattern states its own lengths, has each voice that it
 * needs, and none that lasts too short or has steps past the end. The tune is renumbered.
 */
void pl_tune_settle(PlTune *tune, const PlKit *kit);

/** Returns: (transfer full): the smallest tune that @kit can play, which is silent */
PlTune *pl_tune_new_silent(const PlKit *kit);
