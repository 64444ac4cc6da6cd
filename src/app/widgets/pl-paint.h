/* pl-paint.h: what the canvas's layers draw with, and the strokes that they have in common.
 *
 * The game's picture can be of any colour, so all that is drawn over it has a dark edge.
 */
#pragma once

#include <gtk/gtk.h>

#include "app/widgets/pl-viewport.h"
#include "edit/tools/pl-cursor.h"

typedef struct PlPaintCache PlPaintCache;

typedef struct {
    GtkSnapshot *snapshot;
    cairo_t *cr; /* holds the current path and ink, in widget pixels; what it draws is not seen */
    GtkWidget *widget;
    PlPaintCache *cache; /* the widget's */
    PlViewport viewport;
    PlWorkspace *workspace;
    const PlScene *scene; /* the one in the picture, ghost included */
    const PlFeedback *feedback;
    const PlCursor *cursor; /* NULL unless the keyboard leads */
    PlHidden hidden;
} PlPaint;

typedef enum {
    /* For use over the picture */
    PL_INK_LIGHT,
    PL_INK_DARK,
    PL_INK_SELECTION,
    PL_INK_ERROR,
    PL_INK_CAUTION,
    PL_INK_COMMAND,
    PL_INK_LINK,
    /* These follow the theme, for use beside it */
    PL_INK_TEXT,
    PL_INK_ACCENT,
} PlInk;

typedef enum {
    PL_LINE_THIN,
    PL_LINE_BOLD,
    PL_LINE_DASHED,
} PlLineStyle;

/** Gives @paint, which has its widget and snapshot, a context for one frame. */
void pl_paint_begin(PlPaint *paint);
void pl_paint_end(PlPaint *paint);

/**
 * pl_paint_node:
 * @key: (transfer full): all that the drawing depends on, what varies most first
 *
 * Adds what @draw draws. GTK repaints, and with a GPU uploads, every cairo node that is new. So a
 * key that the last frame had keeps its node, and an edit costs only what it changes.
 */
void pl_paint_node(const PlPaint *paint, GByteArray *key, const graphene_rect_t *bounds,
                   void (*draw)(cairo_t *cr, gconstpointer data), gconstpointer data);

void pl_paint_set_ink(const PlPaint *paint, PlInk ink, double alpha);

void pl_paint_fill(const PlPaint *paint, const GdkRectangle *rectangle, PlInk ink, double alpha);

/** Draws a line just inside @rectangle. */
void pl_paint_outline(const PlPaint *paint, const GdkRectangle *rectangle, PlInk ink,
                      PlLineStyle line);

/** Fills the current path, and keeps it. */
void pl_paint_fill_path(const PlPaint *paint);

/** Strokes and clears the current path. */
void pl_paint_stroke(const PlPaint *paint, PlInk ink, PlLineStyle line);

/** Keeps what follows out of the ruler and the lanes, until gtk_snapshot_pop(). */
void pl_paint_clip_to_picture(const PlPaint *paint);

/** Returns: the width of @text in the small type of the canvas */
int pl_paint_measure_text(const PlPaint *paint, const char *text);

/** Writes @text in the current ink, from the left of @box and cut off at its right. */
void pl_paint_text(const PlPaint *paint, const GdkRectangle *box, const char *text);

/** Writes @text on a dark tag whose left edge has its middle at @x, @y. */
void pl_paint_tag(const PlPaint *paint, int x, int y, const char *text);
GdkRectangle pl_paint_measure_tag(const PlPaint *paint, int x, int y, const char *text);

static inline PlDocument *pl_paint_get_document(const PlPaint *paint)
{
    return pl_workspace_get_document(paint->workspace);
}
