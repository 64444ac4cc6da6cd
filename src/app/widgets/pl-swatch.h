/* pl-swatch.h: a picture over its name, as one choice in a GtkFlowBox. */
#pragma once

#include "app/widgets/pl-pixels.h"
#include "level/paint/pl-material.h"

#define PL_TYPE_SWATCH (pl_swatch_get_type())
G_DECLARE_FINAL_TYPE(PlSwatch, pl_swatch, PL, SWATCH, GtkFlowBoxChild)

/** @image: (nullable): without one, the swatch is a line of text */
PlSwatch *pl_swatch_new(const char *label, PlImage *image, guint value);

/** Shows @thing in the shown area of @document, whose art is @art; dimmed if the game lacks it. */
PlSwatch *pl_swatch_new_for_thing(PlDocument *document, PlArt *art, const PlThing *thing);

/** Shows @material likewise, small enough for all to be in one row. */
PlSwatch *pl_swatch_new_for_material(PlDocument *document, PlArt *art, PlMaterial material);

/** Shows @metatile over its number. */
PlSwatch *pl_swatch_new_for_metatile(PlArt *art, guint8 metatile);

/** Shows the real area with the id @area. */
PlSwatch *pl_swatch_new_for_area(const PlGame *game, PlId area, guint value);

/** Returns: what it was made with; of a thing, the kind */
guint pl_swatch_get_value(PlSwatch *self);
const PlThing *pl_swatch_get_thing(PlSwatch *self);
PlPixels *pl_swatch_get_pixels(PlSwatch *self);

void pl_swatch_set_chosen(PlSwatch *self, gboolean chosen);

/** Unlike gtk_widget_grab_focus(), this also makes the arrow keys go on from here. */
gboolean pl_swatch_focus(PlSwatch *self);
