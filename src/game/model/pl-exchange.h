/* pl-exchange.h: exporting and importing single areas, as JSON or GreatEd files. */
#pragma once

#include <gio/gio.h>

#include "game/model/pl-place.h"

/**
 * pl_game_export_area:
 * @name: (nullable): of the file to be written: GreatEd's format if it ends in ".bin", else JSON
 *
 * Returns: (transfer full) (nullable): the contents of that file
 */
GBytes *pl_game_export_area(const PlGame *game, const PlArea *area, const char *name,
                            GError **error);

/** Returns: (transfer full) (nullable): what the @contents of @file would make of area @id */
PlArea *pl_game_read_area(const PlGame *game, PlId id, GFile *file, GBytes *contents,
                          GError **error);

/** Returns: (transfer full) (nullable): area @from_id of @from, as @game would read its export */
PlArea *pl_game_convert_area(const PlGame *game, const PlGame *from, PlId from_id, GError **error);

/** Returns: (transfer full) (nullable): what of @contents area @id cannot take on, for people */
char *pl_game_describe_import(const PlGame *game, PlId id, const PlArea *contents);

/** Does pl_game_replace_area(), and fits the maze of @contents to the world of @place.
 * Returns: (transfer full) (nullable): what was changed on the way, or broken, for people */
char *pl_game_import_area(PlGame *game, const PlPlace *place, const PlArea *contents);

/** Returns: (transfer full): a file name, without extension, for the area in @place: "1-2_0x40" */
char *pl_place_get_file_stem(const PlGame *game, const PlPlace *place);

/** Returns: (transfer full) (nullable): a sentence on the kinds in @area that @catalogue lacks */
char *pl_area_describe_foreign_kinds(const PlArea *area, const PlCatalogue *catalogue);
