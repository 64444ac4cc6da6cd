/* pl-import-dialog.h: choosing how a MIDI file becomes a tune, while listening to it. */
#pragma once

#include "edit/document/pl-document.h"
#include "music/model/pl-tune-id.h"

#include <adwaita.h>

/**
 * pl_import_dialog_present:
 * @file_name: as it is shown to people
 *
 * Shows the dialog over the window of @parent, or else why @contents cannot be read. Import makes
 * the file tune @id of @document, as one undo step.
 */
void pl_import_dialog_present(GtkWidget *parent, PlDocument *document, PlTuneId id,
                              const char *file_name, GBytes *contents);
