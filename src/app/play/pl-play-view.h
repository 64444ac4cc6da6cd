/* pl-play-view.h: a playtest on the screen, with its sound, its controls and its toolbar.
 *
 * The game runs while the view is shown and has the focus. Its actions are `play.`, and it emits
 * `closed` when the user asks to leave.
 */
#pragma once

#include <adwaita.h>

#include "play/pl-playtest.h"

#define PL_TYPE_PLAY_VIEW (pl_play_view_get_type())
G_DECLARE_FINAL_TYPE(PlPlayView, pl_play_view, PL, PLAY_VIEW, AdwBin)

/** Returns: a view that holds a reference to @playtest */
GtkWidget *pl_play_view_new(PlPlaytest *playtest);

PlPlaytest *pl_play_view_get_playtest(PlPlayView *self);

/** Shows the playtest anew after a change from outside. */
void pl_play_view_refresh(PlPlayView *self);
