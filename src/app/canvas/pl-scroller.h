/* pl-scroller.h: how far a widget that shows a document's area is scrolled and zoomed. */
#pragma once

#include <gtk/gtk.h>

#include "app/widgets/pl-viewport.h"
#include "edit/document/pl-document.h"

/** The owner fills in the first three, and calls pl_scroller_init(). */
typedef struct {
    GtkWidget *widget;                /* with a property "zoom" */
    void (*moved)(GtkWidget *widget); /* after any change of the view */
    PlDocument *document;             /* not owned; needed once the widget has a size */

    GtkAdjustment *adjustments[2]; /* owned; by GtkOrientation, in widget pixels */
    int wanted_zoom;               /* or 0 to fit the widget's height */
    int zoom;
    gboolean held;
    PlId area;             /* that is shown */
    guint entry_page;      /* of that area, in the level that it is shown for */
    GHashTable *positions; /* both of those → the x, in the game's pixels, at which it was left */
} PlScroller;

void pl_scroller_init(PlScroller *self);
void pl_scroller_clear(PlScroller *self);

/** For GtkScrollable; %NULL makes one. */
void pl_scroller_set_adjustment(PlScroller *self, GtkOrientation orientation,
                                GtkAdjustment *adjustment);

PlViewport pl_scroller_get_viewport(const PlScroller *self);

/** Follows a new size of the widget or of the area. */
void pl_scroller_update(PlScroller *self);

/** A drag can shorten the area. While the view is @held, it does not slide from under that drag. */
void pl_scroller_hold(PlScroller *self, gboolean held);

/** Goes to where the shown area was left, or else to its entrance.
 * Returns: that column, or -1 if it was shown already */
int pl_scroller_follow_place(PlScroller *self);

/** Zooms by @step, or for 0 to fit, and keeps what is at @x, @y of the widget in its place. */
void pl_scroller_zoom(PlScroller *self, int step, double x, double y);

void pl_scroller_scroll_by(PlScroller *self, double x, double y);
void pl_scroller_show_cells(PlScroller *self, const PlRect *cells);
void pl_scroller_centre_column(PlScroller *self, int column);
