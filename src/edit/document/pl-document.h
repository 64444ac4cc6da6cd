/* pl-document.h: the game being edited, with its one undo stack, and where the user is in it.
 *
 * Every edit goes the same way:
 *
 *     PlArea *area = pl_document_begin_area_edit(document, _("Move"));
 *     … change the area …
 *     pl_document_commit(document);
 *
 * A drag calls pl_document_restart_edit(), changes, and pl_document_update() for each pointer event
 * in between, and is one step. An edit that ends where it began leaves none.
 *
 * Signals, none with arguments, emitted in this order once the whole state is consistent:
 *   changed:           the game changed, also in the middle of a drag
 *   place-changed:     another area or level is shown
 *   scene-changed:     the shown area, its place, the ROM's bytes or the preview changed
 *   selection-changed
 *   history-changed:   what can be undone or redone, or whether the game is modified
 */
#pragma once

#include <glib-object.h>

#include "game/build/pl-scene.h"
#include "game/model/pl-place.h"

#define PL_TYPE_DOCUMENT (pl_document_get_type())
G_DECLARE_FINAL_TYPE(PlDocument, pl_document, PL, DOCUMENT, GObject)

/** Returns: (transfer full): a document that owns @game and shows its first level */
PlDocument *pl_document_new(PlGame *game);

/** The same for work that began on @opened, which it takes too, and has come to @game since. */
PlDocument *pl_document_new_resumed(PlGame *game, PlGame *opened);

/** Returns: (transfer none): the game as it was opened, whatever was saved or taken in since */
const PlGame *pl_document_get_opened_game(PlDocument *self);

/** Returns: the game as it is now; it lasts until the next edit, undo or redo */
const PlGame *pl_document_get_game(PlDocument *self);

/* Editing */

/** Returns: (transfer none): the game to change. @label names the step in Undo and Redo. */
PlGame *pl_document_begin_edit(PlDocument *self, const char *label);

/** Returns: (transfer none): the shown area to change; it must be editable */
PlArea *pl_document_begin_area_edit(PlDocument *self, const char *label);

/** Returns: (transfer none): the game as it was when the edit began, to change anew */
PlGame *pl_document_restart_edit(PlDocument *self);

/** Shows the edit so far. Areas got before this call are now shared: get them again to go on. */
void pl_document_update(PlDocument *self);

void pl_document_commit(PlDocument *self);

/** Commits, but joins the last step if that has the same label and selection: for held keys. */
void pl_document_commit_merging(PlDocument *self);

/** Returns: (transfer none): the game to which Undo would go, were the edit committed that way */
const PlGame *pl_document_get_merged_start(PlDocument *self);

/** Returns: the shown area as it was before the run of steps that this edit would join */
const PlArea *pl_document_get_run_start(PlDocument *self);

void pl_document_cancel(PlDocument *self);
gboolean pl_document_is_editing(PlDocument *self);

/** Puts @game, which the document then owns, in the place of its game, as one step. */
void pl_document_replace_game(PlDocument *self, PlGame *game, const char *label);

/* History. Undo and redo also show the area that they change, with the selection of the step. */

/* Each returns the label of the step, or NULL if there is none. */
const char *pl_document_get_undo_label(PlDocument *self);
const char *pl_document_get_redo_label(PlDocument *self);
void pl_document_undo(PlDocument *self);
void pl_document_redo(PlDocument *self);

/**
 * pl_document_get_change:
 *
 * Returns: (nullable): during the signals of an undo or redo, the cells that show what it did, of
 *   no width if none do; at other times %NULL
 */
const PlRect *pl_document_get_change(PlDocument *self);

gboolean pl_document_is_modified(PlDocument *self);
void pl_document_mark_saved(PlDocument *self);

/** For recovered work: the game counts as modified until it is saved. */
void pl_document_mark_unsaved(PlDocument *self);

/* What is shown */

const PlPlace *pl_document_get_place(PlDocument *self);

/** Shows @place and clears the selection. Fails for a glitch that has no picture. */
gboolean pl_document_set_place(PlDocument *self, const PlPlace *place, GError **error);

/** Returns: the shown area */
const PlArea *pl_document_get_area(PlDocument *self);

/** Returns: whether the shown area is a real one, and not a glitch */
gboolean pl_document_is_editable(PlDocument *self);

/** Returns: whether an edit of it can begin now, as it cannot in the middle of a drag */
gboolean pl_document_can_edit(PlDocument *self);

/** How "Preview as" departs from the area's own context. All zero is no preview. */
typedef struct {
    gboolean has_type;
    PlAreaType type;
    gboolean has_cloud;
    gboolean cloud;
    gboolean world_8;
} PlPreview;

const PlPreview *pl_document_get_preview(PlDocument *self);
void pl_document_set_preview(PlDocument *self, const PlPreview *preview);

/** Returns: the context of the shown area, with the preview applied */
PlContext pl_document_get_context(PlDocument *self);

/** Returns: (transfer none): the shown area in that context, with room to build past its end */
const PlScene *pl_document_get_scene(PlDocument *self);

/* The selection: things of the shown area, or one maze check. What an edit removes drops out. */

/** Returns: (transfer none): each PlId, in the order of selecting. The array never changes. */
GArray *pl_document_get_selection(PlDocument *self);
void pl_document_set_selection(PlDocument *self, const PlId *items, guint n_items);
gboolean pl_document_is_selected(PlDocument *self, PlId item);
