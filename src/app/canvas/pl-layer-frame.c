/* The ruler above the picture and the slot strip below it. */
#include "app/canvas/pl-layers.h"

#include <glib/gi18n.h>

#define TEXT_INDENT 4
#define TICK_HEIGHT 3
#define NUMBER_SPACING 96 /* at least, in widget pixels */

#define FAINT_ALPHA 0.07
#define DIM_ALPHA 0.55
#define USED_ALPHA 0.45
#define POINTED_ALPHA 0.3

static void label_column(const PlPaint *paint, int column, int every_columns)
{
    const PlViewport *viewport = &paint->viewport;
    GdkRectangle box = { pl_viewport_column_x(viewport, column) + TEXT_INDENT, viewport->ruler_y,
                         every_columns * pl_viewport_cell_size(viewport), PL_RULER_HEIGHT - 1 };
    gboolean starts_page = column % PL_PAGE_COLUMNS == 0;
    g_autofree char *text = starts_page ? g_strdup_printf(_("Page %d"), column / PL_PAGE_COLUMNS)
                                        : g_strdup_printf("%d", column);

    pl_paint_set_ink(paint, PL_INK_TEXT, starts_page ? 1 : DIM_ALPHA);
    pl_paint_text(paint, &box, text);
}

void pl_draw_ruler(const PlPaint *paint)
{
    const PlViewport *viewport = &paint->viewport;
    int bottom = viewport->ruler_y + PL_RULER_HEIGHT;
    int every_columns = 1, pointed, row;

    while (every_columns * pl_viewport_cell_size(viewport) < NUMBER_SPACING)
        every_columns *= 2;
    if (pl_workspace_get_cell(paint->workspace, &pointed, &row)) {
        GdkRectangle box = { pl_viewport_column_x(viewport, pointed), viewport->ruler_y,
                             pl_viewport_cell_size(viewport), PL_RULER_HEIGHT };
        pl_paint_fill(paint, &box, PL_INK_ACCENT, POINTED_ALPHA);
    }
    for (int column = viewport->first_column; column <= viewport->last_column; column++) {
        int height = column % PL_PAGE_COLUMNS == 0 ? PL_RULER_HEIGHT : TICK_HEIGHT;
        cairo_rectangle(paint->cr, pl_viewport_column_x(viewport, column), bottom - height, 1,
                        height);
    }
    pl_paint_set_ink(paint, PL_INK_TEXT, DIM_ALPHA);
    pl_paint_fill_path(paint);
    cairo_new_path(paint->cr);
    for (int column = viewport->first_column - viewport->first_column % every_columns;
         column <= viewport->last_column; column += every_columns)
        label_column(paint, column, every_columns);
}

/* One block for each slot, side by side, so that they can be counted without the colour. */
static void draw_slots(const PlPaint *paint, int column)
{
    const PlViewport *viewport = &paint->viewport;
    const PlGrid *grid = paint->scene->grid;
    const int margin = 2;
    int n_slots = grid->n_slots, used = grid->columns[column].slots_used;
    int left = pl_viewport_column_x(viewport, column) + viewport->zoom;
    int width = pl_viewport_cell_size(viewport) - 2 * viewport->zoom + 1;

    for (int slot = 0; slot < n_slots; slot++) {
        int start = width * slot / n_slots, end = width * (slot + 1) / n_slots;
        GdkRectangle block = { left + start, viewport->strip_y + margin, MAX(end - start - 1, 1),
                               PL_STRIP_HEIGHT - 2 * margin };

        if (used >= n_slots)
            pl_paint_fill(paint, &block, PL_INK_CAUTION, 1);
        else
            pl_paint_fill(paint, &block, PL_INK_TEXT, slot < used ? USED_ALPHA : FAINT_ALPHA);
    }
}

static void mark_losses(const PlPaint *paint)
{
    const PlViewport *viewport = &paint->viewport;
    const PlScene *scene = paint->scene;

    for (guint i = 0; i < MIN(scene->grid->n_records, scene->objects->records->len); i++) {
        int column = g_array_index(scene->objects->records, PlRecord, i).column;
        GdkRectangle box = { pl_viewport_column_x(viewport, column), viewport->strip_y,
                             pl_viewport_cell_size(viewport), PL_STRIP_HEIGHT };

        if (scene->grid->outcomes[i].fate == PL_FATE_LOST)
            pl_paint_outline(paint, &box, PL_INK_ERROR, PL_LINE_BOLD);
    }
}

void pl_draw_slot_strip(const PlPaint *paint)
{
    int last = MIN(paint->viewport.last_column, (int)paint->scene->grid->n_columns - 1);

    for (int column = paint->viewport.first_column; column <= last; column++)
        draw_slots(paint, column);
    mark_losses(paint);
}
