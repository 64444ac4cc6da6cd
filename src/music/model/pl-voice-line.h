/* pl-voice-line.h: writing the notes of one voice as steps, from some given lengths. */
#pragma once

#include "music/model/pl-notes.h"

#define PL_NO_SWEEP G_MAXUINT

/** A note and the silence after it. The first of a voice may be only a silence. */
typedef struct {
    guint start, frames, span; /* @frames of its @span are heard */
    PlStep head;               /* the note's, but for its length */
    guint first_old, n_old;    /* the steps that it had, if it has not changed */
} PlPhrase;

/** What one voice of a pattern is to play. */
typedef struct {
    const PlKit *kit;
    PlVoice voice;
    GArray *phrases;
    const GArray *old; /* the steps so far; not owned */
    guint end;
    guint sweep;  /* the frame from which the harmony sweeps */
    guint period; /* the frames after which the drums repeat; or 0 */
} PlVoiceLine;

/** @notes: as pl_tune_set_notes() takes them; their steps are those of @old, which outlives @line
 */
void pl_voice_line_init(PlVoiceLine *line, const PlPattern *old, const PlKit *kit, PlVoice voice,
                        const GArray *notes, guint end);
void pl_voice_line_clear(PlVoiceLine *line);

static inline const PlPhrase *pl_voice_line_get_phrase(const PlVoiceLine *line, guint index)
{
    return &g_array_index(line->phrases, PlPhrase, index);
}

/** Returns: whether the note of @phrase can be played only with a length that is just its own */
gboolean pl_voice_line_needs_length(const PlVoiceLine *line, const PlPhrase *phrase);

/** Returns: about what @steps take in the ROM, if they share nothing */
guint pl_steps_count_bytes(const GArray *steps, PlVoice voice);

typedef struct {
    guint bytes;
    guint n_failed; /* phrases that the lengths cannot make */
    guint n_new;    /* steps that were worked out anew */
    guint n_lost;   /* phrases that have not changed, but whose steps have */
} PlLineCost;

/**
 * pl_voice_line_spell:
 * @keeps: whether phrases keep their old steps if they can, since those may be shared in the ROM
 * @steps: is filled anew, in the fewest bytes
 */
PlLineCost pl_voice_line_spell(const PlVoiceLine *line, const PlLengths *lengths, gboolean keeps,
                               GArray *steps);
