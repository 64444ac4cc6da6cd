/* pl-outside-emulator.h: handing the edited game to another program. */
#pragma once

#include <gio/gio.h>

#include "game/pl-game.h"

/**
 * pl_outside_emulator_launch:
 * @command: words as a shell would split them, though none is run; the ROM's path is added
 *
 * Writes @game, unsaved edits included, to a file in the user's cache, and starts the emulator.
 *
 * Returns: (transfer full) (nullable): the process, which goes on if this is dropped
 */
GSubprocess *pl_outside_emulator_launch(const PlGame *game, const char *command, GError **error);
