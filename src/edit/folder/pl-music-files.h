/* pl-music-files.h: bringing in the tunes of a folder, which are music/NAME.tune. */
#pragma once

#include <gio/gio.h>

#include "game/model/pl-game.h"

/**
 * pl_music_files_import:
 * @files: gets the name of each that is read
 *
 * Gives @game the tunes that have a file in @folder. They come in together, so that one can take
 * the room that another leaves.
 */
gboolean pl_music_files_import(PlGame *game, GFile *folder, GPtrArray *files, GString *notes,
                               GError **error);
