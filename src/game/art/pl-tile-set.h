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
    guint set;          /* an area's own, from 0. One that the ROM lacks is the game's own */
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

/** Returns: (transfer none): the game's own tiles, whatever the set; they last as @layout does */
const PlTileSet *pl_tile_view_get_set(PlTileView view, const PlLayout *layout);

/* As the next two, but in the view's set. */
gssize pl_tile_view_locate(PlTileView view, const PlLayout *layout, guint tile);
const guint8 *pl_tile_view_get_planes(PlTileView view, const PlLayout *layout, guint tile);

/** Returns: the offset of @tile in the ROM's file; -1 if that does not hold it as it is shown */
gssize pl_tile_set_locate(const PlTileSet *set, guint tile);

static inline const guint8 *pl_tile_set_get_planes(const PlTileSet *set, guint tile)
{
    return set->bytes + (gsize)tile * PL_TILE_BYTES;
}

/** Returns: (transfer full): such as "Sprite tile $FC", translated */
char *pl_tile_describe(guint tile);

/* The sets that Expand adds, from 1 on. Each has PL_TILES_SIZE bytes, once it has been made. */

/** Returns: the bytes of the ROM's file that are kept for them; none if it cannot have any */
PlExtent pl_layout_locate_sets(const PlLayout *layout);

/** Returns: the offset in the ROM's file of @set; -1 if it has not been made, and for 0 */
gssize pl_layout_locate_set(const PlLayout *layout, guint set);

/** Returns: (transfer none) (nullable): the bytes there */
const guint8 *pl_layout_get_set(const PlLayout *layout, guint set);

/** Returns: whether @set has been made, as the game's own has */
static inline gboolean pl_layout_has_set(const PlLayout *layout, guint set)
{
    return set == 0 || pl_layout_locate_set(layout, set) >= 0;
}

/** Makes @set of @tiles in the ROM's file, or with %NULL removes it. Returns: whether it can be */
gboolean pl_rom_writer_put_set(PlRomWriter *writer, guint set, const guint8 *tiles);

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
