/* pl-recent.h: the files that were opened lately, and those that the user saves into. */
#pragma once

#include <gio/gio.h>

void pl_recent_add(GSettings *settings, GFile *file);
void pl_recent_remove(GSettings *settings, GFile *file);
gboolean pl_recent_is_empty(GSettings *settings);

/** Keeps @menu filled with a `win.open-uri` item for each file. */
void pl_recent_bind_menu(GSettings *settings, GMenu *menu);

void pl_recent_add_saved(GSettings *settings, GFile *file);

/** Returns: whether the user has chosen @file for saving before, and so means to change it */
gboolean pl_recent_was_saved(GSettings *settings, GFile *file);
