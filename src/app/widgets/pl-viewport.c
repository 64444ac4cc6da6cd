#include "app/widgets/pl-viewport.h"

#include <math.h>

#define PICTURE_HEIGHT (PL_ROWS * PL_CELL_PIXELS)
#define LANES_HEIGHT ((PL_ROWS_WITH_LANES - PL_ROWS) * PL_LANE_HEIGHT)
#define FRAME_HEIGHT (PL_RULER_HEIGHT + LANES_HEIGHT + PL_STRIP_HEIGHT)

/* In widget pixels; but a handle leaves the middle of its cell free for moving the object. */
#define HANDLE_REACH 9.0
#define MAX_HANDLE_REACH (PL_CELL_PIXELS / 3.0)

int pl_viewport_measure_height(int zoom)
{
    return FRAME_HEIGHT + PICTURE_HEIGHT * zoom;
}

int pl_viewport_fit_zoom(int height)
{
    return CLAMP((height - FRAME_HEIGHT) / PICTURE_HEIGHT, 1, PL_MAX_ZOOM);
}

PlViewport pl_viewport_make(int width, int height, int zoom, int scroll_x, int scroll_y)
{
    int shown_height = MIN(height, pl_viewport_measure_height(zoom));
    int top = (height - shown_height) / 2;
    int cell_size = PL_CELL_PIXELS * zoom;

    return (PlViewport){
        .width = width,
        .height = height,
        .x = -scroll_x,
        .y = top + PL_RULER_HEIGHT - scroll_y,
        .zoom = zoom,
        .first_column = scroll_x / cell_size,
        .last_column = (scroll_x + MAX(width, 1) - 1) / cell_size,
        .ruler_y = top,
        .lanes_y = top + shown_height - PL_STRIP_HEIGHT - LANES_HEIGHT,
        .strip_y = top + shown_height - PL_STRIP_HEIGHT,
    };
}

PlRegion pl_viewport_get_region(const PlViewport *viewport, double y)
{
    if (y < viewport->ruler_y || y >= viewport->strip_y + PL_STRIP_HEIGHT)
        return PL_REGION_NONE;
    if (y < viewport->ruler_y + PL_RULER_HEIGHT)
        return PL_REGION_RULER;
    return y < viewport->strip_y ? PL_REGION_CELLS : PL_REGION_STRIP;
}

PlPointer pl_viewport_locate(const PlViewport *viewport, double x, double y)
{
    PlPointer pointer = {
        .x = (x - viewport->x) / viewport->zoom,
        .y = (y - viewport->y) / viewport->zoom,
        .reach = MIN(HANDLE_REACH / viewport->zoom, MAX_HANDLE_REACH),
    };

    if (y >= viewport->lanes_y)
        pointer.y = PICTURE_HEIGHT + (y - viewport->lanes_y) * PL_CELL_PIXELS / PL_LANE_HEIGHT;
    pointer.column = (int)floor(pointer.x / PL_CELL_PIXELS);
    pointer.row = (int)floor(pointer.y / PL_CELL_PIXELS);
    return pointer;
}

static int get_row_y(const PlViewport *viewport, int row, gboolean in_lanes)
{
    if (in_lanes)
        return viewport->lanes_y + (row - PL_ROWS) * PL_LANE_HEIGHT;
    return viewport->y + row * pl_viewport_cell_size(viewport);
}

GdkRectangle pl_viewport_get_rectangle(const PlViewport *viewport, const PlRect *cells)
{
    int end_row = cells->row + cells->height;
    int top = get_row_y(viewport, cells->row, cells->row >= PL_ROWS);

    return (GdkRectangle){ pl_viewport_column_x(viewport, cells->column), top,
                           cells->width * pl_viewport_cell_size(viewport),
                           get_row_y(viewport, end_row, end_row > PL_ROWS) - top };
}

GdkRectangle pl_viewport_get_picture(const PlViewport *viewport)
{
    int top = viewport->ruler_y + PL_RULER_HEIGHT;

    return (GdkRectangle){ 0, top, viewport->width, viewport->lanes_y - top };
}

gboolean pl_viewport_shows(const PlViewport *viewport, const PlRect *cells, int margin)
{
    return cells->column <= viewport->last_column + margin &&
           cells->column + cells->width > viewport->first_column - margin;
}
