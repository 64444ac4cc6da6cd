/* pl-tile-sheet.h: the game's tiles, sixteen to a row, to choose one from.
 *
 * Tiles are numbered as the PPU has them: the sprites' from 0, the background's from
 * PL_SHEET_HALF_TILES. So a tile of the background is the low byte of its number. A click chooses
 * one; so do the arrows and Enter.
 *
 * Signals:
 *   chosen (guint tile):            by the user; maybe the same again
 *   describe (guint tile) → char *: what the tooltip and a screen reader add to its number
 */
#pragma once

#include <gtk/gtk.h>

#include "render/pl-art.h"

#define PL_SHEET_HALF_TILES 256
#define PL_SHEET_NO_TILE (-1)

typedef enum {
    PL_SHEET_BOTH, /* side by side */
    PL_SHEET_BACKGROUND,
} PlSheetHalves;

typedef enum {
    PL_SHEET_MARK_NONE,
    PL_SHEET_MARK_FREE,   /* a green corner */
    PL_SHEET_MARK_LOCKED, /* struck out; it can still be chosen */
    PL_SHEET_MARK_IN_USE, /* a frame, for the tiles of what is being worked on */
} PlSheetMark;

#define PL_TYPE_TILE_SHEET (pl_tile_sheet_get_type())
G_DECLARE_FINAL_TYPE(PlTileSheet, pl_tile_sheet, PL, TILE_SHEET, GtkWidget)

/** At first it shows both halves, twice their size. It is as large as that makes it. */
void pl_tile_sheet_set_shape(PlTileSheet *self, PlSheetHalves halves, int zoom);

/**
 * pl_tile_sheet_set_art:
 * @art: is not kept, so call this again after an edit
 * @attributes: the PlSpriteAttributes that give the sprites their palette
 * @palette: the background's
 */
void pl_tile_sheet_set_art(PlTileSheet *self, const PlArt *art, guint attributes, guint palette);

/** The same with one of those for each of the 512 tiles, in @palettes. */
void pl_tile_sheet_set_art_by_tile(PlTileSheet *self, const PlArt *art, const guint8 *palettes);

/** Frames @tile, which may be PL_SHEET_NO_TILE, without a signal. The user's choice does so too. */
void pl_tile_sheet_set_chosen(PlTileSheet *self, int tile);
int pl_tile_sheet_get_chosen(PlTileSheet *self);

void pl_tile_sheet_set_mark(PlTileSheet *self, guint tile, PlSheetMark mark);
