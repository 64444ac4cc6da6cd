/* pl-gamepad.h: the gamepads that are plugged in, read as one, and likewise the joysticks.
 *
 * A joystick is any device that SDL does not know as a gamepad. Its buttons have only numbers.
 */
#pragma once

#include <glib.h>

typedef enum {
    PL_DEVICE_KEYBOARD, /* which no function here takes */
    PL_DEVICE_GAMEPAD,
    PL_DEVICE_JOYSTICK,
    PL_N_DEVICES,
} PlDevice;

/** Starts to look for devices, unless that has been done. */
void pl_gamepad_open(void);
void pl_gamepad_close(void);

/** Returns: a bit for each input held. The left stick or first two axes also give directions. */
guint64 pl_device_read(PlDevice device);

/** Returns: (nullable): the name of the first such device, as of the last read */
const char *pl_device_get_name(PlDevice device);

/** Returns: (transfer full): the lowest of these bits as settings know it: "dpup", "button1" */
char *pl_device_name_input(PlDevice device, guint64 inputs);

/** Returns: (transfer full): a translated name for the input with this id */
char *pl_device_describe_input(PlDevice device, const char *id);

/** Returns: (nullable): the name of a joystick that this has not returned yet */
const char *pl_joystick_take_new_name(void);
