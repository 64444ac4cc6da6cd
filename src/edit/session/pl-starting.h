/* pl-starting.h: New Hack. It opens as a game that has no file yet, so Save asks for a name. */
#pragma once

#include "edit/session/pl-session.h"

/** Adds the action `new-hack`. */
void pl_starting_attach(PlSession *session);
