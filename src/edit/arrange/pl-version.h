/* pl-version.h: one way to play a score: up to some bar, and with some things given up for room. */
#pragma once

#include "edit/arrange/pl-folding.h"
#include "edit/arrange/pl-pitching.h"
#include "edit/score/pl-score.h"
#include "music/midi/pl-clock.h"

/* What can be given up, from the least to the most. */
typedef enum {
    PL_THRIFT_OWN_CUTS = 1 << 0,     /* the patterns that the file marks */
    PL_THRIFT_ENDS = 1 << 1,         /* rests after notes that die away anyway; the nearest frame */
    PL_THRIFT_NEAR_TEMPO = 1 << 2,   /* half a per cent of the tempo */
    PL_THRIFT_SIMPLE_DRUMS = 1 << 3, /* all bars of the drums but one */
    PL_THRIFT_EVEN_TEMPO = 1 << 4,   /* brief changes of tempo */
    PL_THRIFT_NO_WAVE = 1 << 5,
    PL_THRIFT_THIN_HARMONY = 1 << 6, /* all but two notes a bar */
    PL_THRIFT_NO_HARMONY = 1 << 7,
    PL_THRIFT_ROUND_TEMPO = 1 << 8, /* three per cent of it */
    PL_THRIFT_NO_DRUMS = 1 << 9,
    PL_THRIFT_READY_TEMPO = 1 << 10, /* any tempo for which the ROM has no lengths */
    PL_THRIFT_NO_BASS = 1 << 11,
} PlThrift;

typedef struct {
    const PlScore *score;
    guint thrift; /* PlThrifts */
    guint last_bar;
    double end; /* in ticks */

    PlClock *clock;
    GArray *lines[PL_N_VOICES]; /* PlTones in frames, at pitches that their voices have */
    GArray *seams;              /* PlSeams */
    double loop;                /* the frame of one of them */
    gboolean has_marked_cuts;

    PlPitching pitching;
    PlLoss too_quick, thinned, unrested;
    guint drum_bar; /* that is repeated; 0 if the drums are the file's */
    gboolean is_evened;
} PlVersion;

/** @score: must outlive it */
PlVersion *pl_version_new(const PlScore *score, guint thrift, guint last_bar);
void pl_version_free(PlVersion *version);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlVersion, pl_version_free)

/** Returns: the PlThrift that silences @voice; 0 for the melody */
guint pl_thrift_for_voice(PlVoice voice);
