/* pl-columns.h: making an area longer or shorter in the middle. */
#pragma once

#include "edit/document/pl-document.h"

#define PL_COLUMNS_ERROR (pl_columns_error_quark())
GQuark pl_columns_error_quark(void);

typedef enum {
    PL_COLUMNS_ERROR_OUT_OF_RANGE,
} PlColumnsError;

/**
 * pl_columns_shift:
 * @count: the columns to insert before @column or, if negative, to delete from there on
 * @notice: (out) (transfer full) (nullable): a sentence about what could not follow
 *
 * Moves all that lies to the right, as one undo step. Rows that reach across @column grow or
 * shrink, and a floor or a link that is still needed outlives its column. With whole pages, the
 * links into the area, its halfway pages and its loops follow too. An edit must be possible; see
 * pl_document_can_edit().
 *
 * Returns: %FALSE, with nothing changed, if something would land where the game cannot have it
 */
gboolean pl_columns_shift(PlDocument *document, int column, int count, char **notice,
                          GError **error);

/** Inserts whole pages likewise, as part of another edit. If it fails, @game is half changed. */
gboolean pl_columns_insert_pages(PlGame *game, PlId area, int page, int count, GError **error);
