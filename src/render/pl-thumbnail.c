#include "render/pl-thumbnail.h"

#include "game/model/pl-entrance.h"

#define SEARCHED_COLUMNS (4 * PL_PAGE_COLUMNS)
#define SEARCH_STEP 4
#define GALLERY_SHRINK 2

/* Most levels start alike, at a castle or on its steps. */
#define DOORSTEP_COLUMNS 8

static int count_object_metatiles(const PlGrid *grid, int first_column)
{
    guint8 seen[G_MAXUINT8 + 1] = { 0 };
    int count = 0;

    for (int column = first_column; column < first_column + PL_THUMBNAIL_COLUMNS; column++) {
        for (int row = 0; row < PL_ROWS; row++) {
            const PlCell *cell = &grid->columns[column].cells[row];

            if (cell->writer >= 0 && !seen[cell->metatile]) {
                seen[cell->metatile] = TRUE;
                count++;
            }
        }
    }
    return count;
}

static int choose_column(const PlGrid *grid)
{
    int best = 0, best_count = 0;

    for (int column = DOORSTEP_COLUMNS; column + PL_THUMBNAIL_COLUMNS <= (int)grid->n_columns;
         column += SEARCH_STEP) {
        int count = count_object_metatiles(grid, column);

        if (count > best_count) {
            best = column;
            best_count = count;
        }
    }
    return best;
}

static PlImage *draw_from(const PlGame *game, const PlScene *scene, int column, int shrink)
{
    g_autoptr(PlArt) art = pl_art_new_for_scene(game, scene, NULL);
    PlRect cells = { column, 0, PL_THUMBNAIL_COLUMNS, PL_ROWS };
    g_autoptr(PlImage) image = pl_render_cells(art, scene, &cells, PL_RENDER_ALL);

    return pl_image_shrink(image, shrink);
}

PlImage *pl_thumbnail_new(const PlGame *game, const PlArea *area, const PlContext *context,
                          int shrink)
{
    g_autoptr(PlScene) scene =
        pl_scene_new(game, area, context, PL_BUILDER_AUTOMATIC, SEARCHED_COLUMNS);
    gboolean is_short = pl_object_stream_count_columns(scene->objects) < SEARCHED_COLUMNS;

    return draw_from(game, scene, is_short ? 0 : choose_column(scene->grid), shrink);
}

PlImage *pl_thumbnail_new_for_place(const PlGame *game, const PlPlace *place, int shrink)
{
    const PlArea *area = pl_game_get_area(game, place->area);
    if (area == NULL)
        return NULL;

    PlContext context = pl_area_get_context(area, place->world);
    if (place->role != PL_PLACE_ROOM)
        return pl_thumbnail_new(game, area, &context, shrink);

    int column = (int)pl_place_find_entrance(game, place).page * PL_PAGE_COLUMNS;
    g_autoptr(PlScene) scene =
        pl_scene_new(game, area, &context, PL_BUILDER_AUTOMATIC, column + PL_THUMBNAIL_COLUMNS);
    return draw_from(game, scene, column, shrink);
}

/* The gallery */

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
        gallery->pictures[pointer] = pl_thumbnail_new(game, area, &context, GALLERY_SHRINK);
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
    const PlLayout *layout = pl_game_get_layout(pl_atlas_get_game(gallery->atlas));
    PlImage *image = pl_image_new(PL_TILE_SIZE, PL_TILE_SIZE);

    for (int y = 0; y < PL_TILE_SIZE; y++) {
        for (int x = 0; x < PL_TILE_SIZE; x++)
            pl_image_get_line(image, y)[x] = shades[pl_tile_get_pixel(layout, world + 1, x, y)];
    }
    cairo_surface_mark_dirty(image);
    return image;
}
