/* pl-demo-sheet.h: a PNG of pixel art, read as tiles.
 *
 * The sheet carries its own key, so that it may be saved in any colour format: its first 16 tiles
 * are swatches, four for each palette. A transparent pixel is colour 0.
 */
#pragma once

#include "demo/tool/pl-demo-tiles.h"

#define PL_DEMO_PALETTES 4
#define PL_DEMO_PALETTE_COLOURS 4

typedef struct PlDemoSheet PlDemoSheet;

/** Returns: (transfer full) (nullable): the sheet @name in @directory */
PlDemoSheet *pl_demo_sheet_load(const char *directory, const char *name, GError **error);
void pl_demo_sheet_free(PlDemoSheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlDemoSheet, pl_demo_sheet_free)

/** Reads the tile whose top left pixel is at @x, @y, and whose colours must be of @palette. */
gboolean pl_demo_sheet_read_tile(const PlDemoSheet *sheet, int x, int y, int palette,
                                 PlDemoTile *tile, GError **error);
