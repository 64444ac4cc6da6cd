/* pl-colour-well.h: a button that shows one colour of the game, and opens the console's 64.
 *
 * The colour under the pointer or the arrow keys is tried in the document. A click or Return keeps
 * it, as one undo step; closing the picker in any other way takes it back.
 */
#pragma once

#include <adwaita.h>

#include "edit/document/pl-document.h"

#define PL_TYPE_COLOUR_WELL (pl_colour_well_get_type())
G_DECLARE_FINAL_TYPE(PlColourWell, pl_colour_well, PL, COLOUR_WELL, AdwBin)

/** Returns: (transfer floating): a well that holds a reference to @document */
GtkWidget *pl_colour_well_new(PlDocument *document);

/**
 * pl_colour_well_set_colour:
 * @key: (nullable): the setting, as from pl_theme_find_colour_key(); %NULL greys the well out
 * @label: its name for people
 * @value: what it is now. The well does not follow the document by itself.
 */
void pl_colour_well_set_colour(PlColourWell *self, const char *key, const char *label, guint value);

/** @note: (nullable): what the picker says below the colours; of a grey well, why it is grey */
void pl_colour_well_set_note(PlColourWell *self, const char *note);

/** Returns: (transfer none) (nullable): its key */
const char *pl_colour_well_get_key(PlColourWell *self);
