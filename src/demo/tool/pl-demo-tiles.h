/* pl-demo-tiles.h: 8×8 tiles as the PPU stores them, and a pattern table that holds each once. */
#pragma once

#include <glib.h>

#define PL_DEMO_TILE_SIZE 8
#define PL_DEMO_BANK_TILES 256

/* As in a sprite's attributes. */
#define PL_DEMO_FLIP_X 0x40
#define PL_DEMO_FLIP_Y 0x80

typedef struct {
    guint8 planes[2][PL_DEMO_TILE_SIZE]; /* the low and high bit of each colour; left is bit 7 */
} PlDemoTile;

/** Empty when zeroed. */
typedef struct {
    PlDemoTile tiles[PL_DEMO_BANK_TILES];
    gboolean used[PL_DEMO_BANK_TILES];
} PlDemoBank;

gboolean pl_demo_tile_is_blank(const PlDemoTile *tile);

/** Gives @tile a number of the caller's choosing. Do this before adding others. */
void pl_demo_bank_place(PlDemoBank *bank, guint8 number, const PlDemoTile *tile);

/**
 * pl_demo_bank_add:
 * @flips: (out) (nullable): for sprites, which may reuse a mirrored tile: how to mirror it
 *
 * Returns: whether @tile was there already or found room, and so has a @number
 */
gboolean pl_demo_bank_add(PlDemoBank *bank, const PlDemoTile *tile, guint8 *number, guint8 *flips,
                          GError **error);
