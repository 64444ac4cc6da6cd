/* pl-midi-notes.h: pairing the strikes and releases of one track's keys into notes. */
#pragma once

#include "music/midi/pl-smf.h"

/**
 * pl_midi_pair_notes:
 * @track: PlSmfEvents
 * @notes: (out) (transfer full): for each channel, its PlMidiNotes in a part's order, or %NULL
 *
 * A release ends the oldest note of its key. Where a key has too few releases, a strike ends the
 * note before. A note that nothing ends lasts as long as the track.
 */
void pl_midi_pair_notes(const GArray *track, GArray *notes[PL_SMF_N_CHANNELS]);
