#include "level/pl-tile.h"

#include <glib/gi18n.h>

#define SOLID .solid = TRUE
#define BREAKABLE SOLID, .breakable = TRUE

static const PlTileInfo infos[PL_N_TILES] = {
    [PL_TILE_UNKNOWN] = { { "unknown", N_("Unknown tile") } },
    [PL_TILE_AIR] = { { "air", N_("Air") } },
    [PL_TILE_BLACK] = { { "black", N_("Black") } },
    [PL_TILE_BLANK] = { { "blank", N_("Blank") } },
    [PL_TILE_BUSH] = { { "bush", N_("Bush") } },
    [PL_TILE_HILL] = { { "hill", N_("Hill") } },
    [PL_TILE_TREE] = { { "tree", N_("Tree") } },
    [PL_TILE_FENCE] = { { "fence", N_("Fence") } },
    [PL_TILE_SKY_CLOUD] = { { "sky-cloud", N_("Cloud in the sky") } },
    [PL_TILE_CASTLE_WALL] = { { "castle-wall", N_("Castle wall") } },
    [PL_TILE_WATER_SURFACE] = { { "water-surface", N_("Surface of water or lava") } },
    [PL_TILE_WATER] = { { "water", N_("Water or lava") } },
    [PL_TILE_ROPE] = { { "rope", N_("Rope") } },
    [PL_TILE_CHAIN] = { { "chain", N_("Chain") } },
    [PL_TILE_BRIDGE_RAIL] = { { "bridge-rail", N_("Bridge rail") } },
    [PL_TILE_TRUNK] = { { "trunk", N_("Trunk") } },
    [PL_TILE_STEM] = { { "stem", N_("Stem") } },
    [PL_TILE_FLAGPOLE] = { { "flagpole", N_("Flagpole") } },
    [PL_TILE_FLAG_BALL] = { { "flag-ball", N_("Flag ball") } },
    [PL_TILE_COIN] = { { "coin", N_("Coin") } },
    [PL_TILE_WATER_COIN] = { { "water-coin", N_("Water coin") } },
    [PL_TILE_AXE] = { { "axe", N_("Axe") } },
    [PL_TILE_HIDDEN_BLOCK] = { { "hidden-block", N_("Hidden block") } },
    [PL_TILE_CLOUD] = { { "cloud", N_("Cloud") }, SOLID },
    [PL_TILE_CORAL] = { { "coral", N_("Coral") }, SOLID },
    [PL_TILE_SHINY_BRICK] = { { "shiny-brick", N_("Shiny brick") }, BREAKABLE },
    [PL_TILE_DULL_BRICK] = { { "dull-brick", N_("Dull brick") }, BREAKABLE },
    [PL_TILE_SHINY_ITEM_BRICK] = { { "shiny-item-brick", N_("Shiny brick with an item") }, SOLID },
    [PL_TILE_DULL_ITEM_BRICK] = { { "dull-item-brick", N_("Dull brick with an item") }, SOLID },
    [PL_TILE_MASONRY] = { { "masonry", N_("Masonry") }, SOLID },
    [PL_TILE_SEAFLOOR] = { { "seafloor", N_("Seafloor") }, SOLID },
    [PL_TILE_SQUARE_BLOCK] = { { "square-block", N_("Square block") }, SOLID },
    [PL_TILE_DIRT] = { { "dirt", N_("Dirt") }, SOLID },
    [PL_TILE_QUESTION_BLOCK] = { { "question-block", N_("? block") }, SOLID },
    [PL_TILE_USED_BLOCK] = { { "used-block", N_("Used block") }, SOLID },
    [PL_TILE_PIPE] = { { "pipe", N_("Pipe") }, SOLID },
    [PL_TILE_ENTERABLE_PIPE] = { { "enterable-pipe", N_("Mouth of an enterable pipe") }, SOLID },
    [PL_TILE_SIDE_PIPE] = { { "side-pipe", N_("Side pipe") }, SOLID },
    [PL_TILE_TREE_LEDGE] = { { "tree-ledge", N_("Tree ledge") }, SOLID },
    [PL_TILE_MUSHROOM_LEDGE] = { { "mushroom-ledge", N_("Mushroom ledge") }, SOLID },
    [PL_TILE_CLOUD_LEDGE] = { { "cloud-ledge", N_("Cloud ledge") }, SOLID },
    [PL_TILE_BRIDGE] = { { "bridge", N_("Bridge") }, SOLID },
    [PL_TILE_CASTLE_BRIDGE] = { { "castle-bridge", N_("Castle bridge") }, SOLID },
    [PL_TILE_CANNON] = { { "cannon", N_("Cannon") }, SOLID },
    [PL_TILE_SPRING] = { { "spring", N_("Spring") }, SOLID },
};

const PlTileInfo *pl_tile_info(PlTile tile)
{
    g_return_val_if_fail(tile < PL_N_TILES, infos);

    return &infos[tile];
}
