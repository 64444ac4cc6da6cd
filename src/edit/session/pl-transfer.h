/* pl-transfer.h: exports and imports: patches and what they would hold, areas, and pictures. */
#pragma once

#include "edit/session/pl-session.h"

/** Adds the actions `export-…`, `import-area` and `show-differences`. */
void pl_transfer_attach(PlSession *session);

/** Imports @file if it is an area file or a grid and the shown area can take it; else opens it. */
void pl_transfer_drop(PlSession *session, GFile *file);

/** Writes @contents to @file and says so; without them, it tells the user of @error. */
void pl_transfer_export(PlSession *session, GFile *file, GBytes *contents, const GError *error);
