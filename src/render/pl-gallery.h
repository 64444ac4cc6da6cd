/* pl-gallery.h: an atlas with a picture of each area pointer, made without holding up the caller.
 */
#pragma once

#include <gio/gio.h>

#include "game/build/pl-atlas.h"
#include "render/pl-thumbnail.h"

typedef struct {
    PlAtlas *atlas;                   /* with every pointer traced */
    PlImage *pictures[PL_N_POINTERS]; /* NULL where the ROM alone gives none */
} PlGallery;

/** Makes the gallery of @game as it is now, in a thread. */
void pl_gallery_new_async(const PlGame *game, GCancellable *cancellable,
                          GAsyncReadyCallback callback, gpointer data);

/** Returns: (transfer full) (nullable): the gallery; %NULL if it was cancelled */
PlGallery *pl_gallery_new_finish(GAsyncResult *result);

void pl_gallery_free(PlGallery *gallery);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlGallery, pl_gallery_free)

/** Returns: (transfer full): the tile with which the game's status bar shows @world */
PlImage *pl_gallery_draw_sign(const PlGallery *gallery, guint world);
