#include "level/build/pl-rules.h"

#include <glib/gi18n.h>

/* The table of bricks has an entry for each type, and then this one. */
#define CLOUD_BRICK PL_N_AREA_TYPES

/* Underground, the floor turns to dirt from this row down. Of the rows from FIRST_CLOUD_GAP_ROW
 * down it is also the only one that a cloud floor keeps. */
#define GROUND_ROW 11
#define FIRST_CLOUD_GAP_ROW 8

// clang-format off
static const PlName names[PL_N_RULES] = {
    [PL_RULE_NONE] = { "none", N_("this looks the same in every area") },
    [PL_RULE_BRICK_ROW_CLOUD] = { "brick-row-cloud", N_("rows of bricks become cloud in a cloud-style area") },
    [PL_RULE_BRICK_ROW_CORAL] = { "brick-row-coral", N_("rows of bricks become coral under water") },
    [PL_RULE_BRICK_COLUMN_CORAL] = { "brick-column-coral", N_("columns of bricks become coral under water") },
    [PL_RULE_BRICK_COLUMN_NEVER_CLOUD] = { "brick-column-never-cloud", N_("columns of bricks never become cloud") },
    [PL_RULE_BRICK_SHINY] = { "brick-shiny", N_("bricks are shiny in the overworld") },
    [PL_RULE_BRICK_DULL] = { "brick-dull", N_("bricks are dull underground and in castles") },
    [PL_RULE_ITEM_BRICK_SHINY] = { "item-brick-shiny", N_("item bricks are always bricks, and shiny in the overworld") },
    [PL_RULE_ITEM_BRICK_DULL] = { "item-brick-dull", N_("item bricks are always bricks, and dull outside the overworld") },
    [PL_RULE_HIDDEN_ONE_UP] = { "hidden-one-up", N_("a hidden 1-up is hidden only in the overworld") },
    [PL_RULE_HIDDEN_ONE_UP_SHOWS] = { "hidden-one-up-shows", N_("a hidden 1-up shows as a brick outside the overworld") },
    [PL_RULE_SOLID_MASONRY] = { "solid-masonry", N_("solid blocks become masonry in castles") },
    [PL_RULE_SOLID_SEAFLOOR] = { "solid-seafloor", N_("solid blocks become seafloor under water") },
    [PL_RULE_SOLID_SQUARE] = { "solid-square", N_("solid blocks are square blocks in the overworld and underground") },
    [PL_RULE_STAIRS_SQUARE] = { "stairs-square", N_("stairs are always square blocks") },
    [PL_RULE_COIN_WATER] = { "coin-water", N_("coins take their water form under water") },
    [PL_RULE_COIN_DRY] = { "coin-dry", N_("coins are plain unless the area’s type is underwater") },
    [PL_RULE_HOLE_WATER] = { "hole-water", N_("holes fill with water under water") },
    [PL_RULE_HOLE_DRY] = { "hole-dry", N_("holes are empty unless the area’s type is underwater") },
    [PL_RULE_FLOOR_DIRT] = { "floor-dirt", N_("floors are dirt in the overworld") },
    [PL_RULE_FLOOR_DULL_BRICK] = { "floor-dull-brick", N_("floors are dull brick underground") },
    [PL_RULE_FLOOR_UNDERGROUND_DIRT] = { "floor-underground-dirt", N_("underground floors are dirt in the bottom two rows") },
    [PL_RULE_FLOOR_SEAFLOOR] = { "floor-seafloor", N_("floors are seafloor under water") },
    [PL_RULE_FLOOR_MASONRY] = { "floor-masonry", N_("floors are masonry in castles") },
    [PL_RULE_FLOOR_WORLD_8_MASONRY] = { "floor-world-8-masonry", N_("underwater floors are masonry in world 8") },
    [PL_RULE_FLOOR_CLOUD] = { "floor-cloud", N_("floors become cloud in a cloud-style area") },
    [PL_RULE_FLOOR_CLOUD_DIRT] = { "floor-cloud-dirt", N_("underground, cloud floors keep dirt in row 11") },
    [PL_RULE_FLOOR_CLOUD_GAP] = { "floor-cloud-gap", N_("cloud floors leave out rows 8, 9, 10 and 12") },
    [PL_RULE_LEDGE_STYLE] = { "ledge-style", N_("the area’s style chooses between trees, mushrooms and cannons") },
    [PL_RULE_CASTLE_DOOR_BRICK] = { "castle-door-brick", N_("the brick that stops the player in a castle’s door is always dull") },
};
// clang-format on

const PlName *pl_rule_name(PlRule rule)
{
    g_return_val_if_fail(rule < PL_N_RULES, names);

    return &names[rule];
}

/* The rules say which table entry applies and why; the ROM's tables say which metatile that is. */
static PlRuling by_type(const PlTables *tables, PlTable table, const PlContext *context,
                        PlRule rule)
{
    return (PlRuling){ tables->bytes[table][context->type], rule };
}

