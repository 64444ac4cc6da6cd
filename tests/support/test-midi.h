/* test-midi.h: small MIDI files, spelt as text.
 *
 * Each line is a track, and its words follow one another in time:
 *
 *   C4  F#3:2  Bb2:1/3   a note, and its length in beats; without one, that of the word before
 *   C4+E4+G4:4           a chord
 *   36  42+46            keys by number, as for drums
 *   r:0.5                a rest
 *   [ C4 D4 ]3           three times; these do not nest
 *   name=Flute  channel=10  program=73  velocity=80      channels count from 1, programs from 0
 *   tempo=90  metre=6/8  marker=loopStart  text=sweep    `_` stands for a space
 *   gate=90              the per cent of its length for which each later note sounds
 *   bend=96              the high byte of the pitch wheel
 *
 * A track starts with notes of one beat, on the channel of its line's number. For anything else
 * there are pl-smf-writer.h and test_bytes_from_hex().
 */
#pragma once

#include "music/midi/pl-midi.h"

#define TEST_MIDI_BEAT 480 /* ticks */

/** Returns: (transfer full): a file of format 1 */
GBytes *test_midi_file(const char *score);

/** Returns: (transfer full): that file, read */
PlMidi *test_midi_new(const char *score);

/** Returns: (transfer full): a file that must be readable, read */
PlMidi *test_midi_read(GBytes *file);

/* So many bars of the next are more than there is room for beside a game's other tunes. */
#define TEST_MIDI_MANY_BARS 60

/** Returns: (transfer full): the score of a melody in semiquavers that does not repeat */
char *test_midi_wander(guint n_bars);
