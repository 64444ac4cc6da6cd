#include "level/model/pl-links.h"

/* The game builds at most this far ahead, so a warp zone command can follow its first pipes. */
#define BUILD_AHEAD_COLUMNS 24

/* From the top of an intro pipe to that of its mouth. */
#define INTRO_MOUTH_ROWS 2

const PlObject *pl_area_find_warp_zone(const PlArea *area, const PlObject *object)
{
    for (guint i = 0; object->kind == PL_OBJECT_ENTERABLE_PIPE && i < area->objects->len; i++) {
        const PlObject *zone = pl_area_object(area, i);

        if (zone->kind == PL_OBJECT_WARP_ZONE &&
            zone->column <= object->column + BUILD_AHEAD_COLUMNS)
            return zone;
    }
    return NULL;
}

gboolean pl_area_can_lead_away(const PlArea *area, const PlObject *object)
{
    gboolean ends_intro = object->kind == PL_OBJECT_INTRO_PIPE && pl_header_walks_in(&area->header);

    return (pl_object_info(object->kind)->flags & PL_OBJECT_LEADS_AWAY) != 0 && !ends_intro;
}

gboolean pl_area_is_exit(const PlArea *area, const PlObject *object)
{
    return pl_area_can_lead_away(area, object) && pl_area_find_warp_zone(area, object) == NULL;
}

const PlEnemy *pl_area_find_link(const PlArea *area, int column, guint world)
{
    const PlEnemy *last = NULL;

    for (guint i = 0; i < area->enemies->len; i++) {
        const PlEnemy *enemy = pl_area_enemy(area, i);

        if (pl_enemy_links_in(enemy, world) && !enemy->link.is_own &&
            enemy->column <= column + PL_READ_AHEAD_COLUMNS &&
            (last == NULL || enemy->column >= last->column))
            last = enemy;
    }
    return last;
}

const PlEnemy *pl_area_find_any_link(const PlArea *area, int column)
{
    for (guint world = 0; world < PL_LINK_WORLDS; world++) {
        const PlEnemy *link = pl_area_find_link(area, column, world);

        if (link != NULL && link->link.target != PL_NO_ID)
            return link;
    }
    return NULL;
}

/* An exit's own */

static int get_exit_row(const PlObject *exit_object)
{
    return exit_object->row + (exit_object->kind == PL_OBJECT_INTRO_PIPE ? INTRO_MOUTH_ROWS : 0);
}

gboolean pl_area_ties_link(const PlArea *area, const PlEnemy *enemy, const PlObject *object)
{
    return pl_enemy_is_own_link(enemy) && enemy->column == object->column &&
           enemy->row == get_exit_row(object) && pl_area_can_lead_away(area, object);
}

const PlObject *pl_area_find_link_owner(const PlArea *area, const PlEnemy *enemy)
{
    for (guint i = 0; pl_enemy_is_own_link(enemy) && i < area->objects->len; i++) {
        if (pl_area_ties_link(area, enemy, pl_area_object(area, i)))
            return pl_area_object(area, i);
    }
    return NULL;
}

void pl_enemy_join_exit(PlEnemy *link, const PlObject *exit_object)
{
    link->column = exit_object->column;
    link->row = get_exit_row(exit_object);
}

static PlEnemy *find_own_in_cell(const PlArea *area, int column, int row, guint world)
{
    for (guint i = 0; i < area->enemies->len; i++) {
        PlEnemy *enemy = pl_area_enemy(area, i);

        if (enemy->column == column && enemy->row == row && pl_enemy_links_in(enemy, world) &&
            enemy->link.is_own)
            return enemy;
    }
    return NULL;
}

/* As game/lift/engine/links.s, which cannot tell the row of a vine, nor whether it is the player's
 * feet or his head that went into a side pipe. */
const PlEnemy *pl_area_find_own_link(const PlArea *area, const PlObject *exit_object, guint world)
{
    int column = exit_object->column, row = get_exit_row(exit_object);
    const PlEnemy *link = NULL;

    if (!(area->abilities & PL_ABILITY_OWN_LINKS))
        return NULL;
    if (exit_object->kind == PL_OBJECT_BRICK_VINE) {
        for (row = 0; link == NULL && row <= PL_LOWEST_VINE_ROW; row++)
            link = find_own_in_cell(area, column, row, world);
        return link;
    }
    link = find_own_in_cell(area, column, row, world);
    return link != NULL || exit_object->kind == PL_OBJECT_ENTERABLE_PIPE
               ? link
               : find_own_in_cell(area, column, row - 1, world);
}

