/* pl-joystick.h: the devices that SDL does not know as gamepads, read as one.
 *
 * Their buttons have only numbers. pl_gamepad_read() finds the devices and polls them.
 */
#pragma once

#include <glib.h>

/** The four directions, each way of the further axes, and the buttons. */
#define PL_JOYSTICK_N_INPUTS 64

/** Takes on SDL's device with this index, if it has a button. */
void pl_joystick_add(int index);

void pl_joystick_drop_unplugged(void);
void pl_joystick_drop_all(void);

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
