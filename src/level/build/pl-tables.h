/* pl-tables.h: what the native builder takes from a ROM. */
#pragma once

#include "level/format/pl-crowding.h"

#define PL_MAX_SLOTS PL_WIDE_SLOTS

/* The game checks no index, so a table is all that an 8-bit index can reach from its start. */
#define PL_TABLE_REACH 256

/* These numbers are those of the tables' symbols in ROM descriptors, so none ever changes. */
typedef enum {
    /** For each of the three backgrounds, where it starts in the next table. */
    PL_TABLE_BACK_SCENERY_OFFSETS = 0x00,
    /** 48 columns for each: a row in the high nibble, and a piece, from 1, in the low; or 0. */
    PL_TABLE_BACK_SCENERY_COLUMNS = 0x01,
    /** For each piece, three metatiles from the top. */
    PL_TABLE_BACK_SCENERY_METATILES = 0x02,
    /** For each of the three foregrounds, where it starts in the next table. */
    PL_TABLE_FORE_SCENERY_OFFSETS = 0x03,
    /** 13 metatiles for each, from the top; 0 leaves the background. */
    PL_TABLE_FORE_SCENERY_COLUMNS = 0x04,
    /** The floor's metatile, by area type. */
    PL_TABLE_FLOOR_METATILES = 0x05,
    /** Two bytes for each floor pattern: a bit for each row, from the lowest bit of the first. */
    PL_TABLE_FLOOR_BITS = 0x06,
    /** The left wheel, the rope and the right wheel. */
    PL_TABLE_PULLEY_METATILES = 0x07,
    /** The tallest castle: 11 rows of 5, each from the right. */
    PL_TABLE_CASTLE_METATILES = 0x08,
    /** For the four columns of an exit pipe, from the right: the shaft above it, or 0. */
    PL_TABLE_SIDE_PIPE_SHAFT = 0x09,
    /** For the same columns, the pipe's upper metatile. */
    PL_TABLE_SIDE_PIPE_TOP = 0x0A,
    /** And its lower one. */
    PL_TABLE_SIDE_PIPE_BOTTOM = 0x0B,
    /** Right and left of a pipe's rim, then of its shaft; enterable first, then plain. */
    PL_TABLE_PIPE_METATILES = 0x0C,
    /** The coin, by area type. */
    PL_TABLE_COIN_METATILES = 0x0D,
    /** The rows of the axe, the chain and the castle bridge. */
    PL_TABLE_BRIDGE_END_ROWS = 0x0E,
    /** Their metatiles. */
    PL_TABLE_BRIDGE_END_METATILES = 0x0F,
    /** The solid block, by area type. */
    PL_TABLE_SOLID_METATILES = 0x10,
    /** The brick, by area type, and then that of rows in the cloud style. */
    PL_TABLE_BRICK_METATILES = 0x11,
    /** For the nine steps of stairs, from the right: the height, less one. */
    PL_TABLE_STAIR_HEIGHTS = 0x12,
    /** For the same steps, the top row. */
    PL_TABLE_STAIR_ROWS = 0x13,
    /** What fills a hole, by area type. */
    PL_TABLE_HOLE_METATILES = 0x14,
    /** Each block that holds an item, by its code; then the item bricks again, dull. */
    PL_TABLE_ITEM_BLOCK_METATILES = 0x15,
    PL_N_TABLES,
} PlTable;

typedef struct {
    const PlCatalogue *catalogue;
    guint n_slots; /* how many objects the game can have under way in a column that is not wide */
    PlAbilities abilities;
    guint8 bytes[PL_N_TABLES][PL_TABLE_REACH];
    guint32 unloaded[PL_N_OBJECT_KINDS]; /* a bit for each world in which a disk lacks its code */
} PlTables;

static inline gboolean pl_tables_can_run(const PlTables *tables, PlObjectKind kind, guint world)
{
    return world >= sizeof tables->unloaded[kind] * CHAR_BIT ||
           !(tables->unloaded[kind] >> world & 1);
}
