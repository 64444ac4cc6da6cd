/* pl-tile-set.h: tiles as the PPU counts them, their pixels, and their places in the ROM's file.
 *
 * Sprites are tiles 0-255, and the background's 256-511. A *shade* is a pixel's colour, 0 to 3.
 */
#pragma once

#include "game/art/pl-sprites.h"
#include "game/layout/pl-layout.h"

#define PL_N_TILES (PL_TILES_SIZE / PL_TILE_BYTES)
#define PL_FIRST_BACKGROUND_TILE (PL_N_TILES / 2)
#define PL_N_SHADES 4

/** Where tiles are seen. A cartridge may switch them by area type, and a disk loads some later. */
typedef struct {
    PlAreaType type;
    guint world;
    gboolean is_ending; /* if so, and the game is a disk, the world does not count */
} PlTileView;

/** Those of the first level, which the sheet shows. */
#define PL_USUAL_TILES ((PlTileView){ PL_AREA_OVERWORLD, 0, FALSE })

/** Returns: whether the game has the figures and the last room of The Lost Levels */
static inline gboolean pl_layout_has_sequel_art(const PlLayout *layout)
{
    return layout->catalogue == PL_CATALOGUE_LOST_LEVELS ||
           layout->catalogue == PL_CATALOGUE_ALL_NIGHT;
}

/** Returns: (transfer none): @layout itself, one of its views, or its ending */
const PlLayout *pl_tile_view_get_layout(PlTileView view, const PlLayout *layout);

/** Returns: (transfer none): tiles that last as long as @layout */
const PlTileSet *pl_tile_view_get_set(PlTileView view, const PlLayout *layout);

/** Returns: the offset of @tile in the ROM's file; -1 if that does not hold it as it is shown */
gssize pl_tile_set_locate(const PlTileSet *set, guint tile);

static inline const guint8 *pl_tile_set_get_planes(const PlTileSet *set, guint tile)
{
    return set->bytes + (gsize)tile * PL_TILE_BYTES;
}

/** Returns: (transfer full): such as "Sprite tile $FC", translated */
char *pl_tile_describe(guint tile);

/* A tile is eight bytes of low bits and then eight of high bits, with the left pixel in bit 7. */

static inline guint pl_planes_get_shade(const guint8 planes[PL_TILE_BYTES], guint x, guint y)
{
    guint shift = PL_TILE_SIZE - 1 - x;

    return (planes[y] >> shift & 1) | (planes[PL_TILE_SIZE + y] >> shift & 1) << 1;
}

static inline void pl_planes_set_shade(guint8 planes[PL_TILE_BYTES], guint x, guint y, guint shade)
{
    guint shift = PL_TILE_SIZE - 1 - x;

    planes[y] = (planes[y] & ~(1U << shift)) | (shade & 1) << shift;
    planes[PL_TILE_SIZE + y] = (planes[PL_TILE_SIZE + y] & ~(1U << shift)) | shade >> 1 << shift;
}

static inline gboolean pl_planes_are_blank(const guint8 planes[PL_TILE_BYTES])
{
    return memcmp(planes, (const guint8[PL_TILE_BYTES]){ 0 }, PL_TILE_BYTES) == 0;
}
