/* pl-unpacking.h: writing a game as a folder, or bringing one up to date. See docs/folders.md. */
#pragma once

#include <gio/gio.h>

#include "game/model/pl-game.h"

typedef enum {
    PL_FILE_KEPT, /* it says the same already */
    PL_FILE_ADDED,
    PL_FILE_REPLACED,
    PL_FILE_REMOVED,
    PL_FILE_SET_ASIDE, /* it is for no area or tune, but Plumbline did not write it: it becomes a
                          .bak */
    PL_N_FILE_FATES,
} PlFileFate;

typedef struct {
    char *name;
    PlFileFate fate;
    GBytes *contents; /* of one that is added or replaced */
} PlUnpackedFile;

typedef struct {
    GFile *folder;
    GArray *files;  /* PlUnpackedFile */
    GString *notes; /* a line for each thing that the user should know */
} PlUnpacking;

/**
 * pl_unpacking_new:
 * @folder: need not exist
 *
 * Finds what is to be done, and changes nothing. Only a folder with a hack.json of the same game
 * has files replaced.
 *
 * Returns: (transfer full) (nullable): that, or %NULL with what is in the way
 */
PlUnpacking *pl_unpacking_new(const PlGame *game, GFile *folder, GError **error);

guint pl_unpacking_count(const PlUnpacking *unpacking, PlFileFate fate);

/** Does it. Whatever happens, each file is either as it was or as it should be. */
gboolean pl_unpacking_write(const PlUnpacking *unpacking, GError **error);

void pl_unpacking_free(PlUnpacking *unpacking);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlUnpacking, pl_unpacking_free)
