/* pl-window.h: the view of one PlSession: header bar, editor, toasts and dialogs.
 *
 * The window outlives its documents. Each gets an editor view of its own.
 */
#pragma once

#include "app/window/pl-editor-view.h"
#include "edit/session/pl-session.h"

#define PL_TYPE_WINDOW (pl_window_get_type())
G_DECLARE_FINAL_TYPE(PlWindow, pl_window, PL, WINDOW, AdwApplicationWindow)

/** Returns: (transfer none): a window with no document yet */
PlWindow *pl_window_new(GtkApplication *application);

PlSession *pl_window_get_session(PlWindow *self);

/* Each returns (transfer none) NULL while there is no document. */
PlDocument *pl_window_get_document(PlWindow *self);
PlWorkspace *pl_window_get_workspace(PlWindow *self);
PlEditorView *pl_window_get_editor(PlWindow *self);
