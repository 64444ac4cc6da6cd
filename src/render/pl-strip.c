#include "render/pl-strip.h"

struct PlStrip {
    PlGame *game; /* keeps the art's layout */
    PlScene *scene;
    PlArt *art;
    GPtrArray *pages; /* PlImage, or NULL where it has to be painted */
};

PlStrip *pl_strip_new(void)
{
    PlStrip *strip = g_new0(PlStrip, 1);

    strip->pages = g_ptr_array_new_with_free_func((GDestroyNotify)cairo_surface_destroy);
    return strip;
}

void pl_strip_free(PlStrip *strip)
{
    if (strip == NULL)
        return;
    g_ptr_array_unref(strip->pages);
    g_clear_pointer(&strip->art, pl_art_free);
    g_clear_pointer(&strip->scene, pl_scene_unref);
    g_clear_pointer(&strip->game, pl_game_free);
    g_free(strip);
}

static void outdate(PlStrip *strip, int first_column, int last_column)
{
    int last_page = MIN(last_column / PL_PAGE_COLUMNS, (int)strip->pages->len - 1);

    for (int page = MAX(first_column, 0) / PL_PAGE_COLUMNS; page <= last_page; page++)
        g_clear_pointer(&strip->pages->pdata[page], cairo_surface_destroy);
}

static gboolean same_tiles(const PlGrid *a, const PlGrid *b, guint column)
{
    if (column >= a->n_columns || column >= b->n_columns)
        return FALSE;
    for (int row = 0; row < PL_ROWS; row++) {
        if (a->columns[column].cells[row].metatile != b->columns[column].cells[row].metatile)
            return FALSE;
    }
    return TRUE;
}

static gboolean same_record(const PlStream *a, guint a_index, const PlStream *b, guint b_index)
{
    const PlRecord *one = &g_array_index(a->records, PlRecord, a_index);
    const PlRecord *other = &g_array_index(b->records, PlRecord, b_index);

    return one->column == other->column && one->size == other->size &&
           memcmp((const char *)g_bytes_get_data(a->bytes, NULL) + one->offset,
                  (const char *)g_bytes_get_data(b->bytes, NULL) + other->offset, one->size) == 0;
}

static void outdate_records(PlStrip *strip, const PlStream *stream, guint first, guint end)
{
    for (guint i = first; i < end; i++) {
        int column = g_array_index(stream->records, PlRecord, i).column;

        outdate(strip, column - PL_FIGURE_REACH_COLUMNS, column + PL_FIGURE_REACH_COLUMNS);
    }
}

/* Sprites can have changed only for the records between those that both streams start and end with.
 */
static void outdate_sprites(PlStrip *strip, const PlStream *a, const PlStream *b)
{
    guint first = 0, a_end = a->records->len, b_end = b->records->len;

    while (first < MIN(a_end, b_end) && same_record(a, first, b, first))
        first++;
    while (first < MIN(a_end, b_end) && same_record(a, a_end - 1, b, b_end - 1)) {
        a_end--;
        b_end--;
    }
    outdate_records(strip, a, first, a_end);
    outdate_records(strip, b, first, b_end);
}

static void outdate_changes(PlStrip *strip, const PlScene *old, const PlScene *new)
{
    /* A flag flies in the column before its pole. */
    for (guint column = 0; column < MAX(old->grid->n_columns, new->grid->n_columns); column++) {
        if (!same_tiles(old->grid, new->grid, column))
            outdate(strip, (int)column - 1, (int)column);
    }
    outdate_sprites(strip, old->objects, new->objects);
    outdate_sprites(strip, old->enemies, new->enemies);
}

void pl_strip_set_scene(PlStrip *strip, const PlGame *game, const PlScene *scene,
                        const PlPlace *place)
{
    const PlLayout *layout = pl_game_get_layout(game);
    PlLook look = pl_look_for_scene(scene, place);
    g_autoptr(PlGame) old_game = g_steal_pointer(&strip->game);
    g_autoptr(PlScene) old_scene = g_steal_pointer(&strip->scene);

    strip->game = pl_game_copy(game);
    strip->scene = pl_scene_ref(scene);
    if (old_scene != NULL && pl_game_get_layout(old_game) == layout &&
        pl_look_equal(pl_art_get_look(strip->art), &look)) {
        outdate_changes(strip, old_scene, scene);
    } else {
        pl_art_free(strip->art);
        strip->art = pl_art_new(layout, &look);
        g_ptr_array_set_size(strip->pages, 0);
    }
    g_ptr_array_set_size(strip->pages,
                         (int)(scene->grid->n_columns + PL_PAGE_COLUMNS - 1) / PL_PAGE_COLUMNS);
}

guint pl_strip_count_pages(const PlStrip *strip)
{
    return strip->pages->len;
}

PlImage *pl_strip_get_page(PlStrip *strip, guint page, int shrink)
{
    g_return_val_if_fail(page < strip->pages->len, NULL);

    PlImage *kept = strip->pages->pdata[page];
    if (kept != NULL && cairo_image_surface_get_width(kept) == PL_PAGE_WIDTH / shrink)
        return kept;

    PlRect cells = { (int)page * PL_PAGE_COLUMNS, 0, PL_PAGE_COLUMNS, PL_ROWS };
    g_autoptr(PlImage) whole = pl_render_cells(strip->art, strip->scene, &cells, PL_RENDER_ALL);

    cairo_surface_destroy(kept);
    strip->pages->pdata[page] =
        shrink > 1 ? pl_image_shrink(whole, shrink) : g_steal_pointer(&whole);
    return strip->pages->pdata[page];
}
