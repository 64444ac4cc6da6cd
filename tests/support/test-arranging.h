/* test-arranging.h: bringing a MIDI file into a game, and holding what is heard against the file.
 */
#pragma once

#include "edit/arrange/pl-arranger.h"
#include "support/test-music.h"

/** @choices: (nullable). Returns: (transfer full): what @game has as tune @id now; it must fit */
PlArrangement *test_arrange(PlGame *game, PlTuneId id, const PlMidi *midi,
                            const PlArrangerChoices *choices);

/** Returns: whether one of its sentences has @words */
gboolean test_arrangement_says(const PlArrangement *arrangement, const char *words);

/** Returns: (transfer full): the TestNotes that the console plays of it, once through */
GArray *test_arrangement_hear(const PlArrangement *arrangement, const PlGame *game, PlTuneId id);

/** Each of the TestNotes in @heard must be one of the file's, as near to it as is claimed. */
void test_arrangement_assert_true(const PlArrangement *arrangement, const PlMidi *midi,
                                  const PlKit *kit, const GArray *heard);

/** Returns: the most frames by which notes that come together are apart once time runs low */
guint test_tune_measure_spread(const PlTune *tune);
