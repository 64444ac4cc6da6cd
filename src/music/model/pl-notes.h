/* pl-notes.h: a voice as a piano roll has it, and making a pattern whole after its notes changed.
 */
#pragma once

#include "music/model/pl-kit.h"

typedef struct {
    guint start, frames; /* within its pattern */
    guint8 pitch;
    guint step; /* the index of the one that strikes it */
} PlNote;

/* In the place of a PlNote's step: it is new, and has no marks to keep. */
#define PL_NEW_NOTE G_MAXUINT

/* The step that switches the bass off. */
#define PL_STOP ((PlStep){ PL_REST, { { PL_MAX_STEP_FRAMES, PL_MAX_STEP_FRAMES } }, PL_MARK_STOPS })

/** Returns: whether the length of a note of @voice is not for the tune to say. A drum's is its own,
 * and a voice that holds through every rest sounds until its next note. */
static inline gboolean pl_kit_ignores_lengths(const PlKit *kit, PlVoice voice)
{
    return voice == PL_VOICE_DRUMS || kit->voices[voice].ties_from == 1;
}

/** Returns: whether a step of @voice that lasts @frames can be part of a tie */
static inline gboolean pl_kit_holds(const PlKit *kit, PlVoice voice, guint frames)
{
    guint ties_from = kit->voices[voice].ties_from;

    /* The longest length is stored as 0, so the driver takes it for a short one. */
    return ties_from == 1 || (ties_from > 1 && frames >= ties_from && frames < PL_MAX_STEP_FRAMES);
}

/** Returns: whether one of the ROM's own rows has all of @lengths */
gboolean pl_kit_has_ready_row(const PlKit *kit, const PlLengths *lengths);

/** Returns: (transfer full): the PlNotes of @voice, with the rests that hold them, and cut at the
 * end */
GArray *pl_pattern_list_notes(const PlPattern *pattern, const PlKit *kit, PlVoice voice,
                              PlSpeed speed);

/** Returns: whether two arrays of PlNotes have the same times and pitches */
gboolean pl_notes_equal(const GArray *notes, const GArray *others);

/** Returns: the fewest of @steps that give all when they are repeated, if a pattern has room for
 * those; or else all */
guint pl_steps_find_period(const GArray *steps);

/** Lets each voice that is too short rest until the end. One that is %NULL stays so if it may. */
void pl_pattern_fill(PlPattern *pattern, const PlKit *kit);

/**
 * For a tune that was edited, or made. Every pattern states its own lengths, has each voice that it
 * needs, and none that lasts too short or has steps past the end. The tune is renumbered.
 */
void pl_tune_settle(PlTune *tune, const PlKit *kit);

/** Returns: (transfer full): the smallest tune that @kit can play, which is silent */
PlTune *pl_tune_new_silent(const PlKit *kit);
