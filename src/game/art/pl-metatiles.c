#include "game/art/pl-metatiles.h"

#include <glib/gi18n.h>

#include "game/layout/pl-engine-symbols.h"
#include "game/layout/pl-metatile-symbols.h"

static PlMetatileKind identify(const PlLayout *layout, guint8 metatile)
{
    PlBehaviour behaviour = pl_layout_get_behaviour(layout, metatile);

    if (behaviour != PL_NO_BEHAVIOUR)
        return pl_behaviour_info(behaviour)->kind;
    return pl_catalogue_identify_metatile(pl_catalogue_get(layout->catalogue), metatile);
}

/* Where they are */

static gboolean has_table_for_each_tile(const PlLayout *layout)
{
    return pl_layout_has(layout, PL_SYMBOL_METATILE_TRAITS);
}

static guint get_group_address(const PlLayout *layout, guint group)
{
    return pl_layout_read_address(layout, PL_SYMBOL_METATILE_GROUPS_LOW, group);
}

/* A hack that adds metatiles to a group raises the number from which they can be climbed. */
static guint count_unclimbable(const PlLayout *layout, guint group)
{
    guint first = pl_layout_read(layout, PL_SYMBOL_CLIMB_MINIMUM, group);

    return pl_layout_has(layout, PL_SYMBOL_CLIMB_MINIMUM) && first / PL_METATILE_GROUP_SIZE == group
               ? first % PL_METATILE_GROUP_SIZE
               : 0;
}

/* No table has a length. A group ends where another starts, or else where the game's own did. */
guint pl_metatiles_count_old(const PlLayout *layout, guint group)
{
    guint count = PL_METATILE_GROUP_SIZE + 1;

    if (pl_layout_has(layout, PL_SYMBOL_OLD_METATILE_COUNTS))
        return MIN(pl_layout_read(layout, PL_SYMBOL_OLD_METATILE_COUNTS, group),
                   PL_METATILE_GROUP_SIZE);
    for (guint other = 0; other < PL_N_METATILE_GROUPS && !has_table_for_each_tile(layout);
         other++) {
        guint gap = get_group_address(layout, other) - get_group_address(layout, group);

        if (gap > 0 && gap % PL_METATILE_TILES == 0)
            count = MIN(count, gap / PL_METATILE_TILES);
    }
    if (count <= PL_METATILE_GROUP_SIZE)
        return count;
    count = PL_METATILE_GROUP_SIZE;
    while (count > 0 &&
           identify(layout, group * PL_METATILE_GROUP_SIZE + count - 1) == PL_METATILE_UNKNOWN)
        count--;
    return MAX(count, count_unclimbable(layout, group));
}

static gboolean is_old(const PlLayout *layout, guint8 metatile)
{
    return metatile % PL_METATILE_GROUP_SIZE <
           pl_metatiles_count_old(layout, metatile / PL_METATILE_GROUP_SIZE);
}

gboolean pl_metatiles_can_be_added(const PlLayout *layout)
{
    return pl_layout_has(layout, PL_SYMBOL_METATILE_GROUPS_LOW) &&
           !pl_layout_has(layout, PL_SYMBOL_PALETTE_GROUPS_LOW) && !has_table_for_each_tile(layout);
}

gboolean pl_metatile_may_be_new(const PlLayout *layout, guint8 metatile)
{
    return pl_metatiles_can_be_added(layout) && !is_old(layout, metatile);
}

gssize pl_metatile_locate_tile(const PlLayout *layout, guint8 metatile, guint quarter)
{
    if (has_table_for_each_tile(layout))
        return pl_layout_locate_entry(layout, PL_SYMBOL_TOP_LEFT_TILES + quarter, metatile);
    if (!pl_layout_has(layout, PL_SYMBOL_METATILE_GROUPS_LOW))
        return -1;
    return pl_layout_locate_beside(layout, PL_SYMBOL_METATILE_GROUPS_LOW,
                                   get_group_address(layout, metatile / PL_METATILE_GROUP_SIZE) +
                                       metatile % PL_METATILE_GROUP_SIZE * PL_METATILE_TILES +
                                       quarter);
}

