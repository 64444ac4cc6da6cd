/* pl-storage.h: a document and its file: saving, and changes that other tools make.
 *
 * Signals, without arguments:
 *   origin-changed:  the game was saved, or what the file holds was taken in
 *   state-changed:   the file has lost the game, or has it again
 *   changed-on-disk: the file may hold something new; pl_storage_take_in() finds out
 */
#pragma once

#include <gio/gio.h>

#include "edit/pl-document.h"
#include "edit/pl-merge.h"
#include "edit/pl-output.h"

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

/** What the file held when last seen. In all but the first, the document counts as modified. */
typedef enum {
    PL_FILE_HAS_GAME, /* or there never was a file */
    PL_FILE_IS_GONE,
    PL_FILE_HAS_NO_GAME,
    PL_FILE_HAS_OTHER_GAME,
} PlFileState;

#define PL_TYPE_STORAGE (pl_storage_get_type())
G_DECLARE_FINAL_TYPE(PlStorage, pl_storage, PL, STORAGE, GObject)

/** Returns: (transfer full): a storage with a reference to @document and a copy of @origin */
PlStorage *pl_storage_new(PlDocument *document, const PlFileOrigin *origin);

PlDocument *pl_storage_get_document(PlStorage *self);
const PlFileOrigin *pl_storage_get_origin(PlStorage *self);
PlFileState pl_storage_get_state(PlStorage *self);

/* Each returns (transfer none) a ROM without the edits since: it was opened, or saved or taken in.
 */
PlRom *pl_storage_get_first_rom(PlStorage *self);
PlRom *pl_storage_get_last_rom(PlStorage *self);

/** Returns: (transfer full): the origin's name without its extension */
char *pl_storage_get_stem(PlStorage *self);

/** Returns: (transfer full): the folder of the origin, or the user's own if there is none */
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

/** Saves into the origin even if that holds another game, which then becomes the backup. */
gboolean pl_storage_overwrite(PlStorage *self, GError **error);

/** Has changed-on-disk emitted, as soon as the file is quiet and no edit is under way. */
void pl_storage_look_soon(PlStorage *self);

/**
 * pl_storage_take_in:
 * @changed: (out) (optional): whether there was anything to take in. What could not be merged
 * counts only the first time, so that nobody is asked twice.
 *
 * Merges what other tools have changed in the file into the document, as one undo step, and
 * brings the state up to date. For as long as the file holds another game, that is an error.
 */
gboolean pl_storage_take_in(PlStorage *self, PlMergeChoice choice, gboolean *changed,
                            GError **error);
