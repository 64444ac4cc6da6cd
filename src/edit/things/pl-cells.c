#include "edit/things/pl-cells.h"

#include <math.h>

#include "edit/things/pl-hit.h"

static void add_cell(PlStroke *stroke, int column, int row)
{
    pl_stroke_add(stroke, &(PlRect){ column, row, 1, 1 });
}

gboolean pl_cells_have(const PlStroke *stroke, int column, int row)
{
    return pl_rect_contains(&(PlRect){ 0, 0, PL_MAX_COLUMNS, PL_ROWS }, column, row) &&
           (stroke->cells[column] >> row & 1) != 0;
}

gboolean pl_cells_meet(const PlStroke *stroke, const PlRect *rect)
{
    for (int column = rect->column; column < rect->column + rect->width; column++)
        for (int row = rect->row; row < rect->row + rect->height; row++)
            if (pl_cells_have(stroke, column, row))
                return TRUE;
    return FALSE;
}

PlRect pl_drag_get_rect(const PlDrag *drag)
{
    return pl_rect_between(
        CLAMP(drag->column, 0, PL_MAX_COLUMNS - 1), CLAMP(drag->row, 0, PL_ROWS - 1),
        CLAMP(drag->to_column, 0, PL_MAX_COLUMNS - 1), CLAMP(drag->to_row, 0, PL_ROWS - 1));
}

void pl_cells_add_line(PlStroke *stroke, const PlDrag *drag)
{
    int columns = drag->to_column - drag->column, rows = drag->to_row - drag->row;
    int n_steps = MAX(ABS(columns), ABS(rows));

    add_cell(stroke, drag->column, drag->row);
    for (int step = 1; step <= n_steps; step++)
        add_cell(stroke, drag->column + (int)lround((double)columns * step / n_steps),
                 drag->row + (int)lround((double)rows * step / n_steps));
}

void pl_cells_add_steps(PlStroke *stroke, const PlRect *rect, gboolean rise_to_right)
{
    for (int step = 0; step < rect->width; step++) {
        int height = ((step + 1) * rect->height + rect->width - 1) / rect->width;
        int column = rect->column + (rise_to_right ? step : rect->width - 1 - step);

        pl_stroke_add(stroke, &(PlRect){ column, rect->row + rect->height - height, 1, height });
    }
}

/* Regions */

typedef struct {
    const PlScene *scene;
    const PlCatalogue *catalogue;
    int column, row; /* from where it spreads */
} Flood;

/* Scenery is as empty as the sky that it stands in, and so is the sea under water. */
static PlMetatileKind classify(const Flood *flood, int column, int row)
{
    const PlCell *cell = &flood->scene->grid->columns[column].cells[row];
    PlMetatileKind kind = pl_catalogue_identify_metatile(flood->catalogue, cell->metatile);

    if (kind == PL_METATILE_WATER || kind == PL_METATILE_WATER_SURFACE)
        return flood->scene->context.type == PL_AREA_WATER ? PL_METATILE_AIR : PL_METATILE_WATER;
    if (kind == PL_METATILE_BLANK || cell->writer == PL_WRITER_BACKGROUND ||
        cell->writer == PL_WRITER_FOREGROUND)
        return PL_METATILE_AIR;
    return kind == PL_METATILE_ENTERABLE_PIPE ? PL_METATILE_PIPE : kind;
}

/* Makes @region what is reached within @limits. Returns: whether that is closed */
static gboolean spread(const Flood *flood, const PlRect *limits, PlStroke *region)
{
    const int n_columns = MIN((int)flood->scene->grid->n_columns, PL_MAX_COLUMNS);
    const PlMetatileKind kind = classify(flood, flood->column, flood->row);
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(PlRect));
    int first = flood->column, last = flood->column;

    *region = (PlStroke){ 0 };
    g_array_append_vals(pending, &(PlRect){ flood->column, flood->row }, 1);
    for (guint i = 0; i < pending->len; i++) {
        int column = g_array_index(pending, PlRect, i).column;
        int row = g_array_index(pending, PlRect, i).row;
        const PlRect neighbours[] = {
            { column - 1, row }, { column + 1, row }, { column, row - 1 }, { column, row + 1 }
        };

        if (column < 0 || column >= n_columns || !pl_rect_contains(limits, column, row) ||
            pl_cells_have(region, column, row) || classify(flood, column, row) != kind)
            continue;
        add_cell(region, column, row);
        first = MIN(first, column);
        last = MAX(last, column);
        g_array_append_vals(pending, neighbours, G_N_ELEMENTS(neighbours));
    }
    /* What the scene's last column holds goes on for ever. */
    return last - first < PL_WIDEST_REGION && last < n_columns - 1;
}

gboolean pl_cells_add_region(PlStroke *stroke, const PlScene *scene, const PlCatalogue *catalogue,
                             int column, int row)
{
    const Flood flood = { scene, catalogue, column, row };
    PlRect limits = { column - PL_WIDEST_REGION, 0, 2 * PL_WIDEST_REGION + 1, PL_ROWS };
    PlStroke region;

    if (!pl_rect_contains(&(PlRect){ 0, 0, (int)scene->grid->n_columns, PL_ROWS }, column, row))
        return FALSE;

    gboolean is_closed = spread(&flood, &limits, &region);
    if (!is_closed && classify(&flood, column, row) == PL_METATILE_AIR) {
        limits.row = row;
        limits.height = PL_ROWS - row;
        is_closed = spread(&flood, &limits, &region);
    }
    if (!is_closed) {
        limits.column = column - column % PL_PAGE_COLUMNS;
        limits.width = PL_PAGE_COLUMNS;
        spread(&flood, &limits, &region);
    }
    for (int i = 0; i < PL_MAX_COLUMNS; i++)
        stroke->cells[i] |= region.cells[i];
    return !is_closed;
}
