/* pl-folder-actions.h: exporting the game as a folder of files, and importing one. */
#pragma once

#include "edit/session/pl-session.h"

/** Adds win.export-folder and win.import-folder. */
void pl_folder_actions_attach(PlSession *session);
