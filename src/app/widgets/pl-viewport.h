/* pl-viewport.h: how an area lies in the canvas, and how its pixels map to the widget's.
 *
 * From the top: the ruler, the picture, two lanes and the slot strip. When the picture is too tall
 * it scrolls between the others, which stay in view.
 */
#pragma once

#include <gdk/gdk.h>

#include "edit/things/pl-pointer.h"

#define PL_RULER_HEIGHT 18
#define PL_LANE_HEIGHT 16
#define PL_STRIP_HEIGHT 12
#define PL_MAX_ZOOM 8

/** All lengths are whole widget pixels. */
typedef struct {
    int width, height; /* of the widget */
    int x, y;          /* of the area's top left corner */
    int zoom;
    int first_column, last_column; /* in view, if only partly */
    int ruler_y, lanes_y, strip_y; /* the top of each */
} PlViewport;

typedef enum {
    PL_REGION_NONE,
    PL_REGION_RULER,
    PL_REGION_CELLS, /* the picture and the lanes */
    PL_REGION_STRIP,
} PlRegion;

PlViewport pl_viewport_make(int width, int height, int zoom, int scroll_x, int scroll_y);

/** Returns: the height that shows everything at @zoom */
int pl_viewport_measure_height(int zoom);

/** Returns: the largest zoom at which everything shows in @height, or else 1 */
int pl_viewport_fit_zoom(int height);

PlRegion pl_viewport_get_region(const PlViewport *viewport, double y);

/** Returns: the pointer, without flags, that is at a position in the widget */
PlPointer pl_viewport_locate(const PlViewport *viewport, double x, double y);

/** Returns: where @cells, which may reach into the lanes, are in the widget */
GdkRectangle pl_viewport_get_rectangle(const PlViewport *viewport, const PlRect *cells);

/** Returns: the rectangle in which the picture shows */
GdkRectangle pl_viewport_get_picture(const PlViewport *viewport);

/** Returns: whether a column of @cells is in view, or within @margin columns of that */
gboolean pl_viewport_shows(const PlViewport *viewport, const PlRect *cells, int margin);

static inline int pl_viewport_cell_size(const PlViewport *viewport)
{
    return PL_CELL_PIXELS * viewport->zoom;
}

/* Each turns a position in the game's pixels into one in the widget. */
static inline double pl_viewport_x(const PlViewport *viewport, double x)
{
    return viewport->x + x * viewport->zoom;
}

static inline double pl_viewport_y(const PlViewport *viewport, double y)
{
    return viewport->y + y * viewport->zoom;
}

/** Returns: the left edge of a column in the widget */
static inline int pl_viewport_column_x(const PlViewport *viewport, int column)
{
    return viewport->x + column * pl_viewport_cell_size(viewport);
}
