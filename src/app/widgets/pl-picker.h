/* pl-picker.h: a drop-down whose choices are pictures, and are made only when it opens.
 *
 * Property: "title", the accessible name of what is being chosen.
 * Signals:
 *   fill:                 call pl_picker_add() for each choice
 *   picked (guint value)
 */
#pragma once

#include <adwaita.h>

#include "app/widgets/pl-swatch.h"

#define PL_TYPE_PICKER (pl_picker_get_type())
G_DECLARE_FINAL_TYPE(PlPicker, pl_picker, PL, PICKER, AdwBin)

void pl_picker_add(PlPicker *self, PlSwatch *swatch);

/** Adds the things of @sort that the game has. The value of each is its kind. */
void pl_picker_add_kinds(PlPicker *self, PlDocument *document, PlSort sort);

/** Adds each value of a field of the header, as it would look in the shown area. */
void pl_picker_add_settings(PlPicker *self, PlDocument *document, PlField field);

/** @image: (nullable) (transfer none) */
void pl_picker_set_value(PlPicker *self, guint value, const char *label, PlImage *image);

/** The same for one of pl_picker_add_settings(); quick if the picture would be the same. */
void pl_picker_set_setting(PlPicker *self, PlDocument *document, PlField field, guint value);