const PlEnemy *pl_area_find_exit_link(const PlArea *area, const PlObject *exit_object, guint world)
{
    const PlEnemy *own = pl_area_find_own_link(area, exit_object, world);

    return own != NULL ? own : pl_area_find_link(area, exit_object->column, world);
}

const PlEnemy *pl_area_find_any_exit_link(const PlArea *area, const PlObject *exit_object)
{
    for (guint world = 0; world < PL_LINK_WORLDS; world++) {
        const PlEnemy *link = pl_area_find_exit_link(area, exit_object, world);

        if (link != NULL && link->link.target != PL_NO_ID)
            return link;
    }
    return NULL;
}

/* Returns: (nullable): the exit that @link had in @before, if it is still where that was */
static const PlObject *find_old_owner(const PlArea *area, const PlArea *before, const PlEnemy *link)
{
    const PlEnemy *old = pl_enemy_is_own_link(link) ? pl_area_find_enemy(before, link->id) : NULL;

    return old != NULL && pl_enemy_equal(old, link) && pl_area_find_link_owner(area, link) == NULL
               ? pl_area_find_link_owner(before, old)
               : NULL;
}

/* An exit that has only changed its kind keeps the link, in case it is changed back. */
PlArea *pl_area_follow_exits(const PlArea *area, const PlArea *before)
{
    PlArea *copy = NULL;

    for (guint i = 0; i < area->enemies->len; i++) {
        const PlEnemy *link = pl_area_enemy(area, i);
        const PlObject *old = find_old_owner(area, before, link);
        const PlObject *owner = old != NULL ? pl_area_find_object(area, old->id) : NULL;

        if (old == NULL || (owner != NULL && !pl_area_can_lead_away(area, owner)))
            continue;
        copy = copy != NULL ? copy : pl_area_copy(area);
        if (owner != NULL)
            pl_enemy_join_exit(pl_area_find_enemy(copy, link->id), owner);
        else
            pl_area_remove(copy, link->id);
    }
    return copy;
}

/* Scrolling */

/* Returns: the screen's left edge as the game builds @column, for a player who entered at @start */
static int find_screen_building(int start, int column)
{
    return MAX(column - column % PL_COLUMNS_AT_ONCE + PL_COLUMNS_AT_ONCE - PL_FIRST_COLUMNS, start);
}

static gboolean is_lock(const PlObject *object)
{
    return object->kind == PL_OBJECT_SCROLL_LOCK || object->kind == PL_OBJECT_WARP_ZONE;
}

/* Returns: the column of the first lock from @column on, or PL_ENDLESS */
static int find_next_lock(const PlArea *area, int column)
{
    int next = PL_ENDLESS;

    for (guint i = 0; i < area->objects->len; i++) {
        if (is_lock(pl_area_object(area, i)) && pl_area_object(area, i)->column >= column)
            next = MIN(next, pl_area_object(area, i)->column);
    }
    return next;
}

static guint count_releases(const PlArea *area, int start, int screen)
{
    guint count = 0;

    for (guint i = 0; i < area->enemies->len; i++) {
        const PlEnemy *enemy = pl_area_enemy(area, i);

        count += enemy->kind == PL_ENEMY_SCROLL_RELEASE &&
                 enemy->column >= start + PL_PAGE_COLUMNS &&
                 enemy->column <= screen + PL_PAGE_COLUMNS + PL_SPAWN_AHEAD_COLUMNS;
    }
    return count;
}

/* Locks toggle, so two that are built at once undo each other. A release undoes one, and waits
 * for it. Returns: the column of the lock that holds, or PL_ENDLESS */
static int find_lock(const PlArea *area, int start)
{
    guint n_released = 0;

    for (int lock = find_next_lock(area, start), next; lock < PL_ENDLESS; lock = next) {
        int screen = find_screen_building(start, lock);
        gboolean is_locked = FALSE;

        for (guint i = 0; i < area->objects->len; i++) {
            const PlObject *object = pl_area_object(area, i);

            is_locked ^= is_lock(object) && object->column >= lock &&
                         object->column < screen + PL_FIRST_COLUMNS;
        }
        if (is_locked && n_released++ >= count_releases(area, start, screen))
            return lock;
        next = find_next_lock(area, screen + PL_FIRST_COLUMNS);
    }
    return PL_ENDLESS;
}

int pl_area_get_last_screen(const PlArea *area, guint page)
{
    int start = (int)page * PL_PAGE_COLUMNS;
    int lock = find_lock(area, start);

    return lock < PL_ENDLESS ? find_screen_building(start, lock) : PL_ENDLESS;
}

