/* pl-paint-actions.h: the canvas's actions "tool", "material" and "eraser". */
#pragma once

#include <gio/gio.h>

#include "edit/document/pl-workspace.h"

/** @workspace must last for as long as the actions are used. */
void pl_paint_actions_add(GActionMap *actions, PlWorkspace *workspace);

/** Gives them the state of what is in hand. */
void pl_paint_actions_update(GActionMap *actions, PlWorkspace *workspace);
