/* Lines to judge distances by. */
#include "app/canvas/pl-layers.h"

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

    for (int offset = 0; offset < (int)G_N_ELEMENTS(inks); offset++) {
        double strength = alpha / (offset + 1);

        for (int column = MAX(viewport->first_column, 1); column <= viewport->last_column;
             column++) {
            GdkRectangle line = { pl_viewport_column_x(viewport, column) - offset, picture.y, 1,
                                  picture.height };

            if (column % every_columns == 0)
                pl_paint_fill(paint, &line, inks[offset], strength);
        }
        for (int row = 1; rows && row < PL_ROWS; row++) {
            GdkRectangle line = { 0, (int)pl_viewport_y(viewport, row * PL_CELL_PIXELS) - offset,
                                  picture.width, 1 };

            pl_paint_fill(paint, &line, inks[offset], strength);
        }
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

    pl_paint_fill(paint, &(GdkRectangle){ 0, screen.y, screen.x, screen.height }, PL_INK_DARK,
                  OFF_SCREEN_ALPHA);
    pl_paint_fill(paint,
                  &(GdkRectangle){ right, screen.y, paint->viewport.width - right, screen.height },
                  PL_INK_DARK, OFF_SCREEN_ALPHA);
    pl_paint_outline(paint, &screen, PL_INK_LIGHT, PL_LINE_THIN);
}
