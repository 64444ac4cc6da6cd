/* pl-binding-button.h: shows the key or gamepad button of a control, and takes a new one on a
 * click. */
#pragma once

#include "app/play/pl-controls.h"

#define PL_TYPE_BINDING_BUTTON (pl_binding_button_get_type())
G_DECLARE_FINAL_TYPE(PlBindingButton, pl_binding_button, PL, BINDING_BUTTON, GtkToggleButton)

GtkWidget *pl_binding_button_new(PlControl control, PlDevice device);
