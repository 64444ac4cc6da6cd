/* Warp pipes that lead to a world which the game does not have, or has not loaded. */
#include "edit/check/pl-check.h"

#include <glib/gi18n.h>

#include "game/model/pl-warps.h"

/* Levels that share an area share its pipes, and one report of each is enough. */
static gboolean is_reported(const GArray *problems, const PlProblem *problem)
{
    for (guint i = 0; i < problems->len; i++) {
        const PlProblem *other = pl_problem_at(problems, i);

        if (other->area == problem->area && other->item == problem->item &&
            other->kind == problem->kind && other->is_harmless <= problem->is_harmless)
            return TRUE;
    }
    return FALSE;
}

static void check_pipe(const PlGame *game, const PlRoute *route, const PlObject *pipe,
                       GArray *problems)
{
    const PlWorlds *worlds = pl_game_get_worlds(game);
    PlPlace place = { .world = route->world, .level = route->level, .pointer = route->pointer };
    PlWarpZone zone = pl_game_find_warp_zone(game, &place);

    if (zone.n_pipes == 0)
        return;

    guint8 destination = worlds->warps[zone.first + pl_warp_zone_find_pipe(&zone, pipe->column)];
    g_autofree char *from = pl_place_get_level_name(game, &place);
    g_autofree char *to = pl_game_name_warp(game, destination);
    guint world = 0;
    gboolean exists = pl_game_parse_world(game, to, &world) && world < worlds->n_worlds;
    gboolean is_in_game = exists && world <= worlds->last_world;
    PlProblem problem = {
        is_in_game ? PL_PROBLEM_JUNK_LINK : PL_PROBLEM_JUNK_WARP,
        route->area,
        pipe->id,
        pipe->column,
        .is_harmless = !route->extent.is_reached || !pl_route_walks_to(route, pipe->column),
    };

    if ((is_in_game && pl_game_can_warp(game, route->world, destination)) ||
        is_reported(problems, &problem))
        return;

    g_autofree char *last = pl_game_get_world_name(game, worlds->last_world);
    if (is_in_game)
        pl_problems_add(problems, problem,
                        _("From %s the game does not load world %s: this warp leads into junk."),
                        from, to);
    else if (exists)
        pl_problems_add(problems, problem,
                        _("From %s this warp leads to world %s, past the ending in world %s."),
                        from, to, last);
    else
        pl_problems_add(problems, problem,
                        _("From %s this warp leads to world %s, and the last is world %s: the game "
                          "will read junk."),
                        from, to, last);
}

void pl_check_warps(const PlGame *game, const GArray *routes, GArray *problems)
{
    for (guint i = 0; i < routes->len; i++) {
        const PlRoute *route = pl_route_at(routes, i);
        const PlArea *area = pl_game_get_area(game, route->area);

        for (guint j = 0; area != NULL && j < area->objects->len; j++) {
            const PlObject *pipe = pl_area_object(area, j);

            if (pl_route_reaches(route, pipe->column) && pl_route_warps_at(route, area, pipe))
                check_pipe(game, route, pipe, problems);
        }
    }
}
