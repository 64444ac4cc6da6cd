/* pl-canvas-private.h: what the files that make up PlCanvas share. */
#pragma once

#include "app/canvas/pl-canvas.h"

#define PL_ZOOM_TO_FIT 0

typedef struct {
    const PlCanvasLayer *functions;
    gpointer data;
} PlAddedLayer;

/** Who has the pointer between a press and its release. */
typedef enum {
    PL_GRAB_NONE,
    PL_GRAB_TOOL,
    PL_GRAB_LAYER,
    PL_GRAB_PAN,
} PlGrab;

struct _PlCanvas {
    GtkWidget parent_instance;

    PlWorkspace *workspace; /* owned */
    PlDocument *document;
    PlToolbox *toolbox; /* owned; NULL once the canvas is disposed */
    GArray *layers;     /* PlAddedLayer */
    GSimpleActionGroup *actions;
    GtkWidget *menu; /* built when it is first needed */

    GtkAdjustment *adjustments[2]; /* owned; by GtkOrientation */
    int wanted_zoom;               /* or PL_ZOOM_TO_FIT */
    int zoom;
    PlId shown_area;
    GHashTable *positions; /* area → the x, in the game's pixels, at which it was left */

    PlCursor cursor;
    gboolean keyboard_leads; /* the cursor was moved more lately than the pointer */
    gboolean space_held;

    struct {
        gboolean inside;
        double x, y; /* in the widget */
        GdkModifierType modifiers;
        PlGrab grab;
        PlAddedLayer layer;  /* that has the grab */
        double pan_x, pan_y; /* the point of the zoomed area that is held */
        guint edge_scroll;   /* a tick callback */
        double wheel;        /* turned, but less than a step so far */
        gboolean stepping;   /* through kinds by wheel, which may take the thing from under it */
    } pointer;
};

/* pl-canvas.c */
void pl_canvas_refresh(PlCanvas *self);

/* pl-canvas-scroll.c */
void pl_canvas_set_adjustment(PlCanvas *self, GtkOrientation orientation,
                              GtkAdjustment *adjustment);
void pl_canvas_update_extent(PlCanvas *self);
void pl_canvas_follow_place(PlCanvas *self);
void pl_canvas_scroll_by(PlCanvas *self, double x, double y);
void pl_canvas_scroll_to_cells(PlCanvas *self, const PlRect *cells);
void pl_canvas_centre_column(PlCanvas *self, int column);

/** Keeps what is at @x, @y of the widget in its place. */
void pl_canvas_zoom_about(PlCanvas *self, int zoom, double x, double y);

/* pl-canvas-pointer.c */
void pl_canvas_init_pointer(PlCanvas *self);
void pl_canvas_track_pointer(PlCanvas *self);
gboolean pl_canvas_cancel_grab(PlCanvas *self);

/** Returns: whether the pointer is over a cell, and leads; only then is @pointer stored */
gboolean pl_canvas_get_pointer(PlCanvas *self, PlPointer *pointer);

/* pl-canvas-wheel.c */
void pl_canvas_init_wheel(PlCanvas *self);

/* pl-canvas-drop.c */
void pl_canvas_init_drop(PlCanvas *self);

/* pl-canvas-tooltip.c */
gboolean pl_canvas_query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                 GtkTooltip *tooltip);

/* pl-canvas-actions.c */
void pl_canvas_init_actions(PlCanvas *self);
void pl_canvas_update_actions(PlCanvas *self);
void pl_canvas_show_menu(PlCanvas *self);
void pl_canvas_step_kind(PlCanvas *self, int step);

/* pl-canvas-keys.c */
void pl_canvas_init_keys(PlCanvas *self);
