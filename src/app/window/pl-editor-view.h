/* pl-editor-view.h: the canvas and the panels around it, all for one workspace.
 *
 * It emits "page-changed", without arguments, when another page or the area is shown.
 */
#pragma once

#include <adwaita.h>

#include "app/canvas/pl-canvas.h"

#define PL_TYPE_EDITOR_VIEW (pl_editor_view_get_type())
G_DECLARE_FINAL_TYPE(PlEditorView, pl_editor_view, PL, EDITOR_VIEW, AdwBin)

GtkWidget *pl_editor_view_new(PlWorkspace *workspace);

PlCanvas *pl_editor_view_get_canvas(PlEditorView *self);

/** Shows @widget, such as the running game, in the place of the canvas; %NULL drops it. */
void pl_editor_view_replace_canvas(PlEditorView *self, GtkWidget *widget);

/** Shows and focuses the "levels", the "inspector", or the panel of this name below the canvas. */
void pl_editor_view_show_panel(PlEditorView *self, const char *name);

/** Shows the page of this name in the place of the area, or for %NULL the area again. */
void pl_editor_view_show_page(PlEditorView *self, const char *name);

gboolean pl_editor_view_shows_music(PlEditorView *self);

/** Returns: (nullable): where toasts cover no panel; %NULL while the canvas is not shown */
AdwToastOverlay *pl_editor_view_get_toasts(PlEditorView *self);

/** Shows a page of the Look pane, or the last one for "", or closes the pane for %NULL. */
void pl_editor_view_show_look(PlEditorView *self, const char *name);
