/* pl-midi-part.h: what one instrument of a MIDI file plays. */
#pragma once

#include "music/model/pl-tune.h"

#define PL_MIDI_DRUM_CHANNEL 9 /* from 0 */

/* Times are in ticks from the start of the file. */

typedef struct {
    guint64 start, end; /* the end is not before the start */
    guint8 pitch, velocity;
} PlMidiNote;

typedef struct {
    guint64 time;
    char *text; /* UTF-8, without control characters */
} PlMidiText;

/** The notes of one channel in one track. There is at least one. */
typedef struct {
    guint track, channel; /* from 0 */
    char *name;           /* nullable: of the track, or else of its instrument */
    guint program;        /* General MIDI's, from 0, at its first note */
    gboolean is_drums;    /* then its pitches are General MIDI's drums */
    guint n_bends;        /* events that bend its pitch */
    GArray *notes;        /* PlMidiNotes, by start and then from the highest */
    GArray *texts;        /* PlMidiTexts: the plain texts of its track */
} PlMidiPart;
