/* pl-recent.h: the files that were opened lately, and those that the user saves into. */
#pragma once

#include <gio/gio.h>

void pl_recent_add(GFile *file);
void pl_recent_remove(GFile *file);
gboolean pl_recent_is_empty(void);

/** Returns: (transfer full): a menu of `win.open-uri` items that follows the list */
GMenuModel *pl_recent_menu_new(void);

void pl_recent_add_saved(GFile *file);

/** Returns: whether the user has chosen @file for saving before, and so means to change it */
gboolean pl_recent_was_saved(GFile *file);
