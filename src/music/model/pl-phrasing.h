/* pl-phrasing.h: changing a tune by its notes, its length and its tempo.
 *
 * People place notes. The rests between them, the eight lengths that both are made of, and the
 * hurried lengths are worked out here. Nothing is moved or shortened to make it fit: a change that
 * the driver cannot play just so fails, says why, and leaves the tune as it was. A tune that has
 * changed is settled. Times are frames at the usual speed, and @pattern is an index into the tune.
 */
#pragma once

#include "music/model/pl-notes.h"

/**
 * pl_tune_set_notes:
 * @notes: PlNotes that are in order, do not overlap, and end in time
 *
 * Gives @voice just those. A note keeps the marks of its step, and the harmony keeps its sweep.
 *
 * Where pl_kit_ignores_lengths(), only the starts count. A drum is then listed as lasting until its
 * next step, and a note that no rest can end until the next note.
 *
 * The other voices keep their notes. They keep their hurried times too, unless that would pull the
 * voices apart, or a row of lengths is saved by going back to one of the game's own.
 */
gboolean pl_tune_set_notes(PlTune *tune, const PlKit *kit, guint pattern, PlVoice voice,
                           const GArray *notes, GError **error);

/** Lets the pattern last @frames. Notes past that go, and one across it is cut there. */
gboolean pl_tune_set_pattern_frames(PlTune *tune, const PlKit *kit, guint pattern, guint frames,
                                    GError **error);

/* A ROM keeps no tempo, so the rest are told the frames of the @present beat. */

/** Returns: (transfer full): the lengths that a note of the pattern can have, as guints, rising:
 * those of its notes, those that come free with them, and while there is room the usual shares of a
 * beat */
GArray *pl_tune_list_note_lengths(const PlTune *tune, const PlKit *kit, guint pattern,
                                  guint present);

/** Returns: (transfer full): the frames of a beat at which all of the tune can be played, as
 * guints, rising. @present is among them. */
GArray *pl_tune_list_beats(const PlTune *tune, const PlKit *kit, guint present);

/** Plays the tune so that what lasted @present frames lasts @beat. */
gboolean pl_tune_set_beat(PlTune *tune, const PlKit *kit, guint present, guint beat,
                          GError **error);
