/* pl-reach.h: what a player can get to: which levels, by which routes, and how far in each area.
 *
 * It follows the screen and not the player's jumps, so it takes any wall to be passable. A level
 * that cannot be finished counts as leading on, so that one mistake hides no others.
 */
#pragma once

#include "game/model/pl-routes.h"

/**
 * pl_game_find_reach:
 *
 * Leaves out the routes that nobody in their level can take. Those of a level that nobody gets to
 * stay, without is_reached. A world that no axe ends reads on in the level table, and so gets
 * stages past its own. Where the table ends, the last of those has no area.
 *
 * Returns: (transfer full): the PlRoutes as pl_game_list_routes() orders them, with their extents
 */
GArray *pl_game_find_reach(const PlGame *game);

/** Returns: (transfer full) (nullable): a sentence that names the levels whose links into area @id
 * lead to an ending in @before, and to none in @after; not those that start there */
char *pl_game_describe_lost_endings(const PlGame *before, const PlGame *after, PlId id);

/** Returns: the first column of the page to which the game leads a player who takes @axe */
int pl_route_find_rescue(const PlGame *game, const PlRoute *route, const PlObject *axe);

/** Returns: whether @route belongs to a stage past those of its world */
static inline gboolean pl_route_reads_on(const PlGame *game, const PlRoute *route)
{
    return route->stage >= pl_game_get_worlds(game)->worlds[route->world].n_stages;
}

/** Returns: whether a player who takes @route can get to @column */
static inline gboolean pl_route_walks_to(const PlRoute *route, int column)
{
    return column >= route->first && column < route->extent.walk_end;
}

/** Returns: whether the game can come to build @column along @route */
static inline gboolean pl_route_builds(const PlRoute *route, int column)
{
    return column >= route->first && column < route->extent.build_end;
}

/** Returns: whether an enemy in @column can spawn along @route; none does on the first screen */
static inline gboolean pl_route_spawns(const PlRoute *route, int column)
{
    return column >= route->first + PL_PAGE_COLUMNS && column < route->extent.spawn_end;
}
