/* pl-document-file.h: a document and its file: saving, and changes that other tools make.
 *
 * Signals, without arguments:
 *   changed:         the origin or the state is another: after a save, for one
 *   changed-on-disk: the file may hold something new; pl_document_file_take_in() finds out
 */
#pragma once

#include <gio/gio.h>

#include "edit/document/pl-document.h"
#include "edit/files/pl-output.h"
#include "game/io/pl-merge.h"

/** Where a game came from, or was last saved. */
typedef struct {
    char *name;       /* for people */
    GFile *file;      /* NULL for the demo */
    PlRom *on_disk;   /* what @file held when last seen; NULL if it is a zip or a patch */
    gboolean is_ours; /* the user chose @file for saving, so Save need not ask for a name */
    GFile *folder;    /* nullable: where a game that has no @file belongs */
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

#define PL_TYPE_DOCUMENT_FILE (pl_document_file_get_type())
G_DECLARE_FINAL_TYPE(PlDocumentFile, pl_document_file, PL, DOCUMENT_FILE, GObject)

/** Returns: (transfer full): an object with a reference to @document and a copy of @origin */
PlDocumentFile *pl_document_file_new(PlDocument *document, const PlFileOrigin *origin);

PlDocument *pl_document_file_get_document(PlDocumentFile *self);
const PlFileOrigin *pl_document_file_get_origin(PlDocumentFile *self);
PlFileState pl_document_file_get_state(PlDocumentFile *self);

/* Each returns (transfer none) a ROM: as it was opened, or as it was last saved or taken in. */
PlRom *pl_document_file_get_first_rom(PlDocumentFile *self);
PlRom *pl_document_file_get_last_rom(PlDocumentFile *self);

/** Returns: whether saving must ask for a name: the file is not the user's choice, or it is a disk
 * and the game is now on a cartridge, or the other way round */
gboolean pl_document_file_needs_name(PlDocumentFile *self);

/** Returns: (transfer full): the origin's name without its extension */
char *pl_document_file_get_stem(PlDocumentFile *self);

/** Returns: (transfer full): the folder of the origin, or the user's own if there is none */
GFile *pl_document_file_get_folder(PlDocumentFile *self);

/** Returns: (transfer full): a file for the first save: beside the origin, and not there yet */
GFile *pl_document_file_suggest_file(PlDocumentFile *self);

/**
 * pl_document_file_save:
 *
 * Takes in what other tools have changed in @file, if it is the origin; builds and checks the ROM;
 * copies what @file holds to its backup; and replaces it atomically. After an error, which may be a
 * %PL_MERGE_ERROR, @file is as it was and the document has all its edits.
 */
gboolean pl_document_file_save(PlDocumentFile *self, GFile *file, GError **error);

/** Saves into the origin even if that holds another game, which then becomes the backup. */
gboolean pl_document_file_overwrite(PlDocumentFile *self, GError **error);

/** Has changed-on-disk emitted, as soon as the file is quiet and no edit is under way. */
void pl_document_file_look_soon(PlDocumentFile *self);

/**
 * pl_document_file_take_in:
 * @changed: (out) (optional): whether there was anything to take in. What could not be merged
 * counts only the first time, so that nobody is asked twice.
 *
 * Merges what other tools have changed in the file into the document, as one undo step, and
 * brings the state up to date. For as long as the file holds another game, that is an error.
 */
gboolean pl_document_file_take_in(PlDocumentFile *self, PlMergeChoice choice, gboolean *changed,
                                  GError **error);
