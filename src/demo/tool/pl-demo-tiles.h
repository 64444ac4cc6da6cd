/* pl-demo-tiles.h: 8×8 tiles, read from a sheet of pixel art into a bank that holds each once.
 *
 * A sheet is a PNG with its own key, so that it may be saved in any colour format: its first 16
 * tiles are swatches, four for each palette. A transparent pixel is colour 0.
 */
#pragma once

#include <glib.h>

#define PL_DEMO_TILE_SIZE 8
#define PL_DEMO_BANK_TILES 256

typedef struct {
    guint8 planes[2][PL_DEMO_TILE_SIZE]; /* the low and high bit of each colour; left is bit 7 */
} PlDemoTile;

/** A pattern table. Empty when zeroed. */
typedef struct {
    PlDemoTile tiles[PL_DEMO_BANK_TILES];
    gboolean used[PL_DEMO_BANK_TILES];
} PlDemoBank;

typedef struct PlDemoSheet PlDemoSheet;

/** Returns: (transfer full) (nullable): the sheet @name in @directory */
PlDemoSheet *pl_demo_sheet_load(const char *directory, const char *name, GError **error);
void pl_demo_sheet_free(PlDemoSheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlDemoSheet, pl_demo_sheet_free)

/** Reads the tile whose top left pixel is at @x, @y, and whose colours must be of @palette. */
gboolean pl_demo_sheet_read_tile(const PlDemoSheet *sheet, int x, int y, int palette,
                                 PlDemoTile *tile, GError **error);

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
