/* pl-clipboard.h: things as text, to carry between areas, games and windows.
 *
 * The text is an area file that holds only the copied things, so any area file can be pasted too.
 */
#pragma once

#include "edit/document/pl-document.h"

/** Returns: (transfer full) (nullable): the selected things; %NULL if there are none */
char *pl_clipboard_copy(PlDocument *document);

/**
 * pl_clipboard_paste:
 * @column: where the leftmost thing is to be shown; rows stay as they were
 * @note: (out) (transfer full) (nullable): what did not carry over, or %NULL if all did
 *
 * Adds the things of @text to the shown area as one undo step, and selects them. An edit must be
 * possible; see pl_command_can_edit().
 *
 * Returns: %FALSE, with a %PL_AREA_FILE_ERROR and nothing changed, if @text cannot be read
 */
gboolean pl_clipboard_paste(PlDocument *document, const char *text, int column, char **note,
                            GError **error);
