/* pl-routes.h: every route by which a player gets into an area, level by level. */
#pragma once

#include "game/model/pl-place.h"

typedef enum {
    PL_ROUTE_START,
    PL_ROUTE_HALFWAY,
    PL_ROUTE_LINK,
} PlRouteKind;

typedef struct {
    PlRouteKind kind;
    guint world, level, stage;
    PlId area; /* PL_NO_ID where the pointer names no real area */
    guint8 pointer;
    guint page;
    int reach; /* see pl_area_get_reach() */

    /* For PL_ROUTE_LINK */
    PlId from_area, link;
    PlId exit_object; /* the first that the link serves; PL_NO_ID for a fall from the clouds */
} PlRoute;

/** Follows each level from its start through the pipes, vines and falls that can be reached.
 * Returns: (transfer full): the PlRoutes, stage by stage, each stage's start first */
GArray *pl_game_list_routes(const PlGame *game);

/** Returns: whether a player who takes @route can get to @column */
static inline gboolean pl_route_reaches(const PlRoute *route, int column)
{
    return column >= (int)route->page * PL_PAGE_COLUMNS && column < route->reach;
}

/** Returns: (nullable): the link that is in force in @world with the player in @column */
const PlEnemy *pl_game_find_link(const PlGame *game, const PlArea *area, int column, guint world);

/** Does pl_area_link() for each world that has its bit in @worlds. */
gboolean pl_game_link(const PlGame *game, PlArea *area, int column, guint worlds, PlLink link);

/** Returns: (nullable): the link that a fall from the clouds follows, after entering by @route */
const PlEnemy *pl_route_find_fall(const PlGame *game, const PlRoute *route, const PlArea *area);

static inline const PlRoute *pl_route_at(const GArray *routes, guint index)
{
    return &g_array_index(routes, PlRoute, index);
}
