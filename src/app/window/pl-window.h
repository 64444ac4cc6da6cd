/* pl-window.h: the shell around one editor: header bar, toasts, and the `win.` actions.
 *
 * The window outlives its documents. Each gets a workspace and an editor view of its own, and
 * `document-changed` is emitted once they are in place.
 */
#pragma once

#include "app/window/pl-editor-view.h"

#define PL_TYPE_WINDOW (pl_window_get_type())
G_DECLARE_FINAL_TYPE(PlWindow, pl_window, PL, WINDOW, AdwApplicationWindow)

/** Returns: (transfer none): a window with no document yet */
PlWindow *pl_window_new(GtkApplication *application);

/** Opens @file, or the demo cartridge if that is %NULL, and tells the user if it cannot. */
void pl_window_open(PlWindow *self, GFile *file);

/** Offers, one after another, the documents that a crash left unsaved. */
void pl_window_offer_recovery(PlWindow *self);

/** Shows a new editor for @document, or none if that is %NULL. */
void pl_window_set_document(PlWindow *self, PlDocument *document);

/** Sets what the title calls the open file. */
void pl_window_set_file_name(PlWindow *self, const char *name);

/* Each returns (transfer none) NULL while there is no document. */
PlDocument *pl_window_get_document(PlWindow *self);
PlWorkspace *pl_window_get_workspace(PlWindow *self);
PlEditorView *pl_window_get_editor(PlWindow *self);

/** Plays any ROM from power-on, in the place of the page that is shown, until the user leaves. */
void pl_window_play_rom(PlWindow *self, PlRom *rom);

/** Fills the window with @page, such as a status page; %NULL drops that and shows the editor. */
void pl_window_show_page(PlWindow *self, GtkWidget *page);

/**
 * pl_window_toast:
 * @text: plain text, not markup
 *
 * Returns: (transfer none): the toast, to which a button may be added
 */
AdwToast *pl_window_toast(PlWindow *self, const char *text);
