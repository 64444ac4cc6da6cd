/* pl-tile.h: what metatiles are to the player. pl-catalogue.h maps a game's numbers to these. */
#pragma once

#include "level/pl-context.h"

typedef enum {
    PL_TILE_UNKNOWN,
    PL_TILE_AIR,
    PL_TILE_BLACK,
    PL_TILE_BLANK,
    PL_TILE_BUSH,
    PL_TILE_HILL,
    PL_TILE_TREE,
    PL_TILE_FENCE,
    PL_TILE_SKY_CLOUD,
    PL_TILE_CASTLE_WALL,
    PL_TILE_WATER_SURFACE,
    PL_TILE_WATER,
    PL_TILE_ROPE,
    PL_TILE_CHAIN,
    PL_TILE_BRIDGE_RAIL,
    PL_TILE_TRUNK,
    PL_TILE_STEM,
    PL_TILE_FLAGPOLE,
    PL_TILE_FLAG_BALL,
    PL_TILE_COIN,
    PL_TILE_WATER_COIN,
    PL_TILE_AXE,
    PL_TILE_HIDDEN_BLOCK,
    PL_TILE_CLOUD,
    PL_TILE_CORAL,
    PL_TILE_SHINY_BRICK,
    PL_TILE_DULL_BRICK,
    PL_TILE_SHINY_ITEM_BRICK,
    PL_TILE_DULL_ITEM_BRICK,
    PL_TILE_MASONRY,
    PL_TILE_SEAFLOOR,
    PL_TILE_SQUARE_BLOCK,
    PL_TILE_DIRT,
    PL_TILE_QUESTION_BLOCK,
    PL_TILE_USED_BLOCK,
    PL_TILE_PIPE,
    PL_TILE_ENTERABLE_PIPE,
    PL_TILE_SIDE_PIPE,
    PL_TILE_TREE_LEDGE,
    PL_TILE_MUSHROOM_LEDGE,
    PL_TILE_CLOUD_LEDGE,
    PL_TILE_BRIDGE,
    PL_TILE_CASTLE_BRIDGE,
    PL_TILE_CANNON,
    PL_TILE_SPRING,
    PL_N_TILES,
} PlTile;

typedef struct {
    PlName name;
    gboolean solid;     /* the player can stand on it */
    gboolean breakable; /* by a big player, from below */
} PlTileInfo;

const PlTileInfo *pl_tile_info(PlTile tile);
