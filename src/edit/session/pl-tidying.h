/* pl-tidying.h: Tidy for a session. It works beside the window, and then tells what it won. */
#pragma once

#include "edit/session/pl-session.h"

/** Does nothing while the session's game is being tidied already. An edit, or closing the game,
 * stops it. */
void pl_tidying_start(PlSession *session);
