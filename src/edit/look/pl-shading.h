/* pl-shading.h: which of the four shades each colour in a picture of a sheet of tiles stands for.
 *
 * docs/tile-files.md has the rules.
 */
#pragma once

#include "game/art/pl-tiles.h"
#include "render/pl-png-reader.h"

#define PL_SHEET_COLUMNS 16
#define PL_SHEET_WIDTH (PL_SHEET_COLUMNS * PL_TILE_SIZE)

/** Returns: the tile with pixel @index of such a picture, counted row by row */
static inline guint pl_sheet_find_tile(guint index)
{
    return index / (PL_SHEET_WIDTH * PL_TILE_SIZE) * PL_SHEET_COLUMNS +
           index % PL_SHEET_WIDTH / PL_TILE_SIZE;
}

/** Those of an exported picture, as 0xAARRGGBB. */
extern const guint32 pl_shading_greys[PL_N_SHADES];

/**
 * pl_shading_find:
 * @old: the tiles that @pixels are to replace, of which many are usually unchanged
 * @notes: gets a line if nothing told the order of the colours
 *
 * Returns: (transfer full) (nullable): the shade of each pixel; an error names one that has none
 */
guint8 *pl_shading_find(const PlBitmap *pixels, const PlSheetTiles *old, GString *notes,
                        GError **error);
