/* pl-look-files.h: a folder's files for the look: each sheet of tiles, and the other assets. */
#pragma once

#include "edit/look/pl-assets.h"

typedef struct {
    char *name;
    const PlAsset *asset; /* %NULL for a sheet, */
    guint sheet;          /* whose number this is */
} PlLookFile;

/** Returns: (transfer full): each PlLookFile of @game, in the order in which they must come in */
GArray *pl_look_files_list(const PlGame *game);

/** Returns: whether @name is that of a further sheet of some ROM */
gboolean pl_look_files_names_sheet(const char *name);

/* These do what pl_asset_export() and pl_asset_import() do. */
GBytes *pl_look_file_export(const PlLookFile *file, const PlGame *game, GError **error);
gboolean pl_look_file_import(const PlLookFile *file, PlGame *game, GBytes *contents, GString *notes,
                             GError **error);
