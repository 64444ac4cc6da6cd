/* pl-play-controller.h: play in a window: its `win.` actions, Play button, play view and trail.
 *
 * It lasts as long as the window, and shows what a PlPlaySession decides.
 *
 * Signals:
 *   stage (GtkWidget *view): asks for the game to be shown in the place of the canvas, or with NULL
 *     for the canvas again
 *   toast (const char *text): the text is no markup
 */
#pragma once

#include <adwaita.h>

#include "app/canvas/pl-canvas.h"

#define PL_TYPE_PLAY_CONTROLLER (pl_play_controller_get_type())
G_DECLARE_FINAL_TYPE(PlPlayController, pl_play_controller, PL, PLAY_CONTROLLER, GObject)

/** Returns: (transfer full): a controller for @window to own; it puts Play in @button_slot */
PlPlayController *pl_play_controller_new(GtkApplicationWindow *window, AdwBin *button_slot);

/** Forgets the playtest, and plays the game of @workspace from now on. Both are %NULL for none. */
void pl_play_controller_set_editor(PlPlayController *self, PlWorkspace *workspace,
                                   PlCanvas *canvas);

/**
 * pl_play_controller_play_rom:
 *
 * Returns: (transfer floating) (nullable): a view that plays any ROM from power-on, and emits
 *   `closed` when the user leaves; %NULL once the user has been told why not
 */
GtkWidget *pl_play_controller_play_rom(PlPlayController *self, PlRom *rom);