gboolean pl_metatile_exists(const PlLayout *layout, guint8 metatile)
{
    for (guint quarter = 0; quarter < PL_METATILE_TILES; quarter++) {
        if (pl_metatile_locate_tile(layout, metatile, quarter) < 0)
            return FALSE;
    }
    return is_old(layout, metatile) || pl_layout_get_behaviour(layout, metatile) != PL_NO_BEHAVIOUR;
}

/* What they are */

const char *pl_metatile_get_label(const PlLayout *layout, guint8 metatile)
{
    PlBehaviour behaviour = pl_layout_get_behaviour(layout, metatile);

    if (behaviour != PL_NO_BEHAVIOUR)
        return _(pl_behaviour_info(behaviour)->name.label);
    return _(pl_metatile_info(identify(layout, metatile))->name.label);
}

char *pl_metatile_describe(const PlLayout *layout, guint8 metatile)
{
    return g_strdup_printf("%s $%02X", pl_metatile_get_label(layout, metatile), metatile);
}

/* Returns: whether @metatile is no lower than its group's entry of @table; @usual without that */
static gboolean reaches(const PlLayout *layout, PlSymbol table, guint8 metatile, gboolean usual)
{
    if (!pl_layout_has(layout, table))
        return usual;
    return metatile >= pl_layout_read(layout, table, metatile / PL_METATILE_GROUP_SIZE);
}

/* The game's code asks for these by number. */
static const char *const special_behaviours[PL_N_METATILE_KINDS] = {
    [PL_METATILE_COIN] = N_("The player collects it."),
    [PL_METATILE_WATER_COIN] = N_("The player collects it."),
    [PL_METATILE_AXE] = N_("Touching it ends the castle."),
    [PL_METATILE_HIDDEN_BLOCK] = N_("Only a hit from below finds it. It gives an item."),
    [PL_METATILE_FLAGPOLE] = N_("Touching it ends the level."),
    [PL_METATILE_SPRING] = N_("Solid. Landing on it works the spring."),
    [PL_METATILE_ENTERABLE_PIPE] = N_("Solid. Pressing Down on both halves enters the pipe."),
    [PL_METATILE_QUESTION_BLOCK] = N_("Solid. A hit from below gives an item."),
    [PL_METATILE_SHINY_ITEM_BRICK] = N_("Solid. A hit from below gives an item."),
    [PL_METATILE_DULL_ITEM_BRICK] = N_("Solid. A hit from below gives an item."),
};

/* The side pipe's table reads from right to left, so its mouth comes last. */
static gboolean is_side_mouth(const PlLayout *layout, guint8 metatile)
{
    const guint mouth = 3;

    return metatile == pl_catalogue_get(layout->catalogue)->metatiles->water_pipe_bottom ||
           metatile == pl_layout_read(layout, PL_SYMBOL_TABLE(PL_TABLE_SIDE_PIPE_BOTTOM), mouth);
}

const char *pl_metatile_get_behaviour(const PlLayout *layout, guint8 metatile)
{
    PlMetatileKind kind = identify(layout, metatile);
    const PlMetatileInfo *info = pl_metatile_info(kind);
    PlBehaviour behaviour = pl_layout_get_behaviour(layout, metatile);

    if (behaviour != PL_NO_BEHAVIOUR)
        return _(pl_behaviour_info(behaviour)->description);
    if (!pl_layout_read_metatile(layout, metatile).is_in_grid)
        return _("Scenery: everything passes through it.");
    if (special_behaviours[kind] != NULL)
        return _(special_behaviours[kind]);
    if (is_side_mouth(layout, metatile))
        return _("Solid. Walking into it from the left enters the pipe.");
    if (reaches(layout, PL_SYMBOL_CLIMB_MINIMUM, metatile, kind == PL_METATILE_FLAG_BALL))
        return _("It can be climbed from the side, and is no floor.");
    if (reaches(layout, PL_SYMBOL_SOLID_MINIMUM, metatile, !info->breakable))
        return _("Solid.");
    return _("Solid. A big player breaks it from below.");
}

