/* test-likeness.h: whether one tile is a copy of another. */
#pragma once

#include <glib.h>

#define TILE_SIDE 8
#define TILE_COLOURS 4
#define TILE_BYTES 16

typedef struct {
    guint8 pixels[TILE_SIDE][TILE_SIDE]; /* by row, then column */
} Tile;

/** Returns: the tile in %TILE_BYTES bytes of a pattern table */
Tile tile_from_chr(const guint8 *bytes);

/**
 * tile_is_plain:
 *
 * Plain geometry is nobody's drawing: a flat colour, two or three level or upright bands, or two
 * colours that meet along one line at 45 degrees.
 */
gboolean tile_is_plain(const Tile *tile);

/**
 * tile_is_like:
 *
 * A tile's ink is the pixels that are not of its commonest colour.
 *
 * Returns: whether @model can be flipped, turned, scrolled round and have its colours exchanged so
 *   that it differs from @tile in no more pixels than an eighth of @tile's ink
 */
gboolean tile_is_like(const Tile *tile, const Tile *model);
