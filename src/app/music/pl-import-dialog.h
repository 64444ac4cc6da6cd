/* pl-import-dialog.h: choosing how a MIDI file becomes a tune, while listening to it. */
#pragma once

#include "edit/session/pl-tune-actions.h"

/**
 * pl_import_dialog_present:
 * @window: a GtkWindow
 * @file_name: as it is shown to people
 * @midi: (transfer full)
 *
 * A PlMidiFunc. Shows the dialog, or else why @midi is of no use. Import makes it tune @id of the
 * session's document, as one undo step. The dialog closes if the session lets go of that.
 */
void pl_import_dialog_present(PlSession *session, gpointer window, PlTuneId id,
                              const char *file_name, PlMidi *midi);
