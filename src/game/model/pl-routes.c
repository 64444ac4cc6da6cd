#include "game/model/pl-routes.h"

#include "game/model/pl-worlds.h"
#include "level/model/pl-links.h"

static gboolean has_object(const PlArea *area, PlObjectKind kind, int first, int last)
{
    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);

        if (object->kind == kind && object->column >= first && object->column <= last)
            return TRUE;
    }
    return FALSE;
}

char *pl_route_get_level_name(const PlGame *game, const PlRoute *route)
{
    return pl_place_get_level_name(game,
                                   &(PlPlace){ .world = route->world, .level = route->level });
}

gboolean pl_route_meets_check(const PlGame *game, const PlRoute *route, const PlLoop *loop)
{
    PlMazeKeys keys = pl_game_get_traits(game, route->world).mazes;
    gboolean has_mazes = keys != PL_MAZES_NONE || pl_game_is_able(game, PL_ABILITY_MAZES);
    int start = (int)route->page * PL_PAGE_COLUMNS;
    int column = loop->page * PL_PAGE_COLUMNS;

    return (keys == PL_MAZES_BY_AREA || (has_mazes && loop->world == route->world)) &&
           column >= start + PL_FIRST_COLUMNS && column <= route->reach &&
           has_object(pl_game_get_area(game, route->area), PL_OBJECT_LOOP, start,
                      column + PL_PAGE_COLUMNS - 1);
}

gboolean pl_route_warps_at(const PlRoute *route, const PlArea *area, const PlObject *object)
{
    return object->kind == PL_OBJECT_ENTERABLE_PIPE &&
           has_object(area, PL_OBJECT_WARP_ZONE, route->first,
                      MIN(object->column + PL_FIRST_COLUMNS,
                          MAX(route->reach + 1, route->first + PL_FIRST_COLUMNS - 1))) &&
           pl_area_find_own_link(area, object, route->link_world) == NULL;
}

gboolean pl_route_exits_at(const PlRoute *route, const PlArea *area, const PlObject *object)
{
    return pl_area_can_lead_away(area, object) && !pl_route_warps_at(route, area, object);
}

static int find_first_column(const PlGame *game, const PlArea *area, const PlRoute *route)
{
    guint page = route->page;

    for (guint i = 0; i < area->loops->len; i++) {
        const PlLoop *loop = pl_area_loop(area, i);

        if (pl_route_meets_check(game, route, loop))
            page = MIN(page, loop->restart_page);
    }
    return (int)page * PL_PAGE_COLUMNS;
}

