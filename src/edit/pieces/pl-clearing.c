#include "edit/pieces/pl-clearing.h"

#include <glib/gi18n.h>

#include "game/model/pl-reach.h"
#include "game/starts/pl-old-endings.h"

PlClearing *pl_clearing_new(const PlGame *game, GArray *routes)
{
    return g_memdup2(&(PlClearing){ pl_game_copy(game), g_array_ref(routes) }, sizeof(PlClearing));
}

void pl_clearing_free(PlClearing *self)
{
    pl_game_free(self->game);
    g_array_unref(self->routes);
    g_free(self->note);
    g_free(self);
}

/* Returns: (nullable): of the routes that start before @end, the one that leads furthest */
static const PlRoute *find_route(const PlClearing *self, const PlPlace *place, int end)
{
    const PlRoute *best = NULL;

    for (guint i = 0; i < self->routes->len; i++) {
        const PlRoute *route = pl_route_at(self->routes, i);

        if (route->area == place->area && route->world == place->world && route->first < end &&
            !pl_route_reads_on(self->game, route) &&
            (best == NULL || route->extent.walk_end > best->extent.walk_end))
            best = route;
    }
    return best;
}

/* Returns: (nullable): the goal that ends @route, if that is before @end */
static const PlObject *find_goal(const PlArea *area, const PlRoute *route, int end)
{
    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);

        if (pl_object_is_goal(object) && object->column + 1 == route->extent.walk_end &&
            object->column < end)
            return object;
    }
    return NULL;
}

void pl_clearing_make_way(PlClearing *self, const PlPlace *place, int end)
{
    const PlRoute *route = find_route(self, place, end);

    if (route == NULL)
        return;

    PlArea *area = pl_game_edit_area(self->game, place->area);
    const PlObject *goal = find_goal(area, route, end);
    if (goal != NULL) {
        self->note = g_strdup_printf(_("The ending moves here from column %d."), goal->column);
        pl_area_remove_ending(area, goal->id);
    }

    int lock = pl_area_remove_stray_locks(area, route->page);
    if (lock >= 0 && self->note == NULL)
        self->note = g_strdup_printf(_("The leftover Scroll Lock in column %d goes away."), lock);
    if (self->note != NULL) {
        g_array_unref(self->routes);
        self->routes = pl_game_find_reach(self->game);
    }
}
