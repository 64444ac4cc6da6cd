/* pl-play-button.h: the header bar's Play button, with its menu of starts and options. */
#pragma once

#include <adwaita.h>

#include "edit/document/pl-document.h"

#define PL_TYPE_PLAY_BUTTON (pl_play_button_get_type())
G_DECLARE_FINAL_TYPE(PlPlayButton, pl_play_button, PL, PLAY_BUTTON, AdwBin)

GtkWidget *pl_play_button_new(PlDocument *document);

/** While the game is shown, the button stops it. */
void pl_play_button_set_playing(PlPlayButton *self, gboolean playing);