int pl_area_get_reach(const PlArea *area, guint page)
{
    int start = (int)page * PL_PAGE_COLUMNS;
    int lock = find_lock(area, start);

    return lock < start + PL_FIRST_COLUMNS ? start + PL_PAGE_COLUMNS : lock;
}

/* Linking */

static void add_link(PlArea *area, int column, const PlLink *link)
{
    PlEnemy enemy = { .kind = PL_ENEMY_LINK, .column = column, .link = *link };

    pl_area_add_enemy(area, &enemy);
}

/* Returns: the column of the nearest exit left of @column, or right for a @direction of 1, that
 * follows the link in force */
static int find_neighbour(const PlArea *area, int column, int direction, guint world)
{
    int nearest = direction * G_MAXINT16;

    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);

        if (pl_area_is_exit(area, object) && (object->column - column) * direction > 0 &&
            ABS(object->column - column) < ABS(nearest - column) &&
            pl_area_find_own_link(area, object, world) == NULL)
            nearest = object->column;
    }
    return nearest;
}

/* Returns: where a link is read after the exit in @previous, yet in time for that in @column */
static int place_link(int previous, int column)
{
    return CLAMP(previous + PL_PAGE_COLUMNS + PL_READ_AHEAD_COLUMNS / 2, column,
                 column + PL_READ_AHEAD_COLUMNS);
}

gboolean pl_area_link(PlArea *area, int column, guint world, PlLink link)
{
    int previous = find_neighbour(area, column, -1, world);
    int next = find_neighbour(area, column, 1, world);
    PlEnemy *old = (PlEnemy *)pl_area_find_link(area, column, world);
    const PlEnemy *of_previous = pl_area_find_link(area, previous, world);
    gboolean serves_previous = old != NULL && old == of_previous;
    gboolean serves_next =
        old != NULL && next < G_MAXINT16 && old == pl_area_find_link(area, next, world);
    gboolean is_crowded = next - column < PL_READ_AHEAD_COLUMNS && serves_next;
    PlLink before = old != NULL ? old->link : link;

    link.is_own = FALSE;
    link.world = old != NULL ? before.world : world % PL_LINK_WORLDS;
    if (old != NULL && pl_links_lead_alike(&before, &link))
        return TRUE;
    is_crowded |= of_previous != NULL && column - previous < PL_READ_AHEAD_COLUMNS &&
                  !pl_links_lead_alike(&of_previous->link, &link);

    if (old != NULL && !serves_previous)
        old->link = link;
    else
        add_link(area, place_link(previous, column), &link);
    if (serves_next)
        add_link(area, place_link(column, next), &before);
    return !is_crowded;
}

void pl_area_link_alone(PlArea *area, const PlObject *exit_object, guint world, PlLink link)
{
    PlEnemy *old = find_own_in_cell(area, exit_object->column, get_exit_row(exit_object), world);
    PlEnemy enemy = { .kind = PL_ENEMY_LINK, .link = link };

    enemy.link.world = old != NULL ? old->link.world : world % PL_LINK_WORLDS;
    enemy.link.is_own = TRUE;
    pl_enemy_join_exit(&enemy, exit_object);
    if (old != NULL)
        old->link = enemy.link;
    else
        pl_area_add_enemy(area, &enemy);
}

/* Returns: how many columns the nearest other exit is away, or PL_ENDLESS */
static int measure_elbow_room(const PlArea *area, const PlObject *exit_object)
{
    int room = PL_ENDLESS;

    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *other = pl_area_object(area, i);

        if (other->id != exit_object->id && pl_area_is_exit(area, other))
            room = MIN(room, ABS(other->column - exit_object->column));
    }
    return room;
}

gboolean pl_area_link_exit(PlArea *area, const PlObject *exit_object, guint world, PlLink link)
{
    const PlEnemy *old = pl_area_find_exit_link(area, exit_object, world);
    gboolean is_alike = old != NULL && pl_links_lead_alike(&old->link, &link);
    int room = measure_elbow_room(area, exit_object);
    gboolean needs_own = (old != NULL && old->link.is_own) || !pl_area_is_exit(area, exit_object) ||
                         (room < PL_READ_AHEAD_COLUMNS && !is_alike);

    if (!needs_own || !(area->abilities & PL_ABILITY_OWN_LINKS))
        return pl_area_link(area, exit_object->column, world, link) && (room > 0 || is_alike);
    pl_area_link_alone(area, exit_object, world, link);
    return TRUE;
}
