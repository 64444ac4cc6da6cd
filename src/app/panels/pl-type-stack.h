/* pl-type-stack.h: the shown area under all four types, stacked and scrolling together. */
#pragma once

#include "app/widgets/pl-panel.h"

#define PL_TYPE_TYPE_STACK (pl_type_stack_get_type())
G_DECLARE_FINAL_TYPE(PlTypeStack, pl_type_stack, PL, TYPE_STACK, PlPanel)

GtkWidget *pl_type_stack_new(PlWorkspace *workspace);
