/* pl-piece-actions.h: what a window asks and says about pieces and stamps.
 *
 * Actions: place-piece (ii), keep-stamp, rename-stamp, delete-stamp, undo-stamp. Renaming and
 * deleting are of the stamp in hand.
 */
#pragma once

#include "edit/session/pl-session.h"

void pl_piece_actions_attach(PlSession *session);
