/* pl-commands.h: edits of the selected things. Each is one undo step.
 *
 * They do nothing to an area that cannot be edited, or in the middle of a drag.
 */
#pragma once

#include "edit/commands/pl-selection.h"

/** Removes the selected things, or the selected maze check. */
void pl_command_delete(PlDocument *document);

/** Moves the selection as one shape. A run of nudges is one step. */
void pl_command_nudge(PlDocument *document, int columns, int rows);

/** Lengthens what lies across by @columns and what stands upright by @rows. A run is one step. */
void pl_command_resize(PlDocument *document, int columns, int rows);

/** Gives the kind of @model to the selected things of its sort. */
void pl_command_retype(PlDocument *document, const PlThing *model);

/** See pl_brushes_step(). A run is one step. */
void pl_command_step_kind(PlDocument *document, int step);

/** Puts a copy of the selection to its right, and selects that. */
void pl_command_duplicate(PlDocument *document);

/** Returns: whether the selection has enemies, which links are not */
gboolean pl_command_can_toggle_hard_only(PlDocument *document);

/** Makes the selected enemies appear only in hard mode or, if all do already, always. */
void pl_command_toggle_hard_only(PlDocument *document);

/** Removes every object, enemy and loop of the shown area. Its header stays. */
void pl_command_clear_area(PlDocument *document);

/* The clipboard's text is an area file that holds only the copied things. Any other can be pasted
 * too, in any area, game or window. */

/** Returns: (transfer full) (nullable): the selected things; %NULL if there are none */
char *pl_command_copy(PlDocument *document);

/** Adds to @area those things of @clip that @game has. Returns: (transfer full): their new ids */
GArray *pl_clip_add(const PlArea *clip, const PlGame *game, PlArea *area);

/** Returns: (transfer full) (nullable): what of @clip has not carried over or does not fit, now
 * that it has been added to what was the area @before of @game */
char *pl_clip_describe(const PlArea *clip, const PlGame *game, const PlArea *before);

/**
 * pl_command_paste:
 * @text: (nullable): what the clipboard holds
 * @column: where the leftmost thing is to be shown; rows stay as they were
 * @note: (out) (transfer full) (nullable): what did not carry over, or %NULL if all did
 *
 * Adds the things of @text to the shown area as one undo step, and selects them. An edit must be
 * possible; see pl_document_can_edit().
 *
 * Returns: %FALSE, with a %PL_AREA_FILE_ERROR and nothing changed, if @text cannot be read
 */
gboolean pl_command_paste(PlDocument *document, const char *text, int column, char **note,
                          GError **error);
