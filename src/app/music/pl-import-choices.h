/* pl-import-choices.h: the controls for an import's choices. Automatic ones show what was chosen.
 */
#pragma once

#include "edit/music/pl-tune-import.h"

#include <adwaita.h>

#define PL_TYPE_IMPORT_CHOICES (pl_import_choices_get_type())
G_DECLARE_FINAL_TYPE(PlImportChoices, pl_import_choices, PL, IMPORT_CHOICES, AdwBin)

/** Call it once. */
void pl_import_choices_set_import(PlImportChoices *self, PlTuneImport *import);

/** Takes a number that is still being typed. */
void pl_import_choices_commit(PlImportChoices *self);
