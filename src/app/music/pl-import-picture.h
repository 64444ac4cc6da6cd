/* pl-import-picture.h: a whole tune as a small piano roll, with the place that is being played. */
#pragma once

#include "music/model/pl-kit.h"

#include <gtk/gtk.h>

#define PL_TYPE_IMPORT_PICTURE (pl_import_picture_get_type())
G_DECLARE_FINAL_TYPE(PlImportPicture, pl_import_picture, PL, IMPORT_PICTURE, GtkWidget)

/** @tune: (nullable) (transfer none) */
void pl_import_picture_set_tune(PlImportPicture *self, const PlTune *tune, const PlKit *kit);

/** @frame: 0 for no mark */
void pl_import_picture_set_frame(PlImportPicture *self, guint frame);
