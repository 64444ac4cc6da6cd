/* pl-tune-import.h: a MIDI file on its way to being a tune: the choices, and what they give.
 *
 * The file is arranged on a thread, again whenever the choices or the game change. Until that is
 * done the arrangement before stays.
 *
 * Signals, both without arguments: "started" when it sets to work; "arranged" when there is a
 * result for the present choices and game.
 */
#pragma once

#include "edit/arrange/pl-arranger.h"
#include "edit/document/pl-document.h"
#include "play/pl-jukebox.h"

#define PL_TYPE_TUNE_IMPORT (pl_tune_import_get_type())
G_DECLARE_FINAL_TYPE(PlTuneImport, pl_tune_import, PL, TUNE_IMPORT, GObject)

/** @file: (transfer full)
 * Returns: (transfer full) (nullable): one whose choices are all automatic, and that is busy */
PlTuneImport *pl_tune_import_new(PlDocument *document, PlTuneId id, PlMidi *file, GError **error);

const PlMidi *pl_tune_import_get_midi(PlTuneImport *self);
const PlKit *pl_tune_import_get_kit(PlTuneImport *self);

const PlArrangerChoices *pl_tune_import_get_choices(PlTuneImport *self);

/** Where the first and last bars have crossed, the one that did not change follows the other. */
void pl_tune_import_set_choices(PlTuneImport *self, const PlArrangerChoices *choices);

gboolean pl_tune_import_is_busy(PlTuneImport *self);

/** Returns: (nullable): the latest, until the next "arranged"; none at first, or if that failed */
const PlArrangement *pl_tune_import_get_arrangement(PlTuneImport *self);

/** Returns: the bytes that it takes, out of those that the other tunes leave */
PlMusicSpace pl_tune_import_get_space(PlTuneImport *self);

/** Returns: (nullable): why it cannot be imported, and what would help */
const char *pl_tune_import_get_problem(PlTuneImport *self);

/** Returns: the frame that is where @frame of the arrangement before was, or else 0 */
guint pl_tune_import_follow_frame(PlTuneImport *self, guint frame);

/** Returns: (transfer full) (nullable): one for the arrangement, which there must be */
PlJukebox *pl_tune_import_new_jukebox(PlTuneImport *self, GError **error);

/** Makes the arrangement the document's tune, as one undo step. It must not be busy. */
gboolean pl_tune_import_apply(PlTuneImport *self, GError **error);
