/* pl-tune-chooser.h: a drop-down for the tune of the shown area. */
#pragma once

#include "app/widgets/pl-panel.h"

GtkWidget *pl_tune_chooser_new(PlWorkspace *workspace);
