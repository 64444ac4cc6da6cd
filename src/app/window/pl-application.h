/* pl-application.h: the process: its windows and its `app.` actions. */
#pragma once

#include <adwaita.h>

GApplication *pl_application_new(void);
