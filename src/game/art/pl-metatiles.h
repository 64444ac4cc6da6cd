/* pl-metatiles.h: the metatiles that a game has, what each does, and the copies of their tiles. */
#pragma once

#include "game/layout/pl-behaviour.h"
#include "level/fit/pl-wishes.h"

#define PL_N_METATILE_GROUPS 4
#define PL_METATILE_GROUP_SIZE 64

/** Returns: whether @metatile is one of the game's own, or a new one */
gboolean pl_metatile_exists(const PlLayout *layout, guint8 metatile);

/** Returns: how many metatiles @group has that are not new. They come first. */
guint pl_metatiles_count_old(const PlLayout *layout, guint group);

/** Returns: whether the game's tables are of the sort that Expand makes longer */
gboolean pl_metatiles_can_be_added(const PlLayout *layout);

/** Returns: whether a new metatile has that number, or could have */
gboolean pl_metatile_may_be_new(const PlLayout *layout, guint8 metatile);

/** Returns: what it is, translated: "Shiny brick" */
const char *pl_metatile_get_label(const PlLayout *layout, guint8 metatile);

/** Returns: (transfer full): that with its number */
char *pl_metatile_describe(const PlLayout *layout, guint8 metatile);

/** Returns: what it does to the player, as translated sentences */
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

/* Each number that a new metatile can have is a setting too. Both return (transfer full). */
char *pl_new_metatile_get_key(guint8 metatile);
char *pl_new_metatile_spell(const PlMetatileParts *parts, PlBehaviour behaviour);

/** Its value while there is no such metatile. */
#define PL_NO_NEW_METATILE "none"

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
