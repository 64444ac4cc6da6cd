#include "level/model/pl-links.h"

/* The game builds at most this far ahead, so a warp zone command can follow its first pipes. */
#define BUILD_AHEAD_COLUMNS 24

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

        if (pl_enemy_links_in(enemy, world) && enemy->column <= column + PL_READ_AHEAD_COLUMNS &&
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

static gboolean lead_alike(const PlLink *a, const PlLink *b)
{
    return a->pointer == b->pointer && a->page == b->page;
}

static void add_link(PlArea *area, int column, const PlLink *link)
{
    PlEnemy enemy = { .kind = PL_ENEMY_LINK, .column = column, .link = *link };

    pl_area_add_enemy(area, &enemy);
}

/* Returns: the column of the nearest exit left of @column, or right for a @direction of 1 */
static int find_neighbour(const PlArea *area, int column, int direction)
{
    int nearest = direction * G_MAXINT16;

    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);

        if (pl_area_is_exit(area, object) && (object->column - column) * direction > 0 &&
            ABS(object->column - column) < ABS(nearest - column))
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
    int previous = find_neighbour(area, column, -1);
    int next = find_neighbour(area, column, 1);
    PlEnemy *old = (PlEnemy *)pl_area_find_link(area, column, world);
    const PlEnemy *of_previous = pl_area_find_link(area, previous, world);
    gboolean serves_previous = old != NULL && old == of_previous;
    gboolean serves_next =
        old != NULL && next < G_MAXINT16 && old == pl_area_find_link(area, next, world);
    gboolean is_crowded = next - column < PL_READ_AHEAD_COLUMNS && serves_next;
    PlLink before = old != NULL ? old->link : link;

    link.world = old != NULL ? before.world : world % PL_LINK_WORLDS;
    if (old != NULL && lead_alike(&before, &link))
        return TRUE;
    is_crowded |= of_previous != NULL && column - previous < PL_READ_AHEAD_COLUMNS &&
                  !lead_alike(&of_previous->link, &link);

    if (old != NULL && !serves_previous)
        old->link = link;
    else
        add_link(area, place_link(previous, column), &link);
    if (serves_next)
        add_link(area, place_link(column, next), &before);
    return !is_crowded;
}
