/* pl-cursor.h: the keyboard's cell cursor, which does all that the pointer does.
 *
 * Arrows move the selection if there is one and no brush, and otherwise the cursor. Shift makes
 * them resize the selection or, if there is none, draw a rubber band. With a painting tool or an
 * object brush, Shift holds the button down instead.
 */
#pragma once

#include "edit/tools/pl-toolbox.h"

typedef struct {
    PlWorkspace *workspace; /* not owned */
    PlToolbox *toolbox;     /* not owned */
    int column, row;
    gboolean leads; /* it was moved more lately than the pointer */
    PlRect band;    /* of no width unless one is being drawn */
    int band_column, band_row;
    gboolean draws; /* the toolbox's drag, if there is one, is the cursor's */
} PlCursor;

/** Puts the cursor on the nearest cell that exists, and leaves the selection alone. */
void pl_cursor_move_to(PlCursor *self, int column, int row);

/** Puts the cursor on the selection, if there is one. */
void pl_cursor_follow_selection(PlCursor *self);

/* An arrow key, without and with Shift. */
void pl_cursor_arrow(PlCursor *self, int columns, int rows);
void pl_cursor_stretch(PlCursor *self, int columns, int rows);

/** Returns: whether Shift and an arrow have begun a stroke, which goes on until it is finished */
gboolean pl_cursor_is_drawing(const PlCursor *self);
void pl_cursor_finish(PlCursor *self);

/** Moves the cursor, or @with_selection the selection, by many columns at once. */
void pl_cursor_leap(PlCursor *self, int columns, gboolean with_selection);

/** Places the brush; without one, selects the next thing here or, to @extend, toggles it. */
void pl_cursor_activate(PlCursor *self, gboolean extend);

/** Ends the first there is of: a drag, what is in hand, the selection, the last stroke's marks.
 * Returns: whether there was one */
gboolean pl_cursor_escape(PlCursor *self);
