/* pl-look-files.h: a folder's files for the look: each sheet of tiles, and the other assets. */
#pragma once

#include "edit/look/pl-assets.h"

#define PL_FOLDER_TILES "chr.png"

typedef struct {
    char *name;
    const PlAsset *asset; /* %NULL for a sheet, */
    guint sheet;          /* whose number this is */
} PlLookFile;

/** Returns: (transfer full): each PlLookFile of @game, in the order in which they must come in */
GArray *pl_look_files_list(const PlGame *game);

/** Returns: whether @file is for a set of tiles that @game lacks. The list has those too. */
gboolean pl_look_file_is_spare(const PlLookFile *file, const PlGame *game);

/** For a folder that has the game's tiles but not @file: removes its set, if no area has that. */
void pl_look_file_drop(const PlLookFile *file, PlGame *game);

/** Returns: whether @name is that of a further sheet of some ROM */
gboolean pl_look_files_names_sheet(const char *name);

/* These do what pl_asset_export() and pl_asset_import() do. */
GBytes *pl_look_file_export(const PlLookFile *file, const PlGame *game, GError **error);
gboolean pl_look_file_import(const PlLookFile *file, PlGame *game, GBytes *contents, GString *notes,
                             GError **error);
