/* pl-rules.h: how the context chooses metatiles.
 *
 * Every choice that depends on the area type, the cloud style or the world is made here and nowhere
 * else, and comes with the name of the rule that made it.
 */
#pragma once

#include "level/build/pl-tables.h"

typedef enum {
    PL_RULE_NONE, /* the metatile is the same in every context */
    PL_RULE_BRICK_ROW_CLOUD,
    PL_RULE_BRICK_ROW_CORAL,
    PL_RULE_BRICK_COLUMN_CORAL,
    PL_RULE_BRICK_COLUMN_NEVER_CLOUD,
    PL_RULE_BRICK_SHINY,
    PL_RULE_BRICK_DULL,
    PL_RULE_ITEM_BRICK_SHINY,
    PL_RULE_ITEM_BRICK_DULL,
    PL_RULE_HIDDEN_ONE_UP,
    PL_RULE_HIDDEN_ONE_UP_SHOWS,
    PL_RULE_SOLID_MASONRY,
    PL_RULE_SOLID_SEAFLOOR,
    PL_RULE_SOLID_SQUARE,
    PL_RULE_STAIRS_SQUARE,
    PL_RULE_COIN_WATER,
    PL_RULE_COIN_DRY,
    PL_RULE_HOLE_WATER,
    PL_RULE_HOLE_DRY,
    PL_RULE_FLOOR_DIRT,
    PL_RULE_FLOOR_DULL_BRICK,
    PL_RULE_FLOOR_UNDERGROUND_DIRT,
    PL_RULE_FLOOR_SEAFLOOR,
    PL_RULE_FLOOR_MASONRY,
    PL_RULE_FLOOR_WORLD_8_MASONRY,
    PL_RULE_FLOOR_CLOUD,
    PL_RULE_FLOOR_CLOUD_DIRT,
    PL_RULE_FLOOR_CLOUD_GAP,
    PL_RULE_LEDGE_STYLE,
    PL_RULE_CASTLE_DOOR_BRICK,
    PL_N_RULES,
} PlRule;

/** A metatile, and the rule that chose it. */
typedef struct {
    guint8 metatile;
    PlRule rule;
} PlRuling;

/** Returns: the rule's id, with the reason as its label: "stairs are always square blocks" */
const PlName *pl_rule_name(PlRule rule);

/** For bricks, solid blocks, stairs, coins, holes, and single blocks that hold something. @code is
 * the low four bits of the record. */
PlRuling pl_choose_block(const PlTables *tables, const PlContext *context, PlObjectKind kind,
                         guint code);

/** For a row in which the pattern has floor. PL_RULE_FLOOR_CLOUD_GAP means that none is drawn. */
PlRuling pl_choose_floor(const PlTables *tables, const PlContext *context, int row);
