/* pl-preferences.h: the window for the playtest's controls and the outside emulator. */
#pragma once

#include <adwaita.h>

/** Returns: (transfer none): the window, which has been presented */
GtkWindow *pl_preferences_show(GtkWindow *parent);

/** Shows it at the emulator's command, for an action that needs one. */
void pl_preferences_ask_for_emulator(GtkWindow *parent);
