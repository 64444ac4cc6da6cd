/* pl-metatiles.h: the metatiles that a game has, what each does, and the copies of their tiles. */
#pragma once

#include "game/layout/pl-layout.h"
#include "level/fit/pl-wishes.h"

#define PL_N_METATILE_GROUPS 4
#define PL_METATILE_GROUP_SIZE 64

/** Returns: whether the game's tables have an entry for @metatile */
gboolean pl_metatile_exists(const PlLayout *layout, guint8 metatile);

/** Returns: what it is, translated: "Shiny brick" */
const char *pl_metatile_get_label(const PlLayout *layout, guint8 metatile);

/** Returns: (transfer full): that with its number */
char *pl_metatile_describe(const PlLayout *layout, guint8 metatile);

/** Returns: what it does to the player, as translated sentences. Its number alone decides that. */
const char *pl_metatile_get_behaviour(const PlLayout *layout, guint8 metatile);

/** Returns: whether @other is meant to pass for @metatile, as a brick with an item does, and does
 */
gboolean pl_metatile_is_disguise(const PlLayout *layout, guint8 metatile, guint8 other);

/** Returns: the offset in the ROM's file of one of its tiles, in PlMetatileParts' order; or -1 */
gssize pl_metatile_locate_tile(const PlLayout *layout, guint8 metatile, guint quarter);

/** Returns: (transfer full): the key of its setting */
char *pl_metatile_get_key(guint8 metatile);

/** Returns: (transfer full): the value of that setting for the tiles of @parts */
char *pl_metatile_spell(const PlMetatileParts *parts);

/** The first game draws a cell again from a table of copies, once it has been hit or taken. */
typedef enum {
    PL_REDRAWN_SHINY_BRICK,
    PL_REDRAWN_DULL_BRICK,
    PL_REDRAWN_USED_BLOCK,
    PL_REDRAWN_AIR,
    PL_REDRAWN_WATER,
    PL_N_REDRAWN_CELLS,
} PlRedrawnCell;

/** Returns: the metatile of which @cell is a copy */
guint8 pl_redrawn_cell_get_metatile(const PlLayout *layout, PlRedrawnCell cell);

/** Returns: the offset in the ROM's file of one of its tiles, as above; -1 without such copies */
gssize pl_redrawn_cell_locate_tile(const PlLayout *layout, PlRedrawnCell cell, guint quarter);

/** Returns: that tile, or else its metatile's */
guint8 pl_redrawn_cell_read_tile(const PlLayout *layout, PlRedrawnCell cell, guint quarter);

/** Returns: the place row by row of the tile that is at @quarter column by column, and vice versa
 */
static inline guint pl_metatile_transpose(guint quarter)
{
    return quarter % 2 * 2 + quarter / 2;
}
