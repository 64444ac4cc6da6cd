/* pl-play-controller.h: play in a window: its `win.` actions, Play button, play view and trail.
 *
 * It lasts as long as the window, and shows what a PlPlaySession decides.
 */
#pragma once

#include "app/window/pl-editor-view.h"
#include "edit/session/pl-session.h"

typedef struct PlPlayController PlPlayController;

/** Puts Play in @button_slot. @window, which shows @session, frees the controller before that. */
PlPlayController *pl_play_controller_new(GtkWindow *window, PlSession *session,
                                         AdwBin *button_slot);
void pl_play_controller_free(PlPlayController *self);

/** Gives Play its menu, which the first picture need not wait for. */
void pl_play_controller_add_menu(PlPlayController *self);

/** Forgets the playtest, and from now on plays the session's game in @editor, which is nullable. */
void pl_play_controller_set_editor(PlPlayController *self, PlEditorView *editor);
