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
    PL_MATERIAL_METATILE, /* whichever the stroke names */
    PL_MATERIAL_NOTHING,  /* the eraser's */
    PL_N_MATERIALS,
} PlMaterial;

/** Some cells, and what they are painted with. */
typedef struct {
    PlMaterial material;
    PlRows cells[PL_MAX_COLUMNS];
    guint metatile; /* for PL_MATERIAL_METATILE */
} PlStroke;

/** Returns: the translated name that @material has in an area of this type and style */
const char *pl_material_label(PlMaterial material, const PlContext *context, PlStyle style);

/** Returns: the metatile by which people know @material there; air if it has none of its own */
guint8 pl_material_get_metatile(PlMaterial material, const PlTables *tables,
                                const PlContext *context, PlStyle style);

/** Returns: the metatile of a row, column or single block of @kind, which the game must have */
guint8 pl_block_get_metatile(PlObjectKind kind, const PlTables *tables, const PlContext *context);

/** The metatiles of a cell, and of those beside and above it. */
typedef struct {
    guint8 own, left, right, above, two_above;
} PlSurroundings;

/** A pipe has a rim, a ledge has ends, and water has a surface.
 * Returns: the part of @material that suits the cell; or its own metatile, if that is no part */
guint8 pl_material_choose_part(PlMaterial material, const PlTables *tables, PlStyle style,
                               const PlSurroundings *cell);
