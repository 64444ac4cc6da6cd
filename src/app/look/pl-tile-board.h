/* pl-tile-board.h: an easel's sketch, as large as there is room for, under the pointer and keys. */
#pragma once

#include <gtk/gtk.h>

#include "edit/look/pl-easel.h"

#define PL_TYPE_TILE_BOARD (pl_tile_board_get_type())
G_DECLARE_FINAL_TYPE(PlTileBoard, pl_tile_board, PL, TILE_BOARD, GtkWidget)

/** Once, before it is shown. The owner has it drawn again when the game or the easel changes. */
void pl_tile_board_set_easel(PlTileBoard *self, PlEasel *easel);
PlEasel *pl_tile_board_get_easel(PlTileBoard *self);

/** Stores where the middle of a pixel of the sketch is in the widget. */
void pl_tile_board_locate(PlTileBoard *self, int x, int y, graphene_point_t *point);

/* The clipboard gets a picture for other programs, and the colours' numbers for Plumbline. */
void pl_tile_board_copy(PlTileBoard *self);
void pl_tile_board_paste(PlTileBoard *self);
