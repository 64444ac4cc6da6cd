/* pl-midi.h: what a Standard MIDI File says about notes, whatever program saved it. */
#pragma once

#include "music/midi/pl-midi-part.h"

#define PL_MIDI_MAX_SIZE ((gsize)4 * 1024 * 1024)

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
