/* pl-gamepad.h: all gamepads that are plugged in, read as one. For others see pl-joystick.h. */
#pragma once

#include <glib.h>

/** The number of buttons; each is a bit in what pl_gamepad_read() returns. */
#define PL_GAMEPAD_N_BUTTONS 23

/** Starts to look for gamepads, unless that has been done. */
void pl_gamepad_open(void);
void pl_gamepad_close(void);

/** Returns: the buttons now held. The left stick counts as the cross. It also notices new pads. */
guint32 pl_gamepad_read(void);

/** Returns: (nullable): the name of the first pad, as of the last read */
const char *pl_gamepad_get_name(void);

/** Returns: the name by which settings know a button */
const char *pl_gamepad_button_get_id(guint button);

/** Returns: (transfer full): a translated name for the button with this id */
char *pl_gamepad_describe_button(const char *id);
