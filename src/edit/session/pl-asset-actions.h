/* pl-asset-actions.h: the files of a hack's look, and other ROMs to take it from. */
#pragma once

#include "edit/session/pl-session.h"

/** Adds `import-asset` and `take-asset`, which take the name of a PlAsset, and `export-asset`,
 * which takes that with the suffix of a form: "chr.png". */
void pl_asset_actions_attach(PlSession *session);

/** Makes @game, into which the file with @name has come, one undo step, and tells the user so. */
void pl_asset_actions_commit(PlSession *session, PlGame *game, const char *name, GString *notes);
