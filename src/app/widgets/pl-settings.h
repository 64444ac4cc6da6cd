/* pl-settings.h: the application's settings. The keys are in the schema in data/. */
#pragma once

#include <gio/gio.h>

/** Returns: (transfer none): the one settings object of the process */
GSettings *pl_settings_get(void);
