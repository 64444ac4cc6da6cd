/* pl-gamepad.h: the gamepads that are plugged in, read as one, and likewise the joysticks.
 *
 * A joystick is any device that SDL does not know as a gamepad. Its buttons have only numbers.
 */
#pragma once

#include <glib.h>

/** Starts to look for devices, unless that has been done. */
void pl_gamepad_open(void);
void pl_gamepad_close(void);

/** Returns: a bit for each button held; the left stick is the cross. It polls all devices. */
guint32 pl_gamepad_read(void);

/** Returns: (nullable): the name of the first pad, as of the last read */
const char *pl_gamepad_get_name(void);

/** Returns: the name by which settings know a button */
const char *pl_gamepad_button_get_id(guint button);

/** Returns: (transfer full): a translated name for the button with this id */
char *pl_gamepad_describe_button(const char *id);

/** Returns: a bit for each input held. Hats and the first two axes all give the directions. */
guint64 pl_joystick_read(void);

/** Returns: (nullable): the name of the first joystick */
const char *pl_joystick_get_name(void);

/** Returns: (nullable): the name of a joystick that this has not returned yet */
const char *pl_joystick_take_new_name(void);

/** Returns: (transfer full): the name by which settings know an input: "up", "axis3-", "button1" */
char *pl_joystick_input_get_id(guint input);

/** Returns: (transfer full): a translated name for the input with this id */
char *pl_joystick_describe_input(const char *id);
