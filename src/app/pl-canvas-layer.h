/* pl-canvas-layer.h: something drawn over the canvas's picture, which may take the pointer too. */
#pragma once

#include <gtk/gtk.h>

#include "edit/pl-pointer.h"
#include "edit/pl-workspace.h"

/** How the area lies in the widget. All lengths are whole widget pixels. */
typedef struct {
    int width, height; /* of the widget */
    int x, y;          /* of the area's top left corner */
    int zoom;
    int first_column, last_column; /* in view, if only in part */
    int lanes_y;                   /* the top of the lanes, which stay in view below the picture */
} PlViewport;

/* Each turns a position in the game's pixels into one in the widget. */
static inline double pl_viewport_x(const PlViewport *viewport, double x)
{
    return viewport->x + x * viewport->zoom;
}

static inline double pl_viewport_y(const PlViewport *viewport, double y)
{
    return viewport->y + y * viewport->zoom;
}

/** What a layer draws with. */
typedef struct {
    cairo_t *cr; /* in widget pixels; saved and restored around each layer */
    GtkWidget *widget;
    PlViewport viewport;
    PlWorkspace *workspace;
    const PlScene *scene; /* the one in the picture, ghost included */
} PlPaint;

/** Every function may be NULL. Each gets the data that the layer was added with. */
typedef struct {
    void (*draw)(gpointer data, const PlPaint *paint);

    /** Returns: the name of a cursor if a press here would be the layer's, or else NULL */
    const char *(*hover)(gpointer data, const PlPointer *pointer);

    /** Returns: whether the layer takes the press, and so the drag and release that follow */
    gboolean (*press)(gpointer data, const PlPointer *pointer, int n_presses);
    void (*drag)(gpointer data, const PlPointer *pointer);
    void (*release)(gpointer data);
    void (*cancel)(gpointer data); /* instead of the release: Escape was pressed */

    GDestroyNotify free;
} PlCanvasLayer;
