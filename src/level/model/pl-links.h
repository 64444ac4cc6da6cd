/* pl-links.h: where an area's pipes, vines and cloud falls lead.
 *
 * The game ties no link to a pipe. A link sets the destination of every exit until the next link
 * for the same world is read, so what counts is how far the screen has scrolled.
 *
 * On an expanded ROM an exit may have a link of its own as well, which stands in its cell. That
 * overrules the link in force and a warp zone, and is nothing to any other exit.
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

/** Returns: (nullable): the link in force in @world with the player in @column; no exit's own */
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

/* Links of an exit's own. Each @exit_object is one that pl_area_can_lead_away(). */

static inline gboolean pl_enemy_is_own_link(const PlEnemy *enemy)
{
    return enemy->kind == PL_ENEMY_LINK && enemy->link.is_own;
}

static inline gboolean pl_links_lead_alike(const PlLink *a, const PlLink *b)
{
    return a->pointer == b->pointer && a->page == b->page;
}

/** Returns: whether links in force cannot be sure to tell two exits apart */
static inline gboolean pl_exits_are_near(const PlObject *a, const PlObject *b)
{
    return ABS(a->column - b->column) < PL_READ_AHEAD_COLUMNS;
}

/** Returns: whether @enemy is an own link, and @object an exit of @area with that in its cell */
gboolean pl_area_ties_link(const PlArea *area, const PlEnemy *enemy, const PlObject *object);

/** Returns: (nullable): the first such exit */
const PlObject *pl_area_find_link_owner(const PlArea *area, const PlEnemy *enemy);

/** Puts @link, an own one, in the cell of @exit_object. */
void pl_enemy_join_exit(PlEnemy *link, const PlObject *exit_object);

/** Returns: (nullable): the own link that the game finds for @exit_object in @world */
const PlEnemy *pl_area_find_own_link(const PlArea *area, const PlObject *exit_object, guint world);

/** Returns: (nullable): that, or else the link in force there */
const PlEnemy *pl_area_find_exit_link(const PlArea *area, const PlObject *exit_object, guint world);

/** Returns: (nullable): that of the first world in which one leads to a real area */
const PlEnemy *pl_area_find_any_exit_link(const PlArea *area, const PlObject *exit_object);

/** Gives @exit_object an own link in @world, in the place of any that it has. */
void pl_area_link_alone(PlArea *area, const PlObject *exit_object, guint world, PlLink link);

/** Does that where the game is able and pl_area_link() would not be sure to work, and otherwise
 * the latter. Returns: the same */
gboolean pl_area_link_exit(PlArea *area, const PlObject *exit_object, guint world, PlLink link);

/**
 * pl_area_follow_exits:
 * @before: @area as it was before an edit
 *
 * Returns: (transfer full) (nullable): a copy in which each own link that the edit has left behind
 * is with its exit again, or gone with it; %NULL if there is none
 */
PlArea *pl_area_follow_exits(const PlArea *area, const PlArea *before);
