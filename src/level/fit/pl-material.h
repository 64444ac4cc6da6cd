/* pl-material.h: what people paint with. The context decides which metatiles each one is. */
#pragma once

#include "level/fit/pl-fit.h"
#include "level/fit/pl-wishes.h"

typedef enum {
    PL_MATERIAL_GROUND,
    PL_MATERIAL_BRICKS,
    PL_MATERIAL_BLOCKS,
    PL_MATERIAL_COINS,
    PL_MATERIAL_QUESTIONS,
    PL_MATERIAL_POWER_UPS,
    PL_MATERIAL_USED_BLOCKS,
    PL_MATERIAL_HIDDEN_COINS,
    PL_MATERIAL_WATER,
    PL_MATERIAL_LEDGE, /* trees, mushrooms or cannons, by the area's style */
    PL_MATERIAL_BRIDGE,
    PL_MATERIAL_PIPE,
    PL_MATERIAL_ROPE,
    PL_MATERIAL_NOTHING, /* the eraser's */
    PL_N_MATERIALS,
} PlMaterial;

/** Some cells, and what they are painted with. */
typedef struct {
    PlMaterial material;
    PlRows cells[PL_MAX_COLUMNS];
} PlStroke;

/** Returns: the translated name that @material has in an area of this type and style */
const char *pl_material_label(PlMaterial material, const PlContext *context, PlStyle style);

/** Returns: the metatile by which people know @material there */
guint8 pl_material_get_metatile(PlMaterial material, const PlTables *tables,
                                const PlContext *context, PlStyle style);

/** Returns: the metatile of a row, column or single block of @kind, which the game must have */
guint8 pl_block_get_metatile(PlObjectKind kind, const PlTables *tables, const PlContext *context);
