/* pl-canvas-layer.h: something drawn over the canvas's picture, which may take the pointer too. */
#pragma once

#include "app/widgets/pl-paint.h"

/** Every function may be NULL. Each gets the data that the layer was added with. */
typedef struct {
    /** Draws over the picture, and is cut off at its edges. */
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
