#include "game/model/pl-routes.h"

#include "game/model/pl-worlds.h"
#include "level/model/pl-links.h"

static void add_route(const PlGame *game, GArray *routes, PlRoute route)
{
    const PlArea *area = pl_game_get_area(game, route.area);

    route.reach = area != NULL ? pl_area_get_reach(area, route.page) : 0;
    g_array_append_val(routes, route);
}

/* The stage's routes are the last of @routes, from @first on. */
static void take_link(const PlGame *game, GArray *routes, guint first, PlRoute from,
                      const PlEnemy *link, PlId exit_object)
{
    if (link == NULL)
        return;
    for (guint i = first; i < routes->len; i++) {
        if (pl_route_at(routes, i)->from_area == from.area &&
            pl_route_at(routes, i)->link == link->id)
            return;
    }
    add_route(game, routes,
              (PlRoute){ PL_ROUTE_LINK, from.world, from.level, from.stage, link->link.target,
                         pl_link_get_pointer(&link->link), link->link.page, .from_area = from.area,
                         .link = link->id, .exit_object = exit_object });
}

const PlEnemy *pl_game_find_link(const PlGame *game, const PlArea *area, int column, guint world)
{
    return pl_area_find_link(area, column, pl_game_get_traits(game, world).link_world);
}

gboolean pl_game_link(const PlGame *game, PlArea *area, int column, guint worlds, PlLink link)
{
    gboolean is_clear = TRUE;

    for (guint world = 0; world < PL_MAX_WORLDS; world++) {
        guint link_world = pl_game_get_traits(game, world).link_world;

        if (worlds >> world & 1 && (link_world < PL_LINK_WORLDS || link_world == PL_LINK_ANY_WORLD))
            is_clear &= pl_area_link(area, column, link_world, link);
    }
    return is_clear;
}

const PlEnemy *pl_route_find_fall(const PlGame *game, const PlRoute *route, const PlArea *area)
{
    return pl_game_find_link(game, area, route->reach - PL_READ_AHEAD_COLUMNS, route->world);
}

static void follow_stage(const PlGame *game, GArray *routes, guint first)
{
    for (guint next = first; next < routes->len; next++) {
        PlRoute route = *pl_route_at(routes, next);
        const PlArea *area = pl_game_get_area(game, route.area);

        for (guint i = 0; area != NULL && i < area->objects->len; i++) {
            const PlObject *object = pl_area_object(area, i);

            if (pl_route_reaches(&route, object->column) && pl_area_is_exit(area, object))
                take_link(game, routes, first, route,
                          pl_game_find_link(game, area, object->column, route.world), object->id);
        }
        if (area != NULL && area->header.style == PL_STYLE_CLOUD)
            take_link(game, routes, first, route, pl_route_find_fall(game, &route, area), PL_NO_ID);
    }
}

static void list_world(const PlGame *game, guint number, GArray *routes)
{
    const PlWorld *world = &pl_game_get_worlds(game)->worlds[number];
    guint level = 0;

    for (guint i = 0; i < world->n_stages; i++) {
        const PlStage *stage = &world->stages[i];
        gboolean is_intro = pl_game_is_intro(game, stage);
        guint8 pointer = pl_game_get_stage_target(game, number, i);
        PlRoute route = { PL_ROUTE_START, number, level, i, stage->area, pointer };
        guint first = routes->len;

        add_route(game, routes, route);
        route.kind = PL_ROUTE_HALFWAY;
        route.page = is_intro ? 0 : pl_game_get_halfway(game, number, level);
        if (route.page > 0 && (int)route.page * PL_PAGE_COLUMNS < pl_route_at(routes, first)->reach)
            add_route(game, routes, route);
        if (!is_intro)
            follow_stage(game, routes, first);
        level += !is_intro;
    }
}

GArray *pl_game_list_routes(const PlGame *game)
{
    GArray *routes = g_array_sized_new(FALSE, FALSE, sizeof(PlRoute), PL_N_POINTERS);

    for (guint world = 0; world < pl_game_get_n_worlds(game); world++)
        list_world(game, world, routes);
    return routes;
}
