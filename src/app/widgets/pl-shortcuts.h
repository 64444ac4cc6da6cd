/* pl-shortcuts.h: one table that lists every key of the editor, and binds those of the actions. */
#pragma once

#include <gtk/gtk.h>

/** Binds the keys that work wherever the focus is. */
void pl_shortcuts_install(GtkApplication *application);

/** Returns: (nullable): the detailed action among those for a key press, on any layout */
const char *pl_shortcuts_find_for_window(GdkEvent *event);

/** Returns: whether @widget has the detailed @action, which is then activated if it is enabled */
gboolean pl_shortcuts_activate(GtkWidget *widget, const char *action);

/** Binds the keys that text fields need too, and that only the canvas takes. */
void pl_shortcuts_add_to_canvas(GtkWidget *canvas);

/** The same for the page on which tiles are drawn. */
void pl_shortcuts_add_to_tiles_page(GtkWidget *page);

/** The same for the Music page, and for its piano roll. */
void pl_shortcuts_add_to_music_page(GtkWidget *page);
void pl_shortcuts_add_to_piano_roll(GtkWidget *roll);

void pl_shortcuts_show_window(GtkWindow *parent);
