/* pl-palette-preference.h: the master palette as a setting, and the page of Preferences for it.
 *
 * The setting keeps the bytes of a `.pal` file, and not its path, so the file may go.
 */
#pragma once

#include <adwaita.h>

/** Puts the chosen palette in use, now and whenever it changes. Call it before any widget is made.
 */
void pl_palette_preference_follow(void);

/** Returns: (transfer floating): the page */
AdwPreferencesPage *pl_palette_page_new(void);
