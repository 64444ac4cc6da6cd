#include "game/starts/pl-old-endings.h"

#include "game/starts/pl-endings.h"
#include "level/model/pl-links.h"

/* What belongs to a goal or a warp zone lies no further from it. */
#define NEAR_COLUMNS (2 * PL_PAGE_COLUMNS)

/* Locks */

const PlObject *pl_area_find_holding_lock(const PlArea *area, guint page)
{
    int start = (int)page * PL_PAGE_COLUMNS;
    int screen = pl_area_get_last_screen(area, page);
    int built = screen + PL_FIRST_COLUMNS;

    /* It is among the columns that were built last. */
    return pl_area_find_kind(area, PL_OBJECT_SCROLL_LOCK,
                             screen == start ? start : built - PL_COLUMNS_AT_ONCE, built - 1);
}

/* The way out of the clouds is a fall, anywhere. */
static gboolean is_of_use(const PlArea *area, const PlObject *lock, guint page)
{
    int start = (int)page * PL_PAGE_COLUMNS;
    int screen = pl_area_get_last_screen(area, page);
    int last = screen + PL_PAGE_COLUMNS - 1;

    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);

        if (pl_area_can_lead_away(area, object) && object->column >= screen &&
            object->column <= last)
            return TRUE;
    }
    return area->header.style == PL_STYLE_CLOUD ||
           pl_area_find_kind(area, PL_OBJECT_FLAGPOLE, start, last) != NULL ||
           pl_area_find_kind(area, PL_OBJECT_AXE, start, last) != NULL ||
           pl_area_find_kind(area, PL_OBJECT_WARP_ZONE, lock->column - NEAR_COLUMNS,
                             lock->column + NEAR_COLUMNS) != NULL;
}

int pl_area_remove_stray_locks(PlArea *area, guint page)
{
    const PlObject *lock;
    int first = -1;

    while ((lock = pl_area_find_holding_lock(area, page)) != NULL && !is_of_use(area, lock, page)) {
        first = first < 0 ? lock->column : first;
        pl_area_remove(area, lock->id);
    }
    return first;
}

/* Goals */

static void remove_object(PlArea *area, PlObjectKind kind, int first, int last)
{
    const PlObject *object = pl_area_find_kind(area, kind, first, last);

    if (object != NULL)
        pl_area_remove(area, object->id);
}

static void remove_enemies(PlArea *area, PlEnemyKind kind, int first, int last)
{
    for (guint i = area->enemies->len; i-- > 0;) {
        const PlEnemy *enemy = pl_area_enemy(area, i);

        if (enemy->kind == kind && enemy->column >= first && enemy->column <= last)
            pl_area_remove(area, enemy->id);
    }
}

/* Returns: whether @area had all that pl_ending_add_bridge() builds on @page, and has it no more */
static gboolean remove_own_bridge(PlArea *area, guint page)
{
    g_autoptr(PlArea) model = pl_area_new(area->type);

    if (page == 0 || page % 2 != 0)
        return FALSE;
    pl_ending_add_bridge(model, page);
    remove_object(model, PL_OBJECT_SCROLL_LOCK, 0, PL_ENDLESS);
    for (guint i = 0; i < model->objects->len; i++) {
        if (pl_area_find_equal_object(area, pl_area_object(model, i)) == NULL)
            return FALSE;
    }
    for (guint i = 0; i < model->objects->len; i++)
        pl_area_remove(area, pl_area_find_equal_object(area, pl_area_object(model, i))->id);
    return TRUE;
}

static void remove_bridge(PlArea *area, int axe)
{
    const PlObject *bridge =
        pl_area_find_kind(area, PL_OBJECT_CASTLE_BRIDGE, axe - NEAR_COLUMNS, axe);

    if (bridge == NULL)
        return;

    PlRect cells = pl_object_get_bounds(bridge, area->header.style);
    if (remove_own_bridge(area, cells.column / PL_PAGE_COLUMNS))
        return;
    pl_area_remove(area, bridge->id);
    remove_object(area, PL_OBJECT_CHAIN, cells.column, axe);
    pl_area_put(area, PL_OBJECT_SOLID_ROW, cells.column, cells.row, cells.width);
}

void pl_area_remove_ending(PlArea *area, PlId goal)
{
    g_return_if_fail(pl_area_find_object(area, goal) != NULL);

    PlObject old = *pl_area_find_object(area, goal);

    if (old.kind == PL_OBJECT_FLAGPOLE) {
        remove_object(area, PL_OBJECT_CASTLE, old.column, old.column + NEAR_COLUMNS);
    } else {
        remove_bridge(area, old.column);
        remove_enemies(area, PL_ENEMY_BOWSER, old.column - NEAR_COLUMNS, old.column);
        remove_enemies(area, PL_ENEMY_TOAD, old.column, old.column + NEAR_COLUMNS);
    }
    pl_area_remove(area, goal);
}
