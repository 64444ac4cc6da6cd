/* pl-application.h: the process: its windows and its `app.` actions. */
#pragma once

#include <adwaita.h>

#define PL_TYPE_APPLICATION (pl_application_get_type())
G_DECLARE_FINAL_TYPE(PlApplication, pl_application, PL, APPLICATION, AdwApplication)

PlApplication *pl_application_new(void);
