/* pl-grid-exchange.h: fitting an area to a grid from a file, and writing one as letters. */
#pragma once

#include <gio/gio.h>

#include "game/model/pl-place.h"
#include "level/fit/pl-fit.h"
#include "level/text/pl-grid-file.h"

/** Returns: whether the @contents of @file are meant as a grid rather than as an area */
gboolean pl_file_holds_grid(GFile *file, GBytes *contents);

/** Returns: (transfer full) (nullable): the grid in those; an error names @file */
PlGridFile *pl_grid_file_load(GFile *file, GBytes *contents, GError **error);

typedef struct {
    PlFit *fit;
    guint n_cells;
    guint n_lines_above, n_cells_above; /* as in the PlGridFile */
    guint n_enemies_left_out;
    gboolean needs_expand; /* it has marks, and Expand would let tiles draw those cells */
    char *caveats; /* nullable: what else was changed, or broken, for people, in whole lines */
} PlGridImport;

void pl_grid_import_free(PlGridImport *import);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlGridImport, pl_grid_import_free)

/**
 * pl_game_import_grid:
 * @place: of a real area, which keeps its type, commands, links and maze
 * @context: in which the area is to draw @grid. Cloud is a style of the header, so the area gets
 *   that; or the opposite of its own, if that comes nearer to a grid of metatiles.
 *
 * Returns: (transfer full): how it went
 */
PlGridImport *pl_game_import_grid(PlGame *game, const PlPlace *place, const PlContext *context,
                                  const PlGridFile *grid);

/** Returns: whether nothing of the grid was missed, stood in for or left out, with no caveat */
gboolean pl_grid_import_is_whole(const PlGridImport *import);

/** Returns: (transfer full): a report with all the figures and without the caveats, in lines */
char *pl_grid_import_describe(const PlGridImport *import);

/** Returns: (transfer full): only what needs attention, the worst first, in paragraphs */
char *pl_grid_import_advise(const PlGridImport *import);

/** As pl_game_export_area(), but letters for a @name that ends in ".txt", as built in @world. */
GBytes *pl_game_export_area_in(const PlGame *game, const PlArea *area, guint world,
                               const char *name, GError **error);
