/* pl-text-picture.h: a screen of the game's text, on which one types and moves lines.
 *
 * Signal:
 *   changed: the caret has moved, or an edit was made or refused
 */
#pragma once

#include <gtk/gtk.h>

#include "edit/look/pl-typing.h"

#define PL_TYPE_TEXT_PICTURE (pl_text_picture_get_type())
G_DECLARE_FINAL_TYPE(PlTextPicture, pl_text_picture, PL, TEXT_PICTURE, GtkWidget)

/** Shows @screen as the game of @document now has it. */
void pl_text_picture_show(PlTextPicture *self, PlDocument *document, PlTextScreen screen);

const PlCaret *pl_text_picture_get_caret(PlTextPicture *self);

/** Returns: (nullable): why the last key or drag was refused */
const char *pl_text_picture_get_reason(PlTextPicture *self);

void pl_text_picture_centre_line(PlTextPicture *self);
