/* pl-tables.h: what the native builder takes from a ROM. */
#pragma once

#include "level/model/pl-catalogue.h"

#define PL_USUAL_SLOTS 3
#define PL_MAX_SLOTS 16

/* The game checks no index, so a table is all that an 8-bit index can reach from its start. */
#define PL_TABLE_REACH 256

typedef enum {
    PL_TABLE_BACK_SCENERY_OFFSETS,
    PL_TABLE_BACK_SCENERY_COLUMNS,
    PL_TABLE_BACK_SCENERY_METATILES,
    PL_TABLE_FORE_SCENERY_OFFSETS,
    PL_TABLE_FORE_SCENERY_COLUMNS,
    PL_TABLE_FLOOR_METATILES,
    PL_TABLE_FLOOR_BITS,
    PL_TABLE_PULLEY_METATILES,
    PL_TABLE_CASTLE_METATILES,
    PL_TABLE_SIDE_PIPE_SHAFT,
    PL_TABLE_SIDE_PIPE_TOP,
    PL_TABLE_SIDE_PIPE_BOTTOM,
    PL_TABLE_PIPE_METATILES,
    PL_TABLE_COIN_METATILES,
    PL_TABLE_BRIDGE_END_ROWS,
    PL_TABLE_BRIDGE_END_METATILES,
    PL_TABLE_SOLID_METATILES,
    PL_TABLE_BRICK_METATILES,
    PL_TABLE_STAIR_HEIGHTS,
    PL_TABLE_STAIR_ROWS,
    PL_TABLE_HOLE_METATILES,
    PL_TABLE_ITEM_BLOCK_METATILES,
    PL_N_TABLES,
} PlTable;

typedef struct {
    const PlCatalogue *catalogue;
    guint n_slots; /* how many objects the game can have under way in one column */
    guint8 bytes[PL_N_TABLES][PL_TABLE_REACH];
} PlTables;
