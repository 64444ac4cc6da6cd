/* pl-routes.h: every route by which a player gets into an area, level by level. */
#pragma once

#include "game/model/pl-place.h"

typedef enum {
    PL_ROUTE_START,
    PL_ROUTE_HALFWAY,
    PL_ROUTE_LINK,
} PlRouteKind;

/** How a level can end. */
typedef enum {
    PL_ENDS_AT_FLAGPOLE = 1 << 0,
    PL_ENDS_AT_AXE = 1 << 1,
    PL_ENDS_BY_WARP = 1 << 2,
} PlEndings;

/** What comes of taking a route; see pl-reach.h. Each end is the column past the last. */
typedef struct {
    gboolean is_reached;  /* some player gets to its level */
    int walk_end;         /* of where the player can go */
    int build_end;        /* of what the game builds, on the walk after a goal too */
    int spawn_end;        /* of the enemy records that it takes */
    PlEndings endings;    /* in this area, or in any that it leads to */
    gboolean is_dead_end; /* it has none, and no route further on is to blame */
    gboolean has_unlinked_exit;
    guint32 old_pages; /* a bit for each page that the last link before its first may have named */
} PlReach;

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

    int first;      /* column of the page, or of an earlier one to which a maze sends the player */
    PlReach extent; /* only from pl_game_find_reach() */
    guint link_world; /* as in PlTraits */
} PlRoute;

/** Follows each level from its start through the pipes, vines and falls that no lock keeps a player
 * from. To tell what players really get to, use pl_game_find_reach().
 * Returns: (transfer full): the PlRoutes, stage by stage, each stage's start first */
GArray *pl_game_list_routes(const PlGame *game);

/** Appends the routes of one stage, played as @start says, to @routes. */
void pl_game_follow_stage(const PlGame *game, PlRoute start, GArray *routes);

/** Returns: (transfer full): the name of the level that @route belongs to, such as "1-2" */
char *pl_route_get_level_name(const PlGame *game, const PlRoute *route);

/** Returns: whether no lock keeps a player who takes @route from @column */
static inline gboolean pl_route_reaches(const PlRoute *route, int column)
{
    return column >= route->first && column < route->reach;
}

/** Returns: whether the game makes @loop, a check of the route's area, along @route */
gboolean pl_route_meets_check(const PlGame *game, const PlRoute *route, const PlLoop *loop);

/** Returns: whether @object of @area is a pipe of a warp zone that is opened along @route */
gboolean pl_route_warps_at(const PlRoute *route, const PlArea *area, const PlObject *object);

/** Returns: whether @object of @area takes a player who came by @route to where a link points */
gboolean pl_route_exits_at(const PlRoute *route, const PlArea *area, const PlObject *object);

/** Returns: (nullable): the link that is in force in @world with the player in @column */
const PlEnemy *pl_game_find_link(const PlGame *game, const PlArea *area, int column, guint world);

/** Does pl_area_link() for each world that has its bit in @worlds. */
gboolean pl_game_link(const PlGame *game, PlArea *area, int column, guint worlds, PlLink link);

/** Returns: (nullable): the link that @exit_object follows in @world: its own, or that in force */
const PlEnemy *pl_game_find_exit_link(const PlGame *game, const PlArea *area,
                                      const PlObject *exit_object, guint world);

/** Returns: whether @object is a pipe of a warp zone, and has no link of its own in @world */
gboolean pl_game_warps_at(const PlGame *game, const PlArea *area, const PlObject *object,
                          guint world);

/** Does pl_area_link_exit() for each world that has its bit in @worlds. */
gboolean pl_game_link_exit(const PlGame *game, PlArea *area, const PlObject *exit_object,
                           guint worlds, PlLink link);

/** Does pl_area_follow_exits() to area @id of @game, which is @before with an edit. */
void pl_game_follow_exits(PlGame *game, const PlGame *before, PlId id);

/** Returns: (nullable): the link that a fall from the clouds follows, after entering by @route */
const PlEnemy *pl_route_find_fall(const PlGame *game, const PlRoute *route, const PlArea *area);

static inline const PlRoute *pl_route_at(const GArray *routes, guint index)
{
    return &g_array_index(routes, PlRoute, index);
}
