#include "edit/views/pl-world-map.h"

#include "game/model/pl-routes.h"
#include "game/model/pl-worlds.h"

#define UNUSED_PER_ROW 6

void pl_world_map_free(PlWorldMap *map)
{
    g_array_unref(map->nodes);
    g_array_unref(map->arrows);
    g_free(map);
}

/* An area may be several stages of a world; the route's own stage is the one meant. */
static int find_node(const PlWorldMap *map, PlId area, guint stage)
{
    int found = -1;

    for (guint i = 0; i < map->nodes->len; i++) {
        const PlPlace *place = &pl_world_map_node(map, i)->place;

        if (place->area == area && (found < 0 || place->area_number == stage))
            found = (int)i;
    }
    return found;
}

/* A room goes under its level, or as near to the right of that as there is space. */
static guint find_room(PlWorldMap *map, const PlPlace *place)
{
    int index = find_node(map, place->area, place->area_number);
    PlMapNode node = { *place, place->area_number, 1 };

    if (index >= 0)
        return index;
    for (guint i = 0; i < map->nodes->len; i++) {
        if (pl_world_map_node(map, i)->row == node.row)
            node.column = MAX(node.column, pl_world_map_node(map, i)->column + 1);
    }
    g_array_append_val(map->nodes, node);
    return map->nodes->len - 1;
}

static void add_arrow(PlWorldMap *map, PlMapArrow arrow)
{
    for (guint i = 0; i < map->arrows->len; i++) {
        if (memcmp(&g_array_index(map->arrows, PlMapArrow, i), &arrow, sizeof arrow) == 0)
            return;
    }
    g_array_append_val(map->arrows, arrow);
}

static gboolean has_object(const PlArea *area, const PlRoute *route, PlObjectKind kind)
{
    for (guint i = 0; area != NULL && i < area->objects->len; i++) {
        if (pl_area_object(area, i)->kind == kind &&
            pl_route_reaches(route, pl_area_object(area, i)->column))
            return TRUE;
    }
    return FALSE;
}

/* Only a flagpole or an intro leads on to the next stage. */
static void follow_routes(PlWorldMap *map, const PlGame *game, guint world)
{
    g_autoptr(GArray) routes = pl_game_list_routes(game);
    gboolean goes_on = world <= pl_game_get_worlds(game)->last_world;
    gboolean is_reachable = FALSE;

    for (guint i = 0; i < routes->len; i++) {
        const PlRoute *route = pl_route_at(routes, i);
        PlPlace place = { route->area, route->pointer, PL_PLACE_ROOM,
                          world,       route->level,   route->stage };

        if (route->world != world)
            continue;
        if (route->kind == PL_ROUTE_START) {
            PlMapNode *node = pl_world_map_node(map, route->stage);

            node->is_reachable = is_reachable = goes_on;
            goes_on &= node->place.role == PL_PLACE_INTRO;
        } else if (route->kind == PL_ROUTE_LINK && route->area != PL_NO_ID) {
            guint to = find_room(map, &place);

            pl_world_map_node(map, to)->is_reachable |= is_reachable;
            add_arrow(map, (PlMapArrow){ find_node(map, route->from_area, route->stage), to });
        }
        goes_on |= is_reachable &&
                   has_object(pl_game_get_area(game, route->area), route, PL_OBJECT_FLAGPOLE);
    }
}

PlWorldMap *pl_world_map_new(const PlGame *game, guint world)
{
    g_autoptr(GArray) places = pl_game_list_places(game);
    gboolean is_real = world < pl_game_get_n_worlds(game);
    PlWorldMap *map = g_new(PlWorldMap, 1);

    map->nodes = g_array_new(FALSE, FALSE, sizeof(PlMapNode));
    map->arrows = g_array_new(FALSE, FALSE, sizeof(PlMapArrow));
    for (guint i = 0; i < places->len; i++) {
        PlMapNode node = { g_array_index(places, PlPlace, i), map->nodes->len };

        if (node.place.role == PL_PLACE_UNUSED && !is_real) {
            node.row = node.column / UNUSED_PER_ROW;
            node.column %= UNUSED_PER_ROW;
        } else if (node.place.world != world || node.place.role == PL_PLACE_ROOM ||
                   node.place.role == PL_PLACE_UNUSED) {
            continue;
        }
        g_array_append_val(map->nodes, node);
    }
    follow_routes(map, game, world);

    /* What is left has a link, but no pipe or vine that follows it. */
    for (guint i = 0; i < places->len; i++) {
        const PlPlace *place = &g_array_index(places, PlPlace, i);

        if (place->world == world && place->role == PL_PLACE_ROOM)
            find_room(map, place);
    }
    return map;
}
