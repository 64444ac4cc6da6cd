/* pl-shortcuts.h: every key of the editor, in one table that both binds and lists them. */
#pragma once

#include <gtk/gtk.h>

/** Binds the keys that work wherever the focus is. */
void pl_shortcuts_install(GtkApplication *application);

/** Returns: (transfer full): the keys that text fields need too, and that only the canvas takes */
GtkEventController *pl_shortcuts_new_for_canvas(void);

void pl_shortcuts_show_window(GtkWindow *parent);
