/* pl-midi-export.h: a tune as a MIDI file of format 1, once through at its usual speed.
 *
 * A frame is a whole number of ticks, and the tempo is that of pl_pattern_guess_beat(), so every
 * note is on its frame and on the sequencer's grid. Each voice that has notes is a track with the
 * voice's name, such as "Melody", in English. The file ends where the tune does.
 */
#pragma once

#include "music/model/pl-kit.h"

/* Markers. One with this text and the pattern's name starts each place of an order. */
#define PL_MIDI_PATTERN_MARKER "Pattern "
/* As other programs for games have them. */
#define PL_MIDI_LOOP_START_MARKER "loopStart"
#define PL_MIDI_LOOP_END_MARKER "loopEnd"
/* Texts in a voice's track: at a step with PL_MARK_SWEEPS; and with a number, at a pattern's start.
 */
#define PL_MIDI_SWEEP_TEXT "sweep"
#define PL_MIDI_TIMBRE_TEXT "timbre "

GBytes *pl_tune_export_midi(const PlTune *tune, const PlKit *kit);
