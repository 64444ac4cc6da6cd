/* pl-input.h: turns a widget's pointer, wheel, keys and drops into the use of tools and cursor.
 *
 * Only the keys that steer the cursor are here. Those for actions are in pl-shortcuts.c.
 */
#pragma once

#include "app/canvas/pl-scroller.h"
#include "edit/tools/pl-cursor.h"

typedef struct PlInput PlInput;

/** Listens to @scroller's widget; g_free() it with that. Each refresh calls @refreshed. */
PlInput *pl_input_new(PlScroller *scroller, PlCursor *cursor, void (*refreshed)(GtkWidget *widget));

/** Finds anew what is pointed at, and has the widget drawn. */
void pl_input_refresh(PlInput *self);

/** Returns: the cell that is meant by "here": under the pointer, or else the cursor's */
PlRect pl_input_get_target(const PlInput *self);

gboolean pl_input_is_dragging(const PlInput *self);
void pl_input_cancel_drag(PlInput *self);
