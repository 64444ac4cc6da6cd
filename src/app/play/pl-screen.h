/* pl-screen.h: the console's picture, as large as fits and crisp. */
#pragma once

#include <gtk/gtk.h>

#include "nes/pl-nes-picture.h"

#define PL_TYPE_SCREEN (pl_screen_get_type())
G_DECLARE_FINAL_TYPE(PlScreen, pl_screen, PL, SCREEN, GtkWidget)

void pl_screen_set_picture(PlScreen *self, const PlNesPicture *picture);
