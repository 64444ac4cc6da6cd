/* pl-packing.h: building a hack's folder onto a game. See docs/folders.md. */
#pragma once

#include <gio/gio.h>

#include "game/model/pl-game.h"

typedef struct {
    PlGame *game;
    GPtrArray *files;           /* the names of those that were read */
    GString *notes;             /* a line for each thing that the user should know */
    gboolean was_expanded;      /* on the way */
    gboolean has_other_program; /* than the ROM that the folder came from */
} PlPacking;

/**
 * pl_packing_new:
 *
 * What has no file stays as it is in @base, and what is the same there is no edit. Levels that need
 * more bytes than even expanding gives are a matter for saving.
 *
 * Returns: (transfer full) (nullable): the outcome, or %NULL with the file and what is wrong
 */
PlPacking *pl_packing_new(const PlGame *base, GFile *folder, GError **error);

void pl_packing_free(PlPacking *packing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlPacking, pl_packing_free)
