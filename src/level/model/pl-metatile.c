#include "level/model/pl-metatile.h"

#include <glib/gi18n.h>

#define SOLID .solid = TRUE
#define BREAKABLE SOLID, .breakable = TRUE

static const PlMetatileInfo infos[PL_N_METATILE_KINDS] = {
    [PL_METATILE_UNKNOWN] = { { "unknown", N_("Unknown tile") } },
    [PL_METATILE_AIR] = { { "air", N_("Air") } },
    [PL_METATILE_BLACK] = { { "black", N_("Black") } },
    [PL_METATILE_BLANK] = { { "blank", N_("Blank") } },
    [PL_METATILE_BUSH] = { { "bush", N_("Bush") } },
    [PL_METATILE_HILL] = { { "hill", N_("Hill") } },
    [PL_METATILE_TREE] = { { "tree", N_("Tree") } },
    [PL_METATILE_FENCE] = { { "fence", N_("Fence") } },
    [PL_METATILE_SKY_CLOUD] = { { "sky-cloud", N_("Cloud in the sky") } },
    [PL_METATILE_CASTLE_WALL] = { { "castle-wall", N_("Castle wall") } },
    [PL_METATILE_WATER_SURFACE] = { { "water-surface", N_("Surface of water or lava") } },
    [PL_METATILE_WATER] = { { "water", N_("Water or lava") } },
    [PL_METATILE_ROPE] = { { "rope", N_("Rope") } },
    [PL_METATILE_CHAIN] = { { "chain", N_("Chain") } },
    [PL_METATILE_BRIDGE_RAIL] = { { "bridge-rail", N_("Bridge rail") } },
    [PL_METATILE_TRUNK] = { { "trunk", N_("Trunk") } },
    [PL_METATILE_STEM] = { { "stem", N_("Stem") } },
    [PL_METATILE_FLAGPOLE] = { { "flagpole", N_("Flagpole") } },
    [PL_METATILE_FLAG_BALL] = { { "flag-ball", N_("Flag ball") } },
    [PL_METATILE_COIN] = { { "coin", N_("Coin") } },
    [PL_METATILE_WATER_COIN] = { { "water-coin", N_("Water coin") } },
    [PL_METATILE_AXE] = { { "axe", N_("Axe") } },
    [PL_METATILE_HIDDEN_BLOCK] = { { "hidden-block", N_("Hidden block") } },
    [PL_METATILE_CLOUD] = { { "cloud", N_("Cloud") }, SOLID },
    [PL_METATILE_CORAL] = { { "coral", N_("Coral") }, SOLID },
    [PL_METATILE_SHINY_BRICK] = { { "shiny-brick", N_("Shiny brick") }, BREAKABLE },
    [PL_METATILE_DULL_BRICK] = { { "dull-brick", N_("Dull brick") }, BREAKABLE },
    [PL_METATILE_SHINY_ITEM_BRICK] = { { "shiny-item-brick", N_("Shiny brick with an item") },
                                       SOLID },
    [PL_METATILE_DULL_ITEM_BRICK] = { { "dull-item-brick", N_("Dull brick with an item") }, SOLID },
    [PL_METATILE_MASONRY] = { { "masonry", N_("Masonry") }, SOLID },
    [PL_METATILE_SEAFLOOR] = { { "seafloor", N_("Seafloor") }, SOLID },
    [PL_METATILE_SQUARE_BLOCK] = { { "square-block", N_("Square block") }, SOLID },
    [PL_METATILE_DIRT] = { { "dirt", N_("Dirt") }, SOLID },
    [PL_METATILE_QUESTION_BLOCK] = { { "question-block", N_("? block") }, SOLID },
    [PL_METATILE_USED_BLOCK] = { { "used-block", N_("Used block") }, SOLID },
    [PL_METATILE_PIPE] = { { "pipe", N_("Pipe") }, SOLID },
    [PL_METATILE_ENTERABLE_PIPE] = { { "enterable-pipe", N_("Mouth of an enterable pipe") },
                                     SOLID },
    [PL_METATILE_SIDE_PIPE] = { { "side-pipe", N_("Side pipe") }, SOLID },
    [PL_METATILE_TREE_LEDGE] = { { "tree-ledge", N_("Tree ledge") }, SOLID },
    [PL_METATILE_MUSHROOM_LEDGE] = { { "mushroom-ledge", N_("Mushroom ledge") }, SOLID },
    [PL_METATILE_CLOUD_LEDGE] = { { "cloud-ledge", N_("Cloud ledge") }, SOLID },
    [PL_METATILE_BRIDGE] = { { "bridge", N_("Bridge") }, SOLID },
    [PL_METATILE_CASTLE_BRIDGE] = { { "castle-bridge", N_("Castle bridge") }, SOLID },
    [PL_METATILE_CANNON] = { { "cannon", N_("Cannon") }, SOLID },
    [PL_METATILE_SPRING] = { { "spring", N_("Spring") }, SOLID },
    [PL_METATILE_NEW_SCENERY] = { { "new-scenery", N_("Scenery") } },
    [PL_METATILE_NEW_SOLID] = { { "new-solid", N_("Solid block") }, SOLID },
    [PL_METATILE_NEW_BRICK] = { { "new-brick", N_("Brick") }, BREAKABLE },
    [PL_METATILE_LADDER] = { { "ladder", N_("Ladder") } },
    [PL_METATILE_PLATFORM] = { { "platform", N_("Platform") }, SOLID },
    [PL_METATILE_HAZARD] = { { "hazard", N_("Hazard") }, SOLID },
};

const PlMetatileInfo *pl_metatile_info(PlMetatileKind kind)
{
    g_return_val_if_fail(kind < PL_N_METATILE_KINDS, infos);

    return &infos[kind];
}
