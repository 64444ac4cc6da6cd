/* pl-window-keys.h: who gets a key that both the window and a text field have a use for. */
#pragma once

#include "app/window/pl-window.h"

void pl_window_init_keys(PlWindow *window);
