/* pl-overlay.h: the tiles of an area, cell by cell. They lie over all that its objects draw. */
#pragma once

#include "level/fit/pl-fit.h"
#include "level/fit/pl-wishes.h"

typedef struct {
    PlRows rows[PL_MAX_COLUMNS];    /* that have a tile */
    PlRows changed[PL_MAX_COLUMNS]; /* since they were read */
    guint8 metatiles[PL_MAX_COLUMNS][PL_ROWS];
} PlOverlay;

/** Returns: (transfer full): the tiles of @area, for g_free() */
PlOverlay *pl_overlay_new(const PlArea *area);

static inline gboolean pl_overlay_has(const PlOverlay *overlay, int column, int row)
{
    return column >= 0 && column < PL_MAX_COLUMNS && row >= 0 && (overlay->rows[column] >> row & 1);
}

void pl_overlay_put(PlOverlay *overlay, int column, int row, guint8 metatile);
void pl_overlay_remove(PlOverlay *overlay, int column, int row);

/** Returns: what a cell shows with @overlay over @grid; air outside that */
guint8 pl_overlay_show(const PlOverlay *overlay, const PlGrid *grid, int column, int row);

/** Makes a cell right for @wishes, if any metatile is: by @grid alone, or else with a tile. */
void pl_overlay_mend(PlOverlay *overlay, const PlGrid *grid, const PlWishes *wishes, int column,
                     int row);

/** Returns: (transfer full): @area without its tiles */
PlArea *pl_area_strip_tiles(const PlArea *area);

/** @overlay was read from @old, whose tiles keep their ids unless they have changed.
 * Returns: (transfer full): @bare, which has no tiles, with those of @overlay */
PlArea *pl_overlay_lay(const PlOverlay *overlay, const PlArea *old, const PlArea *bare);

/** Gives the area of @fit the tiles of @overlay, which was read from it, if there is room.
 * Returns: whether there was */
gboolean pl_overlay_amend(const PlOverlay *overlay, const PlSite *site, PlFit *fit);
