/* pl-game-actions.h: a session's actions on the game as a whole: undo, space, areas, levels, links.
 */
#pragma once

#include "edit/session/pl-session.h"

void pl_game_actions_attach(PlSession *session);
