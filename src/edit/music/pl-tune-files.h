/* pl-tune-files.h: one tune of a game as a file: text, MIDI or sound; and taking it from another
 * ROM. */
#pragma once

#include "edit/arrange/pl-arranger.h"

/** Returns: (transfer full) (nullable): the form that @file_name ends in; the text for %NULL. Only
 * sound has a @speed. */
GBytes *pl_tune_file_export(const PlGame *game, PlTuneId id, const char *file_name, PlSpeed speed,
                            GError **error);

/** Returns: whether the text @contents has tune @id of @music, in whatever words */
gboolean pl_tune_file_says_same(GBytes *contents, const PlMusic *music, PlTuneId id);

/**
 * pl_tune_file_import:
 * @contents: text or MIDI
 * @choices: (nullable): for MIDI
 * @notes: gets a line for each thing that did not come in as it was
 *
 * Returns: whether it came in; if not, @game is as it was
 */
gboolean pl_tune_file_import(PlGame *game, PlTuneId id, GBytes *contents,
                             const PlArrangerChoices *choices, GString *notes, GError **error);

/** The same from tune @other_id of @other, which may be @game itself. */
gboolean pl_tune_take(PlGame *game, PlTuneId id, const PlGame *other, PlTuneId other_id,
                      GString *notes, GError **error);

/** The same for all tunes at once, and for which of them each kind of area gets. */
gboolean pl_music_take(PlGame *game, const PlGame *other, GString *notes, GError **error);
