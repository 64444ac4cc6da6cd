/* pl-area-file.h: an area as JSON that people can read, diff and edit. See docs/area-files.md. */
#pragma once

#include "level/format/pl-area-error.h"
#include "level/model/pl-area.h"
#include "level/model/pl-catalogue.h"

#define PL_AREA_FILE_FORMAT "plumbline-area"
/** An area that needs no ability of an expanded ROM is written as version 1. */
#define PL_AREA_FILE_VERSION 2

/** Returns: (transfer full): the text of the file for @area, which is of the game @catalogue */
char *pl_area_file_write(const PlArea *area, const PlCatalogue *catalogue);

/**
 * pl_area_file_read:
 * @catalogue: of the game that the area is for. The sources and spellings of another game's area
 *   are left out; kinds that this game lacks stay, and have no encoding. Tiles get this
 *   game's numbers; see pl-counterpart.h.
 * @base: (nullable): the area to be replaced; it gives the type and header values that the file
 *   leaves out
 *
 * Links get a pointer, but no target. A mistake is never mended; the error names the thing and the
 * member.
 *
 * Returns: (transfer full) (nullable): the area, or %NULL with a %PL_AREA_FILE_ERROR
 */
PlArea *pl_area_file_read(GBytes *text, const PlCatalogue *catalogue, const PlArea *base,
                          GError **error);

/* Among the other areas of a folder; see docs/folders.md */

#define PL_NO_POINTER (-1)

/** What a file says of its place among them. A plain import has no use for it. */
typedef struct {
    int pointer;         /* the area's own, or PL_NO_POINTER */
    GHashTable *files;   /* for the PlId of a link, the name of the file that it leads to */
    gboolean is_foreign; /* the file is of another game */
} PlAreaTies;

PlAreaTies pl_area_ties_make(void);
void pl_area_ties_clear(PlAreaTies *ties);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlAreaTies, pl_area_ties_clear)

/** Returns: (nullable): the file that @link names */
const char *pl_area_ties_get_file(const PlAreaTies *ties, PlId link);

char *pl_area_file_write_tied(const PlArea *area, const PlCatalogue *catalogue,
                              const PlAreaTies *ties);
PlArea *pl_area_file_read_tied(GBytes *text, const PlCatalogue *catalogue, const PlArea *base,
                               PlAreaTies *ties, GError **error);
