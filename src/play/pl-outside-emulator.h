/* pl-outside-emulator.h: handing the edited game to another program. */
#pragma once

#include <gio/gio.h>

#include "game/model/pl-game.h"

/** Games stay for a while, since an emulator may be slow to start, or read its file again. */
#define PL_OUTSIDE_EMULATOR_KEPT_GAMES 4

/**
 * pl_outside_emulator_launch:
 * @command: words as a shell would split them, though none is run. `~` or `$HOME` may begin
 *   one. The ROM's path is added.
 *
 * Writes @game, unsaved edits included, to a file in the user's cache, and starts the emulator.
 * Each version of the game has a name of its own.
 *
 * Returns: (transfer full) (nullable): the process, which goes on if this is dropped
 */
GSubprocess *pl_outside_emulator_launch(const PlGame *game, const char *command, GError **error);
