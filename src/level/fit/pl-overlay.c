#include "level/fit/pl-overlay.h"

#include "level/format/pl-stream.h"

/* Cells */

PlOverlay *pl_overlay_new(const PlArea *area)
{
    PlOverlay *overlay = g_new0(PlOverlay, 1);

    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *tile = pl_area_object(area, i);

        if (tile->kind == PL_OBJECT_TILE && tile->column < PL_MAX_COLUMNS) {
            overlay->rows[tile->column] |= 1U << tile->row;
            overlay->metatiles[tile->column][tile->row] = tile->metatile;
        }
    }
    return overlay;
}

void pl_overlay_put(PlOverlay *overlay, int column, int row, guint8 metatile)
{
    g_return_if_fail(column >= 0 && column < PL_MAX_COLUMNS && row >= 0 && row < PL_ROWS);

    if (pl_overlay_has(overlay, column, row) && overlay->metatiles[column][row] == metatile)
        return;
    overlay->rows[column] |= 1U << row;
    overlay->changed[column] |= 1U << row;
    overlay->metatiles[column][row] = metatile;
}

void pl_overlay_remove(PlOverlay *overlay, int column, int row)
{
    overlay->rows[column] &= ~(1U << row);
    overlay->changed[column] |= 1U << row;
}

guint8 pl_overlay_show(const PlOverlay *overlay, const PlGrid *grid, int column, int row)
{
    if (!pl_rect_contains(&(PlRect){ 0, 0, (int)grid->n_columns, PL_ROWS }, column, row))
        return 0;
    return pl_overlay_has(overlay, column, row) ? overlay->metatiles[column][row]
                                                : grid->columns[column].cells[row].metatile;
}

void pl_overlay_mend(PlOverlay *overlay, const PlGrid *grid, const PlWishes *wishes, int column,
                     int row)
{
    /* Where several metatiles are right, one that a neighbour has makes no patchwork. */
    static const struct {
        int across, down;
    } models[] = { { 0, 0 }, { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } };

    if (pl_wishes_are_met(wishes, grid, column, row)) {
        pl_overlay_remove(overlay, column, row);
        return;
    }
    for (guint i = 0; i < G_N_ELEMENTS(models) + PL_N_METATILES; i++) {
        guint8 metatile =
            i < G_N_ELEMENTS(models)
                ? pl_overlay_show(overlay, grid, column + models[i].across, row + models[i].down)
                : i - G_N_ELEMENTS(models);

        if (pl_wishes_grade(wishes, column, row, metatile) == PL_GRADE_RIGHT) {
            pl_overlay_put(overlay, column, row, metatile);
            return;
        }
    }
}

/* Areas */

PlArea *pl_area_strip_tiles(const PlArea *area)
{
    PlArea *bare = pl_area_copy(area);
    guint count = 0;

    for (guint i = 0; i < area->objects->len; i++) {
        if (pl_area_object(area, i)->kind != PL_OBJECT_TILE)
            *pl_area_object(bare, count++) = *pl_area_object(area, i);
    }
    g_array_set_size(bare->objects, count);
    return bare;
}

static void add_tiles(const PlOverlay *overlay, int column, PlArea *area)
{
    PlRows rows = overlay->rows[column] & overlay->changed[column];

    for (int row = 0; rows >> row != 0; row++) {
        PlObject tile = pl_object_make(PL_OBJECT_TILE, column, row);

        tile.metatile = overlay->metatiles[column][row];
        if (rows >> row & 1)
            pl_area_add_object(area, &tile);
    }
}

PlArea *pl_overlay_lay(const PlOverlay *overlay, const PlArea *old, const PlArea *bare)
{
    PlArea *area = pl_area_copy(bare);

    for (guint i = 0; i < old->objects->len; i++) {
        const PlObject *tile = pl_area_object(old, i);

        if (tile->kind == PL_OBJECT_TILE &&
            (tile->column >= PL_MAX_COLUMNS || !(overlay->changed[tile->column] >> tile->row & 1)))
            g_array_append_vals(area->objects, tile, 1);
    }
    for (int column = 0; column < PL_MAX_COLUMNS; column++)
        add_tiles(overlay, column, area);
    return area;
}

gboolean pl_overlay_amend(const PlOverlay *overlay, const PlSite *site, PlFit *fit)
{
    static const PlRows none[PL_MAX_COLUMNS];

    if (memcmp(overlay->changed, none, sizeof none) == 0)
        return TRUE;

    g_autoptr(PlArea) bare = pl_area_strip_tiles(fit->area);
    g_autoptr(PlArea) area = pl_overlay_lay(overlay, fit->area, bare);
    g_autoptr(PlStream) stream = pl_object_stream_encode(area, site->tables->catalogue);
    int size = (int)g_bytes_get_size(stream->bytes);

    if (stream->excess > 0)
        return FALSE;
    fit->has_changed = TRUE;
    fit->growth += size - fit->n_bytes;
    fit->n_bytes = size;
    pl_area_unref(fit->area);
    fit->area = g_steal_pointer(&area);
    return TRUE;
}