static PlMetatileKind get_family(PlMetatileKind kind)
{
    if (kind == PL_METATILE_SHINY_ITEM_BRICK)
        return PL_METATILE_SHINY_BRICK;
    return kind == PL_METATILE_DULL_ITEM_BRICK ? PL_METATILE_DULL_BRICK : kind;
}

gboolean pl_metatile_is_disguise(const PlLayout *layout, guint8 metatile, guint8 other)
{
    PlMetatileKind kind = identify(layout, metatile), other_kind = identify(layout, other);
    gboolean are_pipes = (kind == PL_METATILE_PIPE && other_kind == PL_METATILE_ENTERABLE_PIPE) ||
                         (other_kind == PL_METATILE_PIPE && kind == PL_METATILE_ENTERABLE_PIPE);

    return other != metatile && kind != PL_METATILE_BLANK && pl_metatile_exists(layout, other) &&
           is_old(layout, metatile) && is_old(layout, other) &&
           (are_pipes || get_family(kind) == get_family(other_kind)) &&
           memcmp(pl_layout_read_metatile(layout, metatile).tiles,
                  pl_layout_read_metatile(layout, other).tiles, PL_METATILE_TILES) == 0;
}

/* Their settings */

char *pl_metatile_get_key(guint8 metatile)
{
    return g_strdup_printf("metatile.0x%02x", metatile);
}

char *pl_metatile_spell(const PlMetatileParts *parts)
{
    const guint8 *tiles = parts->tiles;

    return g_strdup_printf("0x%02X 0x%02X 0x%02X 0x%02X", tiles[0], tiles[2], tiles[1], tiles[3]);
}

char *pl_new_metatile_get_key(guint8 metatile)
{
    return g_strdup_printf("new-metatile.0x%02x", metatile);
}

char *pl_new_metatile_spell(const PlMetatileParts *parts, PlBehaviour behaviour)
{
    if (behaviour == PL_NO_BEHAVIOUR)
        return g_strdup(PL_NO_NEW_METATILE);

    g_autofree char *tiles = pl_metatile_spell(parts);
    return g_strjoin(" ", pl_behaviour_info(behaviour)->name.id, tiles, NULL);
}

/* The copies */

static guint8 find_brick(const PlLayout *layout, PlSymbol operand, PlAreaType type)
{
    return pl_layout_has(layout, operand)
               ? pl_layout_read(layout, operand, 0)
               : pl_layout_read(layout, PL_SYMBOL_TABLE(PL_TABLE_BRICK_METATILES), type);
}

guint8 pl_redrawn_cell_get_metatile(const PlLayout *layout, PlRedrawnCell cell)
{
    const PlMetatiles *numbers = pl_catalogue_get(layout->catalogue)->metatiles;

    switch (cell) {
    case PL_REDRAWN_SHINY_BRICK:
        return find_brick(layout, PL_SYMBOL_REDRAWN_SHINY_BRICK, PL_AREA_OVERWORLD);
    case PL_REDRAWN_DULL_BRICK:
        return find_brick(layout, PL_SYMBOL_REDRAWN_DULL_BRICK, PL_AREA_UNDERGROUND);
    case PL_REDRAWN_USED_BLOCK:
        return numbers->used_block;
    case PL_REDRAWN_WATER:
        return numbers->water;
    default:
        return 0;
    }
}

static guint get_copy_index(PlRedrawnCell cell, guint quarter)
{
    return cell * PL_METATILE_TILES + pl_metatile_transpose(quarter);
}

gssize pl_redrawn_cell_locate_tile(const PlLayout *layout, PlRedrawnCell cell, guint quarter)
{
    return pl_layout_locate_entry(layout, PL_SYMBOL_REDRAWN_CELLS, get_copy_index(cell, quarter));
}

guint8 pl_redrawn_cell_read_tile(const PlLayout *layout, PlRedrawnCell cell, guint quarter)
{
    if (pl_redrawn_cell_locate_tile(layout, cell, quarter) < 0)
        return pl_layout_read_metatile(layout, pl_redrawn_cell_get_metatile(layout, cell))
            .tiles[quarter];
    return pl_layout_read(layout, PL_SYMBOL_REDRAWN_CELLS, get_copy_index(cell, quarter));
}
