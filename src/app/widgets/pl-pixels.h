/* pl-pixels.h: a small picture from the game, crisp where it is enlarged and smooth where reduced.
 *
 * It has no size of its own: give it a size request, or let it expand.
 */
#pragma once

#include <gtk/gtk.h>

#include "edit/views/pl-swatches.h"

#define PL_TYPE_PIXELS (pl_pixels_get_type())
G_DECLARE_FINAL_TYPE(PlPixels, pl_pixels, PL, PIXELS, GtkWidget)

/**
 * pl_pixels_set_image:
 * @image: (nullable) (transfer none)
 * @backdrop: the colour around it, as 0xAARRGGBB; 0 for none
 */
void pl_pixels_set_image(PlPixels *self, PlImage *image, guint32 backdrop);

/** Shows @thing as it would look in the shown area of @document, whose art is @art. */
void pl_pixels_set_thing(PlPixels *self, PlDocument *document, PlArt *art, const PlThing *thing);
