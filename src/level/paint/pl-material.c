#include "level/paint/pl-material.h"

#include <glib/gi18n.h>

#include "level/build/pl-rules.h"
#include "level/format/pl-record.h"

#define GROUND_ROW 11
/* The table of pipes: right and left of the rim, then of the shaft; enterable, then plain. */
#define N_PIPE_PARTS 8
#define PIPE_SHAFT 2
#define PLAIN_PIPE_LEFT_RIM 5

static const struct {
    const char *label;
    PlObjectKind block; /* the object that is one cell of it, if any */
} materials[PL_N_MATERIALS] = {
    [PL_MATERIAL_GROUND] = { N_("Ground"), PL_OBJECT_NOTHING },
    [PL_MATERIAL_BRICKS] = { N_("Bricks"), PL_OBJECT_BRICK_ROW },
    [PL_MATERIAL_BLOCKS] = { N_("Solid Blocks"), PL_OBJECT_SOLID_ROW },
    [PL_MATERIAL_COINS] = { N_("Coins"), PL_OBJECT_COIN_ROW },
    [PL_MATERIAL_QUESTIONS] = { N_("? Blocks"), PL_OBJECT_QUESTION_COIN },
    [PL_MATERIAL_POWER_UPS] = { N_("? Blocks with Power-Ups"), PL_OBJECT_QUESTION_POWER_UP },
    [PL_MATERIAL_USED_BLOCKS] = { N_("Used Blocks"), PL_OBJECT_NOTHING },
    [PL_MATERIAL_HIDDEN_COINS] = { N_("Hidden Coins"), PL_OBJECT_HIDDEN_COIN },
    [PL_MATERIAL_WATER] = { N_("Water"), PL_OBJECT_NOTHING },
    [PL_MATERIAL_LEDGE] = { NULL, PL_OBJECT_NOTHING },
    [PL_MATERIAL_BRIDGE] = { N_("Bridge"), PL_OBJECT_NOTHING },
    [PL_MATERIAL_PIPE] = { N_("Pipe"), PL_OBJECT_NOTHING },
    [PL_MATERIAL_ROPE] = { N_("Rope"), PL_OBJECT_NOTHING },
    [PL_MATERIAL_METATILE] = { N_("Any Metatile"), PL_OBJECT_NOTHING },
    [PL_MATERIAL_NOTHING] = { N_("Eraser"), PL_OBJECT_NOTHING },
};

const char *pl_material_label(PlMaterial material, const PlContext *context, PlStyle style)
{
    g_return_val_if_fail(material < PL_N_MATERIALS, NULL);

    if (material == PL_MATERIAL_LEDGE)
        return pl_object_kind_label(PL_OBJECT_LEDGE, style);
    if (material == PL_MATERIAL_WATER && context->type == PL_AREA_CASTLE)
        return _("Lava");
    if (material == PL_MATERIAL_BRICKS && context->cloud)
        return _("Clouds");
    if (material == PL_MATERIAL_BRICKS && context->type == PL_AREA_WATER)
        return _("Coral");
    return _(materials[material].label);
}

guint8 pl_block_get_metatile(PlObjectKind kind, const PlTables *tables, const PlContext *context)
{
    PlCode code = { 0 };

    pl_catalogue_find_code(tables->catalogue, kind, &code);
    return pl_choose_block(tables, context, kind, code.number).metatile;
}

guint8 pl_material_get_metatile(PlMaterial material, const PlTables *tables,
                                const PlContext *context, PlStyle style)
{
    const PlMetatiles *all = tables->catalogue->metatiles;

    switch (material) {
    case PL_MATERIAL_GROUND:
        return pl_choose_floor(tables, context, GROUND_ROW).metatile;
    case PL_MATERIAL_USED_BLOCKS:
        return all->used_block;
    case PL_MATERIAL_WATER:
        return all->water_surface;
    case PL_MATERIAL_LEDGE:
        if (style == PL_STYLE_CANNONS)
            return all->cannon_barrel;
        return style == PL_STYLE_MUSHROOMS ? all->mushroom.middle : all->tree.middle;
    case PL_MATERIAL_BRIDGE:
        return all->bridge;
    case PL_MATERIAL_PIPE:
        return tables->bytes[PL_TABLE_PIPE_METATILES][PLAIN_PIPE_LEFT_RIM];
    case PL_MATERIAL_ROPE:
        return all->rope;
    case PL_MATERIAL_METATILE:
    case PL_MATERIAL_NOTHING:
        return 0;
    default:
        return pl_block_get_metatile(materials[material].block, tables, context);
    }
}

/* Parts */

/* Both pipes have the same shaft, which counts as the plain one's. Returns: its index, or -1 */
static int find_pipe_part(const PlTables *tables, guint8 metatile)
{
    int part = N_PIPE_PARTS - 1;

    while (part >= 0 && tables->bytes[PL_TABLE_PIPE_METATILES][part] != metatile)
        part--;
    return part;
}

static guint8 choose_pipe_part(const PlTables *tables, const PlSurroundings *cell)
{
    int part = find_pipe_part(tables, cell->own);
    int shaft = find_pipe_part(tables, cell->above) >= 0 ? PIPE_SHAFT : 0;

    return part >= 0 ? tables->bytes[PL_TABLE_PIPE_METATILES][(part & ~PIPE_SHAFT) | shaft]
                     : cell->own;
}

static gboolean is_part(const PlLedgeMetatiles *parts, guint8 metatile)
{
    return metatile == parts->left || metatile == parts->middle || metatile == parts->right;
}

static guint8 choose_ledge_part(const PlLedgeMetatiles *parts, const PlSurroundings *cell)
{
    if (!is_part(parts, cell->own))
        return cell->own;
    if (is_part(parts, cell->left) == is_part(parts, cell->right))
        return parts->middle;
    return is_part(parts, cell->left) ? parts->right : parts->left;
}

static guint8 choose_cannon_part(const PlMetatiles *all, const PlSurroundings *cell)
{
    const PlLedgeMetatiles parts = { all->cannon_barrel, all->cannon_neck, all->cannon_base };

    if (!is_part(&parts, cell->own))
        return cell->own;
    if (!is_part(&parts, cell->above))
        return all->cannon_barrel;
    return is_part(&parts, cell->two_above) ? all->cannon_base : all->cannon_neck;
}

static guint8 choose_water_part(const PlMetatiles *all, const PlSurroundings *cell)
{
    if (cell->own != all->water && cell->own != all->water_surface)
        return cell->own;
    return cell->above == all->water || cell->above == all->water_surface ? all->water
                                                                          : all->water_surface;
}

guint8 pl_material_choose_part(PlMaterial material, const PlTables *tables, PlStyle style,
                               const PlSurroundings *cell)
{
    const PlMetatiles *all = tables->catalogue->metatiles;

    switch (material) {
    case PL_MATERIAL_PIPE:
        return choose_pipe_part(tables, cell);
    case PL_MATERIAL_WATER:
        return choose_water_part(all, cell);
    case PL_MATERIAL_LEDGE:
        if (style == PL_STYLE_CANNONS)
            return choose_cannon_part(all, cell);
        return choose_ledge_part(style == PL_STYLE_MUSHROOMS ? &all->mushroom : &all->tree, cell);
    default:
        return cell->own;
    }
}
