/* Lines to judge distances by. */
#include "app/pl-layers.h"

#define GRID_ALPHA 0.22
#define PAGE_EDGE_ALPHA 0.4
#define OFF_SCREEN_ALPHA 0.4

/* The screen follows once the player is this far from its left edge. */
#define PLAYER_SCREEN_COLUMN 7

/* A light line beside a dark one shows on any picture. */
static void draw_lines(const PlPaint *paint, int every_columns, gboolean rows, double alpha)
{
    const PlViewport *viewport = &paint->viewport;
    GdkRectangle picture = pl_viewport_get_picture(viewport);
    const PlInk inks[] = { PL_INK_LIGHT, PL_INK_DARK };

    pl_paint_clip_to_picture(paint);
    for (int offset = 0; offset < (int)G_N_ELEMENTS(inks); offset++) {
        for (int column = MAX(viewport->first_column, 1); column <= viewport->last_column; column++)
            if (column % every_columns == 0)
                cairo_rectangle(paint->cr, pl_viewport_column_x(viewport, column) - offset,
                                picture.y, 1, picture.height);
        for (int row = 1; rows && row < PL_ROWS; row++)
            cairo_rectangle(paint->cr, 0, pl_viewport_y(viewport, row * PL_CELL_PIXELS) - offset,
                            picture.width, 1);
        pl_paint_set_ink(paint, inks[offset], alpha / (offset + 1));
        cairo_fill(paint->cr);
    }
}

void pl_draw_grid(const PlPaint *paint)
{
    draw_lines(paint, 1, TRUE, GRID_ALPHA);
}

void pl_draw_page_edges(const PlPaint *paint)
{
    draw_lines(paint, PL_PAGE_COLUMNS, FALSE, PAGE_EDGE_ALPHA);
}

void pl_draw_screen_guide(const PlPaint *paint)
{
    int column, row;

    if (!pl_workspace_get_cell(paint->workspace, &column, &row))
        return;

    PlRect cells = { MAX(column - PLAYER_SCREEN_COLUMN, 0), 0, PL_PAGE_COLUMNS, PL_ROWS };
    GdkRectangle screen = pl_viewport_get_rectangle(&paint->viewport, &cells);
    int right = screen.x + screen.width;

    pl_paint_clip_to_picture(paint);
    cairo_rectangle(paint->cr, 0, screen.y, MAX(screen.x, 0), screen.height);
    cairo_rectangle(paint->cr, right, screen.y, MAX(paint->viewport.width - right, 0),
                    screen.height);
    pl_paint_set_ink(paint, PL_INK_DARK, OFF_SCREEN_ALPHA);
    cairo_fill(paint->cr);
    pl_paint_outline(paint, &screen, PL_INK_LIGHT, PL_LINE_THIN);
}
