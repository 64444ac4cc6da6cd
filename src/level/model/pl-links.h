/* pl-links.h: where an area's pipes, vines and cloud falls lead.
 *
 * The game ties no link to a pipe. A link sets the destination of every exit until the next link
 * for the same world is read, so what counts is how far the screen has scrolled.
 */
#pragma once

#include "level/model/pl-area.h"

/** The game has read the enemy stream at least this far past the player. */
#define PL_READ_AHEAD_COLUMNS 12

/** Loading an area builds this many columns at once. */
#define PL_FIRST_COLUMNS 24

/** From then on the game builds this many, whenever the screen has scrolled as far. */
#define PL_COLUMNS_AT_ONCE 2

/** The game takes an enemy's record this far past the screen. */
#define PL_SPAWN_AHEAD_COLUMNS 3

/** A vine leads away only from the top of the screen. It grows by six rows, and from row 0 it has
 * none to hold on to. */
#define PL_HIGHEST_VINE_ROW 1
#define PL_LOWEST_VINE_ROW 6

/** In the place of a column: further than any. */
#define PL_ENDLESS G_MAXINT16

/** In the place of a world: one in which every link counts. */
#define PL_LINK_ANY_WORLD G_MAXUINT

/** Returns: whether @enemy is a link that counts in @world */
static inline gboolean pl_enemy_links_in(const PlEnemy *enemy, guint world)
{
    return enemy->kind == PL_ENEMY_LINK &&
           (enemy->link.world == world || world == PL_LINK_ANY_WORLD);
}

/** Returns: whether @object is a pipe or vine that a player can take; an intro's own is not */
gboolean pl_area_can_lead_away(const PlArea *area, const PlObject *object);

/** Returns: whether @object is a vine that nobody can leave the area by, whatever its link */
static inline gboolean pl_object_is_dead_vine(const PlObject *object)
{
    return object->kind == PL_OBJECT_BRICK_VINE &&
           (object->row < PL_HIGHEST_VINE_ROW || object->row > PL_LOWEST_VINE_ROW);
}

/** Returns: whether @object takes the player to where a link points; a warp zone's pipes don't */
gboolean pl_area_is_exit(const PlArea *area, const PlObject *object);

/** Returns: (nullable): the warp zone command that governs @object, if that is a pipe past one */
const PlObject *pl_area_find_warp_zone(const PlArea *area, const PlObject *object);

/** Returns: (nullable): the link that is in force in @world with the player in @column */
const PlEnemy *pl_area_find_link(const PlArea *area, int column, guint world);

/** Returns: (nullable): that of the first world in which one leads to a real area from there */
const PlEnemy *pl_area_find_any_link(const PlArea *area, int column);

/** Returns: where a lock stops the screen's left edge after entering on @page, or PL_ENDLESS */
int pl_area_get_last_screen(const PlArea *area, guint page);

/** Returns: a column that nobody who enters on @page gets to, because of a lock; or PL_ENDLESS */
int pl_area_get_reach(const PlArea *area, guint page);

/** Makes the exit in @column lead in @world where @link does, and leaves the others as they are.
 * Returns: %FALSE if another exit is too near to keep a destination of its own */
gboolean pl_area_link(PlArea *area, int column, guint world, PlLink link);
