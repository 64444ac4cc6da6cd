#include "render/pl-gallery.h"

#define THUMBNAIL_SHRINK 2
#define TILE_BYTES 16
#define BACKGROUND_TILES (PL_TILES_SIZE / 2)

void pl_gallery_free(PlGallery *gallery)
{
    for (guint pointer = 0; pointer < PL_N_POINTERS; pointer++)
        cairo_surface_destroy(gallery->pictures[pointer]);
    pl_atlas_free(gallery->atlas);
    g_free(gallery);
}

static void fill(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    PlGallery *gallery = data;
    const PlGame *game = pl_atlas_get_game(gallery->atlas);

    for (guint pointer = 0; pointer < PL_N_POINTERS && !g_cancellable_is_cancelled(cancellable);
         pointer++) {
        g_autoptr(PlArea) area = pl_atlas_get_area(gallery->atlas, pointer);
        if (area == NULL)
            continue;

        PlContext context = pl_area_get_context(area, 0);
        gallery->pictures[pointer] = pl_thumbnail_new(game, area, &context, THUMBNAIL_SHRINK);
    }
    g_task_return_pointer(task, gallery, (GDestroyNotify)pl_gallery_free);
}

/* The atlas opens a game of its own, so the thread shares nothing that changes. */
void pl_gallery_new_async(const PlGame *game, GCancellable *cancellable,
                          GAsyncReadyCallback callback, gpointer data)
{
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, data);
    PlGallery *gallery = g_new0(PlGallery, 1);

    gallery->atlas = pl_atlas_new(game);
    g_task_set_task_data(task, gallery, NULL);
    g_task_run_in_thread(task, fill);
}

PlGallery *pl_gallery_new_finish(GAsyncResult *result)
{
    return g_task_propagate_pointer(G_TASK(result), NULL);
}

PlImage *pl_gallery_draw_sign(const PlGallery *gallery, guint world)
{
    static const guint32 shades[] = { 0xFF000000, 0xFFFFFFFF, 0xFFAAAAAA, 0xFF666666 };
    const guint8 *planes = pl_game_get_layout(pl_atlas_get_game(gallery->atlas))->tiles +
                           BACKGROUND_TILES + (gsize)TILE_BYTES * (guint8)(world + 1);
    PlImage *image = pl_image_new(PL_TILE_SIZE, PL_TILE_SIZE);

    for (int y = 0; y < PL_TILE_SIZE; y++) {
        for (int x = 0, bit = PL_TILE_SIZE - 1; x < PL_TILE_SIZE; x++, bit--)
            pl_image_get_line(image, y)[x] =
                shades[(planes[y] >> bit & 1) | (planes[y + PL_TILE_SIZE] >> bit & 1) << 1];
    }
    cairo_surface_mark_dirty(image);
    return image;
}
