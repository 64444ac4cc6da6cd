/* pl-roll-painter.h: where things are on the piano roll, and what they look like.
 *
 * The ruler is at the top, the keys at the left, and the lanes of the drums at the bottom.
 */
#pragma once

#include <gtk/gtk.h>

#include "edit/music/pl-note-drag.h"

#define PL_ROLL_KEYS_WIDTH 60
#define PL_ROLL_RULER_HEIGHT 24
#define PL_ROLL_ROW_HEIGHT 13

typedef struct {
    int width, height;
    int left, top; /* the pixels that are scrolled away */
    double scale;  /* pixels a frame */
    int lowest, highest;
    gboolean has_drums;
} PlRollView;

double pl_roll_view_get_x(const PlRollView *view, double time);

/** Returns: the top of @row */
int pl_roll_view_get_y(const PlRollView *view, int row, gboolean is_drum);

/** Returns: where the rows of pitches end */
int pl_roll_view_get_bottom(const PlRollView *view);

/** Returns: the point among the lanes or the pitches, as @is_drum says, wherever @y is */
PlRollPoint pl_roll_view_find(const PlRollView *view, double x, double y, gboolean is_drum);

typedef struct {
    GtkWidget *widget;
    PlRollView view;
    const PlTuneState *state;
    const PlNoteDrag *drag; /* nullable */
    guint heard;            /* a bit for each voice */
} PlRollPicture;

void pl_roll_paint(const PlRollPicture *picture, GtkSnapshot *snapshot);
void pl_roll_paint_playhead(GtkWidget *widget, const PlRollView *view, guint time,
                            GtkSnapshot *snapshot);
