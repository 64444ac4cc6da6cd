#include "game/model/pl-entrance.h"

#include "game/model/pl-routes.h"
#include "game/model/pl-worlds.h"
#include "level/model/pl-links.h"

/* The pipe that is entered decides how the player comes out. */
static PlEntryMode find_mode(const PlGame *game, const PlRoute *route)
{
    const PlArea *from = pl_game_get_area(game, route->from_area);
    const PlObject *exit_object = pl_area_find_object(from, route->exit_object);

    if (exit_object == NULL || exit_object->kind == PL_OBJECT_BRICK_VINE)
        return PL_ENTRY_DROP;
    return exit_object->kind == PL_OBJECT_ENTERABLE_PIPE && from->type != PL_AREA_CASTLE
               ? PL_ENTRY_DROP
               : PL_ENTRY_RISE;
}

static PlEntrance make_entrance(guint page, PlEntryMode mode)
{
    return (PlEntrance){ page, page > 0 ? mode : PL_ENTRY_START };
}

/* A link makes a room of an area even while it has no pipe. */
static PlEntrance follow_idle_link(const PlGame *game, const PlPlace *place, const PlArea *level)
{
    guint link_world = pl_game_get_traits(game, place->world).link_world;

    for (guint i = 0; level != NULL && i < level->enemies->len; i++) {
        const PlEnemy *enemy = pl_area_enemy(level, i);

        if (pl_enemy_links_in(enemy, link_world) && enemy->link.target == place->area)
            return make_entrance(enemy->link.page, PL_ENTRY_DROP);
    }
    return (PlEntrance){ 0 };
}

PlEntrance pl_place_find_entrance(const PlGame *game, const PlPlace *place)
{
    if (place->role != PL_PLACE_ROOM || !pl_place_has_stage(game, place))
        return (PlEntrance){ 0 };

    PlId level = pl_game_get_worlds(game)->worlds[place->world].stages[place->area_number].area;
    PlRoute start = { PL_ROUTE_START, place->world, place->level, place->area_number, level };
    g_autoptr(GArray) routes = g_array_new(FALSE, FALSE, sizeof(PlRoute));

    pl_game_follow_stage(game, start, routes);
    for (guint i = 0; i < routes->len; i++) {
        const PlRoute *route = pl_route_at(routes, i);

        if (route->kind == PL_ROUTE_LINK && route->area == place->area)
            return make_entrance(route->page, find_mode(game, route));
    }
    return follow_idle_link(game, place, pl_game_get_area(game, level));
}
