/* pl-keyboard.h: finding a key on any layout.
 *
 * Plumbline's keys are named as on a US keyboard. A French one has its digits under Shift, and a
 * Russian one types no Latin letters, though its keys have them printed on too.
 */
#pragma once

#include <gdk/gdk.h>

/**
 * pl_keyboard_find:
 *
 * Returns: the code of the key that types @keyval, with or without Shift, in the first of the
 *   user's layouts that has it; else of the key in its place on a US keyboard; else 0
 */
guint pl_keyboard_find(guint keyval);

/** Returns: what a key types by itself in the first layout */
guint pl_keyboard_read(guint keycode);

/** Returns: what the key in its place types on a US keyboard */
guint pl_keyboard_place(guint keycode);

/** Returns: the key's name on a US keyboard if that leads back to it, or else what it types */
guint pl_keyboard_name(guint keycode);

/** Returns: whether @event is of the key for a letter or digit that its layout has not at hand */
gboolean pl_keyboard_stands_for(GdkEvent *event, guint keyval);
