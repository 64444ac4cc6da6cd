/* pl-preferences.h: the window for the playtest's controls and the outside emulator. */
#pragma once

#include <adwaita.h>

#define PL_TYPE_PREFERENCES (pl_preferences_get_type())
G_DECLARE_FINAL_TYPE(PlPreferences, pl_preferences, PL, PREFERENCES, AdwPreferencesWindow)

/** Returns: (transfer none): the window, not yet presented */
GtkWindow *pl_preferences_new(GtkWindow *parent);

/** Leads the user to the emulator's command, for an action that needs one. */
void pl_preferences_ask_for_emulator(PlPreferences *self);
