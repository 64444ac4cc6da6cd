/* pl-phrasing.h: changing a tune by its notes, its length and its tempo.
 *
 * People place notes. The rests between them, the eight lengths that both are made of, and the
 * hurried lengths are worked out here. Nothing is moved or shortened to make it fit: a change that
 * the driver cannot play just so fails, says why, and leaves the tune as it was. A tune that has
 * changed is settled. Times are frames at the usual speed, and @pattern is an index into the tune.
 */
#pragma once

#include "music/model/pl-notes.h"

/* In the place of a PlNote's step: it is new, and has no marks to keep. */
#define PL_NEW_NOTE G_MAXUINT

/** Gives @voice just the PlNotes in @notes, which are in order, do not overlap, and end in time. */
gboolean pl_tune_set_notes(PlTune *tune, const PlKit *kit, guint pattern, PlVoice voice,
                           const GArray *notes, GError **error);

/** Lets the pattern last @frames. Notes past that go, and one across it is cut there. */
gboolean pl_tune_set_pattern_frames(PlTune *tune, const PlKit *kit, guint pattern, guint frames,
                                    GError **error);

/** Returns: (transfer full): the lengths that a note of the pattern can have, as guints, rising:
 * those in use, those that come free with them, and while there is room the usual shares of a beat
 */
GArray *pl_tune_list_note_lengths(const PlTune *tune, const PlKit *kit, guint pattern);

/** Returns: (transfer full): the frames of a beat at which all of the tune can be played, as
 * guints, rising. The present one is among them. */
GArray *pl_tune_list_beats(const PlTune *tune, const PlKit *kit);

/** Plays the tune so that what was pl_tune_guess_beat() lasts @beat frames. */
gboolean pl_tune_set_beat(PlTune *tune, const PlKit *kit, guint beat, GError **error);
