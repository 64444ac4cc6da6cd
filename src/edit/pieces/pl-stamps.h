/* pl-stamps.h: the user's own stamps, each in a file of the user data directory.
 *
 * Every question is answered from the files, so all windows and programs see the same stamps. A
 * file is named at random, and has the stamp's name inside it.
 *
 * Signals:
 *   changed: a stamp was kept, renamed, deleted or brought back through this object
 */
#pragma once

#include "edit/things/pl-piece.h"

#define PL_STAMP_MAX_NAME 60 /* characters */

#define PL_TYPE_STAMPS (pl_stamps_get_type())
G_DECLARE_FINAL_TYPE(PlStamps, pl_stamps, PL, STAMPS, GObject)

/** Returns: (transfer none): the one object of this process */
PlStamps *pl_stamps_get(void);

/**
 * pl_stamps_list:
 * @faults: (nullable): gets a message (transfer full) for each file that cannot be read
 *
 * Returns: (transfer full): the PlPiece of each stamp, in order of name
 */
GPtrArray *pl_stamps_list(PlStamps *self, GPtrArray *faults);

/** Returns: (transfer full) (nullable): the stamp that is called @name, in any case */
PlPiece *pl_stamps_find(PlStamps *self, const char *name);

/** Returns: (transfer full) (nullable): another of the same name, as copying files can bring */
PlPiece *pl_stamps_find_namesake(PlStamps *self, const PlPiece *stamp);

/** Returns: (transfer full): a name that no stamp has */
char *pl_stamps_suggest_name(PlStamps *self);

/* Each returns (transfer full) the stamp, or NULL with an error. A name loses the spaces around it,
 * and must be no other stamp's. @clip is what pl_command_copy() gives. */
PlPiece *pl_stamps_keep(PlStamps *self, const char *name, const char *clip, GError **error);
PlPiece *pl_stamps_rename(PlStamps *self, const PlPiece *stamp, const char *name, GError **error);

gboolean pl_stamps_delete(PlStamps *self, const PlPiece *stamp, GError **error);

/** Returns: (nullable): the stamp as it was before the last renaming or deleting not yet undone */
const PlPiece *pl_stamps_peek_undo(PlStamps *self);

/** Brings that stamp back, even if another has its name. */
gboolean pl_stamps_undo(PlStamps *self, GError **error);
