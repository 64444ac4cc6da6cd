/* pl-thumbnail.h: small pictures by which to know areas: one, or a gallery of every pointer. */
#pragma once

#include <gio/gio.h>

#include "game/build/pl-atlas.h"
#include "render/pl-render.h"

#define PL_THUMBNAIL_COLUMNS 18

/**
 * pl_thumbnail_new:
 * @shrink: 4 gives 72×52 pixels
 *
 * Returns: (transfer full): the most varied stretch near the start of @area
 */
PlImage *pl_thumbnail_new(const PlGame *game, const PlArea *area, const PlContext *context,
                          int shrink);

/** Returns: (transfer full) (nullable): the same for the area in @place, if that is a real one. A
 * room is shown from the page on which its level enters it. */
PlImage *pl_thumbnail_new_for_place(const PlGame *game, const PlPlace *place, int shrink);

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
