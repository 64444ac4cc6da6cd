/* pl-settings.h: the application's settings. The keys are in the schema in data/. */
#pragma once

#include <gio/gio.h>

/** Returns: (transfer none): the one settings object of the process */
GSettings *pl_settings_get(void);

/** Calls @func with @listener, for as long as that lasts, when the master palette has changed. */
void pl_settings_follow_palette(gpointer listener, GCallback func);
