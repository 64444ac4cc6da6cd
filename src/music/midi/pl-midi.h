/* pl-midi.h: what a Standard MIDI File says about notes, whatever program saved it. */
#pragma once

#include "music/model/pl-tune.h"

#define PL_MIDI_MAX_SIZE ((gsize)4 * 1024 * 1024)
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

typedef struct {
    guint64 time;
    double seconds;      /* at that time */
    double beat_seconds; /* of a quarter note, from then on */
} PlMidiTempo;

typedef struct {
    guint64 time;
    guint beats, unit; /* 6 and 8 */
} PlMidiMetre;

typedef struct {
    guint ticks_per_beat;
    guint64 end;     /* of the longest track */
    GArray *parts;   /* PlMidiParts, by track and channel */
    GArray *tempos;  /* PlMidiTempos: the first is at 0, and each differs from the one before */
    GArray *metres;  /* PlMidiMetres, likewise */
    GArray *markers; /* PlMidiTexts: the markers and cue points of all tracks, in order */
    /* The header counts so many more tracks than there are. Either it is wrong or the file was cut
     * just between two, so the user should be told. */
    guint n_missing_tracks;
} PlMidi;

/** Returns: whether @contents starts as a MIDI file does */
gboolean pl_midi_is_file(GBytes *contents);

/** Returns: (transfer full) (nullable): errors are %PL_MUSIC_ERROR_INVALID */
PlMidi *pl_midi_read(GBytes *contents, GError **error);
void pl_midi_free(PlMidi *midi);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlMidi, pl_midi_free)

double pl_midi_get_seconds(const PlMidi *midi, guint64 time);
