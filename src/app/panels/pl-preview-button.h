/* pl-preview-button.h: shows the area in another context, without changing it. */
#pragma once

#include "app/widgets/pl-panel.h"

#define PL_TYPE_PREVIEW_BUTTON (pl_preview_button_get_type())
G_DECLARE_FINAL_TYPE(PlPreviewButton, pl_preview_button, PL, PREVIEW_BUTTON, PlPanel)

GtkWidget *pl_preview_button_new(PlWorkspace *workspace);