static void add_route(const PlGame *game, GArray *routes, PlRoute route)
{
    const PlArea *area = pl_game_get_area(game, route.area);

    route.link_world = pl_game_get_traits(game, route.world).link_world;
    route.reach = area != NULL ? pl_area_get_reach(area, route.page) : 0;
    route.first = area != NULL ? find_first_column(game, area, &route) : 0;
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

const PlEnemy *pl_game_find_exit_link(const PlGame *game, const PlArea *area,
                                      const PlObject *exit_object, guint world)
{
    return pl_area_find_exit_link(area, exit_object, pl_game_get_traits(game, world).link_world);
}

gboolean pl_game_warps_at(const PlGame *game, const PlArea *area, const PlObject *object,
                          guint world)
{
    return pl_area_find_warp_zone(area, object) != NULL &&
           pl_area_find_own_link(area, object, pl_game_get_traits(game, world).link_world) == NULL;
}

static gboolean has_links(guint link_world)
{
    return link_world < PL_LINK_WORLDS || link_world == PL_LINK_ANY_WORLD;
}

gboolean pl_game_link(const PlGame *game, PlArea *area, int column, guint worlds, PlLink link)
{
    gboolean is_clear = TRUE;

    for (guint world = 0; world < PL_MAX_WORLDS; world++) {
        guint link_world = pl_game_get_traits(game, world).link_world;

        if (worlds >> world & 1 && has_links(link_world))
            is_clear &= pl_area_link(area, column, link_world, link);
    }
    return is_clear;
}

gboolean pl_game_link_exit(const PlGame *game, PlArea *area, const PlObject *exit_object,
                           guint worlds, PlLink link)
{
    gboolean is_clear = TRUE;

    for (int world = -1; (world = g_bit_nth_lsf(worlds, world)) >= 0;) {
        guint link_world = pl_game_get_traits(game, world).link_world;

        if (has_links(link_world))
            is_clear &= pl_area_link_exit(area, exit_object, link_world, link);
    }
    return is_clear;
}

void pl_game_follow_exits(PlGame *game, const PlGame *before, PlId id)
{
    const PlArea *area = pl_game_get_area(game, id), *old = pl_game_get_area(before, id);
    PlArea *mended =
        area != NULL && old != NULL && area != old ? pl_area_follow_exits(area, old) : NULL;

    if (mended != NULL)
        pl_game_put_area(game, pl_game_find_index(game, id), mended);
}

const PlEnemy *pl_route_find_fall(const PlGame *game, const PlRoute *route, const PlArea *area)
{
    return pl_game_find_link(game, area, route->reach - PL_READ_AHEAD_COLUMNS, route->world);
}

static void follow_links(const PlGame *game, GArray *routes, guint first, guint next)
{
    for (; next < routes->len; next++) {
        PlRoute route = *pl_route_at(routes, next);
        const PlArea *area = pl_game_get_area(game, route.area);

        for (guint i = 0; area != NULL && i < area->objects->len; i++) {
            const PlObject *object = pl_area_object(area, i);

            if (pl_route_reaches(&route, object->column) && pl_route_exits_at(&route, area, object))
                take_link(game, routes, first, route,
                          pl_area_find_exit_link(area, object, route.link_world), object->id);
        }
        if (area != NULL && area->header.style == PL_STYLE_CLOUD)
            take_link(game, routes, first, route, pl_route_find_fall(game, &route, area), PL_NO_ID);
    }
}

/* After a death the game asks only on which page the screen was, and not in which area. */
static gboolean add_halfway(const PlGame *game, GArray *routes, guint first)
{
    PlRoute route = *pl_route_at(routes, first);

    route.kind = PL_ROUTE_HALFWAY;
    route.page = route.area != PL_NO_ID ? pl_game_get_halfway(game, route.world, route.level) : 0;
    for (guint i = first; route.page > 0 && i < routes->len; i++) {
        if ((int)route.page * PL_PAGE_COLUMNS < pl_route_at(routes, i)->reach) {
            add_route(game, routes, route);
            return TRUE;
        }
    }
    return FALSE;
}

void pl_game_follow_stage(const PlGame *game, PlRoute start, GArray *routes)
{
    guint first = routes->len;

    add_route(game, routes, start);
    if (pl_game_is_intro(game, &(PlStage){ start.area }))
        return;

    gboolean has_halfway = add_halfway(game, routes, first);
    follow_links(game, routes, first, first);
    if (!has_halfway && add_halfway(game, routes, first))
        follow_links(game, routes, first, routes->len - 1);
}

static void list_world(const PlGame *game, guint number, GArray *routes)
{
    const PlWorld *world = &pl_game_get_worlds(game)->worlds[number];
    guint level = 0;

    for (guint i = 0; i < world->n_stages; i++) {
        const PlStage *stage = &world->stages[i];
        guint8 pointer = pl_game_get_stage_target(game, number, i);

        pl_game_follow_stage(
            game, (PlRoute){ PL_ROUTE_START, number, level, i, stage->area, pointer }, routes);
        level += !pl_game_is_intro(game, stage);
    }
}

GArray *pl_game_list_routes(const PlGame *game)
{
    GArray *routes = g_array_sized_new(FALSE, FALSE, sizeof(PlRoute), PL_N_POINTERS);

    for (guint world = 0; world < pl_game_get_n_worlds(game); world++)
        list_world(game, world, routes);
    return routes;
}
