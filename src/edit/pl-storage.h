/* pl-storage.h: a document and its file: saving, backups, and changes that other tools make.
 *
 * Signals, without arguments:
 *   origin-changed:  the game was saved, or what the file holds was taken in
 *   changed-on-disk: the file may hold something new; pl_storage_take_in() finds out
 */
#pragma once

#include <gio/gio.h>

#include "edit/pl-document.h"
#include "edit/pl-merge.h"

#define PL_BACKUP_SUFFIX ".bak"

/** Where a game came from, or was last saved. */
typedef struct {
    char *name;       /* for people */
    GFile *file;      /* NULL for the demo */
    PlRom *on_disk;   /* what @file held when last seen; NULL if it is a zip or a patch */
    gboolean is_ours; /* the user chose @file for saving, so Save need not ask for a name */
} PlFileOrigin;

PlFileOrigin pl_file_origin_copy(const PlFileOrigin *origin);
void pl_file_origin_clear(PlFileOrigin *origin);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlFileOrigin, pl_file_origin_clear)

#define PL_TYPE_STORAGE (pl_storage_get_type())
G_DECLARE_FINAL_TYPE(PlStorage, pl_storage, PL, STORAGE, GObject)

/** Returns: (transfer full): a storage with a reference to @document and a copy of @origin */
PlStorage *pl_storage_new(PlDocument *document, const PlFileOrigin *origin);

PlDocument *pl_storage_get_document(PlStorage *self);
const PlFileOrigin *pl_storage_get_origin(PlStorage *self);

/** Returns: (transfer full): the origin's name without its extension */
char *pl_storage_get_stem(PlStorage *self);

/** Returns: (transfer full): the folder of the origin, or the user's own */
GFile *pl_storage_get_folder(PlStorage *self);

/** Returns: (transfer full): a file for the first save: beside the origin, and not there yet */
GFile *pl_storage_suggest_file(PlStorage *self);

/**
 * pl_storage_save:
 *
 * Takes in what other tools have changed in @file, if it is the origin; builds and checks the ROM;
 * copies what @file holds to its backup; and replaces it atomically. After an error, which may be a
 * %PL_MERGE_ERROR, @file is as it was and the document has all its edits.
 */
gboolean pl_storage_save(PlStorage *self, GFile *file, GError **error);

/**
 * pl_storage_take_in:
 * @changed: (out) (optional): whether there was anything to take in
 *
 * Merges what other tools have changed in the file into the document, as one undo step.
 */
gboolean pl_storage_take_in(PlStorage *self, PlMergeChoice choice, gboolean *changed,
                            GError **error);
