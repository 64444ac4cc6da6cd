/* pl-sheet-file.h: a game's tiles as the files of other programs: .chr and PNG.
 *
 * Exporting and then importing changes no byte. See docs/tile-files.md.
 */
#pragma once

#include "game/art/pl-tiles.h"

/** Returns: (transfer full) (nullable): all 8 KiB of the usual tiles, the title's data included */
GBytes *pl_sheet_export_chr(const PlGame *game, GError **error);

/** Returns: (transfer full) (nullable): them 16 to a row, in four greys. It depends on the tiles
 * alone: the title's data is left blank. */
GBytes *pl_sheet_export_png(const PlGame *game, GError **error);

/**
 * pl_sheet_import:
 * @file: of either kind
 * @notes: (nullable): gets a line for each thing that a guard keeps back, one if the order of
 *   the colours had to be guessed, and one if tiles have changed that only the title shows
 *
 * Returns: whether it came in; if not, nothing has changed
 */
gboolean pl_sheet_import(PlGame *game, GBytes *file, GString *notes, GError **error);

/* The same for the sheet of a set, and any below pl_game_count_sheets(), where 0 is the above. So
 * that no tile is lost, `unpack` and `pack` take them all. The last may have fewer rows. Nothing is
 * noted of the title, which a folder brings along. */
GBytes *pl_sheet_export_numbered_chr(const PlGame *game, guint number, GError **error);
GBytes *pl_sheet_export_numbered_png(const PlGame *game, guint number, GError **error);
gboolean pl_sheet_import_numbered(PlGame *game, guint number, GBytes *file, GString *notes,
                                  GError **error);
