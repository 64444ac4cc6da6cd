/* pl-midi-notes.h: pairing the strikes and releases of a file's keys into notes.
 *
 * A release ends the oldest note of its key in its track. If there is none it ends that of another
 * track on the channel, as MuseScore means it to where two staves share a pitch. Where a key has
 * too few releases, a strike ends the note before. A note that nothing ends lasts to the end of its
 * track.
 */
#pragma once

#include "music/midi/pl-smf.h"

typedef struct {
    GArray *channels[PL_SMF_N_CHANNELS]; /* PlMidiNotes in a part's order; %NULL for none */
} PlTrackNotes;

/** Returns: (transfer full): one for each track of @smf; the arrays in them are the caller's too */
PlTrackNotes *pl_midi_pair_notes(const PlSmf *smf);
