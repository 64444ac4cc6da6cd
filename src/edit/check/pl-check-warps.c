/* Warp pipes that lead to a world which the game does not have, has not loaded, or plays with the
 * wrong maze checks. */
#include "edit/check/pl-check.h"

#include <glib/gi18n.h>

#include "game/model/pl-maze-course.h"
#include "game/model/pl-mazes.h"
#include "game/model/pl-warps.h"
#include "level/model/pl-links.h"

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

/** One pipe of a warp zone, in one level. */
typedef struct {
    const PlGame *game;
    const PlRoute *route;
    const PlObject *pipe;
    const char *from, *to; /* the names of its level and of its world */
    GArray *problems;
} Warp;

/* Returns: whether the problem is yet to be reported */
static gboolean make_problem(const Warp *warp, PlProblemKind kind, PlProblem *problem)
{
    const PlRoute *route = warp->route;

    *problem = (PlProblem){
        kind,
        route->area,
        warp->pipe->id,
        warp->pipe->column,
        .is_harmless = !route->extent.is_reached || !pl_route_walks_to(route, warp->pipe->column),
    };
    return !is_reported(warp->problems, problem);
}

static void report_past_the_end(const Warp *warp, gboolean exists)
{
    g_autofree char *last =
        pl_game_get_world_name(warp->game, pl_game_get_worlds(warp->game)->last_world);
    PlProblem problem;

    if (make_problem(warp, PL_PROBLEM_JUNK_WARP, &problem))
        pl_problems_add(warp->problems, problem,
                        exists
                            ? _("From %s this warp leads to world %s, past the ending in world %s.")
                            : _("From %s this warp leads to world %s, and the last is world %s: "
                                "the game will read junk."),
                        warp->from, warp->to, last);
}

static const PlArea *get_stage_area(const PlGame *game, guint world, guint stage)
{
    return pl_game_get_area(game, pl_game_get_worlds(game)->worlds[world].stages[stage].area);
}

/* Returns: (nullable): the first check of @level that the commands of @area, in @world, would arm
 */
static const PlLoop *find_armed_check(const PlGame *game, const PlArea *level, const PlArea *area,
                                      guint world)
{
    g_autoptr(PlCourse) course = pl_course_new(game, area, world);
    PlPageSet checks = { 0 };
    PlTally tally = { 0 };

    for (guint i = 0; i < level->loops->len; i++)
        checks.has[pl_area_loop(level, i)->page] = TRUE;
    pl_tally_add(&tally, pl_course_enter(course, &checks, 0, pl_area_get_reach(area, 0)));
    for (guint i = 0; i < level->loops->len; i++) {
        if (tally.made.has[pl_area_loop(level, i)->page])
            return pl_area_loop(level, i);
    }
    return NULL;
}

/* A disk from jGreatEd looks up its maze checks for each life and each level, but not for a warp.
 */
static void check_kept_maze(const Warp *warp, guint world)
{
    const PlArea *left = get_stage_area(warp->game, warp->route->world, warp->route->stage);
    const PlArea *entered = get_stage_area(warp->game, world, 0);

    if (left == NULL || entered == NULL || left == entered || !pl_maze_has_commands(entered))
        return;

    const PlLoop *stray = find_armed_check(warp->game, left, entered, world);
    PlProblem problem;
    if (stray != NULL && make_problem(warp, PL_PROBLEM_STRAY_LOOP, &problem))
        pl_problems_add(warp->problems, problem,
                        _("After this warp the maze check in column %d of %s also applies in the "
                          "first level of world %s: this disk keeps the checks over a warp."),
                        pl_loop_get_column(stray), warp->from, warp->to);
    else if (stray == NULL && entered->loops->len > 0 &&
             make_problem(warp, PL_PROBLEM_UNARMED_LOOP, &problem))
        pl_problems_add(warp->problems, problem,
                        _("After this warp every path passes the maze in the first level of world "
                          "%s: this disk keeps the checks of %s over a warp."),
                        warp->to, warp->from);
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
    Warp warp = { game, route, pipe, from, to, problems };
    guint world = 0;
    gboolean exists = pl_game_parse_world(game, to, &world) && world < worlds->n_worlds;
    PlProblem problem;

    if (!exists || pl_game_ends_before(game, world)) {
        report_past_the_end(&warp, exists);
    } else if (!pl_game_can_warp(game, route->world, destination)) {
        if (make_problem(&warp, PL_PROBLEM_JUNK_LINK, &problem))
            pl_problems_add(
                problems, problem,
                _("From %s the game does not load world %s: this warp leads into junk."), from, to);
    } else if (pl_game_get_traits(game, world).mazes == PL_MAZES_BY_LEVEL) {
        check_kept_maze(&warp, world);
    }
}

void pl_check_warps(const PlGame *game, const GArray *routes, GArray *problems)
{
    for (guint i = 0; i < routes->len; i++) {
        const PlRoute *route = pl_route_at(routes, i);
        const PlArea *area = pl_game_get_area(game, route->area);

        for (guint j = 0; area != NULL && j < area->objects->len; j++) {
            const PlObject *pipe = pl_area_object(area, j);
            guint n_known = problems->len;

            if (pl_route_reaches(route, pipe->column) && pl_route_warps_at(route, area, pipe))
                check_pipe(game, route, pipe, problems);
            if (problems->len > n_known)
                pl_check_excuse_unless(problems, !pl_problem_at(problems, n_known)->is_harmless);
        }
    }
}