static PlRuling choose_brick(const PlTables *tables, const PlContext *context, gboolean is_row)
{
    PlRule rule = context->type == PL_AREA_OVERWORLD ? PL_RULE_BRICK_SHINY : PL_RULE_BRICK_DULL;

    if (context->cloud && is_row)
        return (PlRuling){ tables->bytes[PL_TABLE_BRICK_METATILES][CLOUD_BRICK],
                           PL_RULE_BRICK_ROW_CLOUD };
    if (context->type == PL_AREA_WATER)
        rule = is_row ? PL_RULE_BRICK_ROW_CORAL : PL_RULE_BRICK_COLUMN_CORAL;
    else if (context->cloud)
        rule = PL_RULE_BRICK_COLUMN_NEVER_CLOUD;
    return by_type(tables, PL_TABLE_BRICK_METATILES, context, rule);
}

static PlRuling choose_item_block(const PlTables *tables, const PlContext *context,
                                  PlObjectKind kind, guint code)
{
    const guint8 *metatiles = tables->bytes[PL_TABLE_ITEM_BLOCK_METATILES];
    gboolean shiny = context->type == PL_AREA_OVERWORLD;
    guint8 brick = metatiles[shiny ? code : code + tables->catalogue->n_item_bricks];

    /* The game treats this as an item brick, and so lands on one when it seeks the dull form. */
    if (kind == PL_OBJECT_HIDDEN_ONE_UP)
        return (PlRuling){ brick, shiny ? PL_RULE_HIDDEN_ONE_UP : PL_RULE_HIDDEN_ONE_UP_SHOWS };
    if (kind >= PL_OBJECT_BRICK_POWER_UP && kind <= PL_OBJECT_BRICK_ONE_UP)
        return (PlRuling){ brick, shiny ? PL_RULE_ITEM_BRICK_SHINY : PL_RULE_ITEM_BRICK_DULL };
    return (PlRuling){ metatiles[code], PL_RULE_NONE };
}

PlRuling pl_choose_block(const PlTables *tables, const PlContext *context, PlObjectKind kind,
                         guint code)
{
    static const PlRule solid_rules[PL_N_AREA_TYPES] = {
        [PL_AREA_WATER] = PL_RULE_SOLID_SEAFLOOR,
        [PL_AREA_OVERWORLD] = PL_RULE_SOLID_SQUARE,
        [PL_AREA_UNDERGROUND] = PL_RULE_SOLID_SQUARE,
        [PL_AREA_CASTLE] = PL_RULE_SOLID_MASONRY,
    };
    gboolean is_wet = context->type == PL_AREA_WATER;

    switch (kind) {
    case PL_OBJECT_BRICK_ROW:
    case PL_OBJECT_BRICK_COLUMN:
        return choose_brick(tables, context, kind == PL_OBJECT_BRICK_ROW);
    case PL_OBJECT_SOLID_ROW:
    case PL_OBJECT_SOLID_COLUMN:
        return by_type(tables, PL_TABLE_SOLID_METATILES, context, solid_rules[context->type]);
    case PL_OBJECT_STAIRS:
        return (PlRuling){ tables->catalogue->metatiles->square_block, PL_RULE_STAIRS_SQUARE };
    case PL_OBJECT_COIN_ROW:
        return by_type(tables, PL_TABLE_COIN_METATILES, context,
                       is_wet ? PL_RULE_COIN_WATER : PL_RULE_COIN_DRY);
    case PL_OBJECT_HOLE:
        return by_type(tables, PL_TABLE_HOLE_METATILES, context,
                       is_wet ? PL_RULE_HOLE_WATER : PL_RULE_HOLE_DRY);
    default:
        return choose_item_block(tables, context, kind, code);
    }
}

/* Each test here outranks those after it. */
PlRuling pl_choose_floor(const PlTables *tables, const PlContext *context, int row)
{
    static const PlRule rules[PL_N_AREA_TYPES] = {
        [PL_AREA_WATER] = PL_RULE_FLOOR_SEAFLOOR,
        [PL_AREA_OVERWORLD] = PL_RULE_FLOOR_DIRT,
        [PL_AREA_UNDERGROUND] = PL_RULE_FLOOR_DULL_BRICK,
        [PL_AREA_CASTLE] = PL_RULE_FLOOR_MASONRY,
    };
    const PlMetatiles *metatiles = tables->catalogue->metatiles;

    if (context->cloud && row >= FIRST_CLOUD_GAP_ROW && row != GROUND_ROW)
        return (PlRuling){ .rule = PL_RULE_FLOOR_CLOUD_GAP };
    if (context->type == PL_AREA_UNDERGROUND && row >= GROUND_ROW)
        return (PlRuling){ metatiles->dirt, context->cloud ? PL_RULE_FLOOR_CLOUD_DIRT
                                                           : PL_RULE_FLOOR_UNDERGROUND_DIRT };
    if (context->type == PL_AREA_WATER && context->world == PL_WORLD_8)
        return (PlRuling){ metatiles->masonry, PL_RULE_FLOOR_WORLD_8_MASONRY };
    if (context->cloud)
        return (PlRuling){ metatiles->cloud, PL_RULE_FLOOR_CLOUD };
    return by_type(tables, PL_TABLE_FLOOR_METATILES, context, rules[context->type]);
}
