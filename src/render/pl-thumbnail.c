#include "render/pl-thumbnail.h"

#define SEARCHED_COLUMNS (4 * PL_PAGE_COLUMNS)
#define SEARCH_STEP 4

/* Most levels start alike, at a castle or on its steps. */
#define DOORSTEP_COLUMNS 8

static int count_object_tiles(const PlGrid *grid, int first_column)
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
        int count = count_object_tiles(grid, column);

        if (count > best_count) {
            best = column;
            best_count = count;
        }
    }
    return best;
}

PlImage *pl_thumbnail_new(const PlGame *game, const PlArea *area, const PlContext *context,
                          int shrink)
{
    g_autoptr(PlScene) scene =
        pl_scene_new(game, area, context, PL_BUILDER_AUTOMATIC, SEARCHED_COLUMNS);
    g_autoptr(PlArt) art = pl_art_new_for_scene(game, scene, NULL);
    gboolean is_short = pl_object_stream_count_columns(scene->objects) < SEARCHED_COLUMNS;
    PlRect cells = { is_short ? 0 : choose_column(scene->grid), 0, PL_THUMBNAIL_COLUMNS, PL_ROWS };
    g_autoptr(PlImage) image = pl_render_cells(art, scene, &cells, PL_RENDER_ALL);

    return pl_image_shrink(image, shrink);
}

PlImage *pl_thumbnail_new_for_place(const PlGame *game, const PlPlace *place, int shrink)
{
    const PlArea *area = pl_game_get_area(game, place->area);
    if (area == NULL)
        return NULL;

    PlContext context = pl_area_get_context(area, place->world);
    return pl_thumbnail_new(game, area, &context, shrink);
}
