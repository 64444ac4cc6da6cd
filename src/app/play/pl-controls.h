/* pl-controls.h: what keys and gamepad buttons do during play. The user's choices are settings. */
#pragma once

#include <gtk/gtk.h>

#include "app/play/pl-gamepad.h"

typedef enum {
    /* The console's buttons, in the order of PlNesButton's bits */
    PL_CONTROL_A,
    PL_CONTROL_B,
    PL_CONTROL_SELECT,
    PL_CONTROL_START,
    PL_CONTROL_UP,
    PL_CONTROL_DOWN,
    PL_CONTROL_LEFT,
    PL_CONTROL_RIGHT,

    PL_CONTROL_PAUSE,
    PL_CONTROL_STEP,
    PL_CONTROL_SLOW,
    PL_CONTROL_FAST,
    PL_CONTROL_REWIND,
    PL_CONTROL_RESTART,
    PL_CONTROL_QUICK_SAVE,
    PL_CONTROL_QUICK_LOAD,
    PL_CONTROL_MUTE,
    PL_N_CONTROLS,
} PlControl;

#define PL_CONTROL_BIT(control) (1U << (control))

/** Returns: its name in the settings, and that of its `play.` action, if it has one */
const char *pl_control_get_id(PlControl control);

/** Returns: the translated name */
const char *pl_control_get_label(PlControl control);

/** Returns: (transfer full) (nullable): the name of its key or button, as people read it */
char *pl_control_describe_binding(PlControl control, PlDevice device);

/** Binds @input, or nothing if that is empty. A control that had it takes this one's old input. */
void pl_control_bind(PlControl control, PlDevice device, const char *input);

void pl_controls_reset(void);

/** Returns: the PL_CONTROL_BIT() of the control that has this key, whichever layout is in use */
guint pl_controls_from_key(guint keycode);

/** Returns: the PL_CONTROL_BIT() of each control that gamepads and joysticks now hold */
guint pl_controls_read_pads(void);
