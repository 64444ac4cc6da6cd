/* pl-game-actions.h: a session's actions on the game as a whole: history, room, areas, levels. */
#pragma once

#include "edit/session/pl-session.h"

void pl_game_actions_attach(PlSession *session);
