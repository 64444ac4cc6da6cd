/* pl-field-keys.h: who gets a key that both the window and a text field have a use for. */
#pragma once

#include <gtk/gtk.h>

#include "edit/session/pl-session.h"

/** Has every key press in @window, which shows @session, pass through here first. */
void pl_field_keys_attach(GtkWindow *window, PlSession *session);

/** Drops what was typed into the focused number field, which the loss of the focus would apply. */
void pl_field_keys_drop_typing(GtkWindow *window);
