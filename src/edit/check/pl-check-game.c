/* What goes wrong with a level as a whole, and with the ROM's budgets and tiles. */
#include "edit/check/pl-check.h"

#include <glib/gi18n.h>

#include "game/art/pl-tile-guards.h"
#include "game/io/pl-expand.h"
#include "game/io/pl-glitch.h"
#include "game/model/pl-stages.h"
#include "game/parts/pl-parts.h"
#include "game/storage/pl-space.h"
#include "level/model/pl-links.h"

/* Levels */

static gboolean is_source(GBytes *source, const PlGame *game, PlStreamKind kind)
{
    for (guint i = 0; source != NULL && i < pl_game_get_n_areas(game); i++) {
        if (g_bytes_equal(source,
                          pl_game_get_stream(game, pl_game_get_area_at(game, i)->id, kind)->bytes))
            return TRUE;
    }
    return FALSE;
}

/* A pointer just past the areas of its type reads those of the next, which hacks make use of. */
static gboolean finds_real_streams(const PlGame *game, const PlRoute *route)
{
    PlPlace place = { .pointer = route->pointer, .role = PL_PLACE_GLITCH, .world = route->world };
    g_autoptr(PlArea) area = pl_place_get_area(game, &place, NULL);

    return area != NULL && is_source(area->object_source, game, PL_STREAM_OBJECTS) &&
           is_source(area->enemy_source, game, PL_STREAM_ENEMIES);
}

static gboolean is_intro(const PlGame *game, const PlRoute *start)
{
    return pl_game_is_intro(game, &(PlStage){ start->area });
}

/* Returns: (nullable): the start of the stage before that of the route at @index, in its world */
static const PlRoute *find_previous_start(const GArray *routes, guint index)
{
    const PlRoute *route = pl_route_at(routes, index);

    while (route->stage > 0 && index-- > 0) {
        if (pl_route_at(routes, index)->kind == PL_ROUTE_START)
            return pl_route_at(routes, index);
    }
    return NULL;
}

/* Returns: whether the world of the route at @index reads on until the level table ends */
static gboolean runs_off_table(const GArray *routes, guint index)
{
    guint world = pl_route_at(routes, index)->world;

    for (; index < routes->len && pl_route_at(routes, index)->world == world; index++) {
        if (pl_route_at(routes, index)->kind == PL_ROUTE_START &&
            pl_route_at(routes, index)->area == PL_NO_ID)
            return TRUE;
    }
    return FALSE;
}

/* The route at @index starts the first stage past those of its world. */
static void report_reading_on(const PlGame *game, const GArray *routes, guint index,
                              GArray *problems)
{
    const PlRoute *last = find_previous_start(routes, index);

    if (last == NULL)
        return;

    PlProblem problem = { PL_PROBLEM_NO_WORLD_END, last->area, .column = -1,
                          .is_harmless = !runs_off_table(routes, index) };
    g_autofree char *name = pl_route_get_level_name(game, last);
    if (is_intro(game, last))
        pl_problems_add(problems, problem, _("The intro of %s has no level after it."), name);
    else if (last->extent.endings & PL_ENDS_AT_FLAGPOLE)
        pl_problems_add(problems, problem,
                        _("%s is the last level of its world, but only an axe ends a world. After "
                          "its flagpole the game reads on in the level table."),
                        name);
    else
        return; /* the game's own code has been made to go on after the axe */
    pl_check_excuse_unless(problems, last->extent.is_reached);
}

static gboolean sets_timer(const PlGame *game, const PlRoute *route)
{
    const PlHeader *header = &pl_game_get_area(game, route->area)->header;

    return header->timer != 0 || header->setup.time != 0;
}

/* A flagpole runs the timer down. After an axe, and at the start of the game, some time is left. */
static void check_timer(const PlGame *game, const GArray *routes, guint index, GArray *problems)
{
    const PlRoute *start = pl_route_at(routes, index);
    const PlRoute *previous = find_previous_start(routes, index);
    gboolean is_set = previous != NULL && is_intro(game, previous) && sets_timer(game, previous);

    if (is_set || is_intro(game, start) || sets_timer(game, start))
        return;

    g_autofree char *name = pl_route_get_level_name(game, start);
    PlProblem problem = { PL_PROBLEM_NO_TIME, start->area, .column = -1, .fix = PL_FIX_SET_TIMER,
                          .is_harmless = start->level == 0 };
    pl_problems_add(problems, problem,
                    start->level == 0
                        ? _("%s sets no timer, so it starts with the time that was left.")
                        : _("%s sets no timer, so after a flagpole it starts with no time left."),
                    name);
    pl_check_excuse_unless(problems, start->extent.is_reached);
}

static void check_stage(const PlGame *game, const GArray *routes, guint index, GArray *problems)
{
    const PlRoute *start = pl_route_at(routes, index);

    if (start->stage == pl_game_get_worlds(game)->worlds[start->world].n_stages)
        report_reading_on(game, routes, index, problems);
    if (start->area != PL_NO_ID) {
        check_timer(game, routes, index, problems);
    } else if (!pl_route_reads_on(game, start)) {
        g_autofree char *name = pl_route_get_level_name(game, start);
        PlProblem problem = { PL_PROBLEM_JUNK_LEVEL, .column = -1,
                              .is_harmless = finds_real_streams(game, start) };

        pl_problems_add(problems, problem,
                        problem.is_harmless
                            ? _("%s is no real area. It borrows from others, and is not checked.")
                            : _("%s is no real area: the game will read junk."),
                        name);
        pl_check_excuse_unless(problems, start->extent.is_reached);
    }
}

/* A link does nothing until an exit takes it. Of the routes that do, a reached one counts. */
static gboolean speaks_for_link(const GArray *routes, guint index)
{
    const PlRoute *route = pl_route_at(routes, index);

    for (guint i = 0; i < routes->len; i++) {
        const PlRoute *other = pl_route_at(routes, i);

        if (other->from_area == route->from_area && other->link == route->link &&
            (other->extent.is_reached == route->extent.is_reached ? i < index
                                                                  : other->extent.is_reached))
            return FALSE;
    }
    return TRUE;
}

static void report_junk_link(const PlGame *game, const PlRoute *route, GArray *problems)
{
    const PlEnemy *link = pl_area_find_enemy(pl_game_get_area(game, route->from_area), route->link);
    PlProblem problem = {
        PL_PROBLEM_JUNK_LINK, route->from_area,     link->id,
        link->column,         .fix = PL_FIX_DELETE, .is_harmless = finds_real_streams(game, route)
    };

    pl_problems_add(problems, problem,
                    problem.is_harmless
                        ? _("This link leads to $%02X, which is no real area. It borrows from "
                            "others, and is not checked.")
                        : _("This link leads to $%02X, which is no real area: the game will read "
                            "junk."),
                    route->pointer);
    pl_check_excuse_unless(problems, route->extent.is_reached);
}

static void check_levels(const PlGame *game, const GArray *routes, GArray *problems)
{
    for (guint i = 0; i < routes->len; i++) {
        const PlRoute *route = pl_route_at(routes, i);

        if (route->kind == PL_ROUTE_START)
            check_stage(game, routes, i, problems);
        else if (route->kind == PL_ROUTE_LINK && route->area == PL_NO_ID &&
                 speaks_for_link(routes, i))
            report_junk_link(game, route, problems);
    }
}

/* Budgets */

static void check_budgets(const PlGame *game, GArray *problems)
{
    static const struct {
        gboolean (*check)(const PlGame *game, GError **error);
        PlProblemKind kind;
    } budgets[] = {
        { pl_game_check_space, PL_PROBLEM_OUT_OF_SPACE },
        { pl_game_check_level_table, PL_PROBLEM_TABLE_FULL },
        { pl_game_check_loop_table, PL_PROBLEM_TABLE_FULL },
    };
    PlFix fix = pl_game_can_expand(game) ? PL_FIX_EXPAND : PL_FIX_NONE;

    for (gsize i = 0; i < G_N_ELEMENTS(budgets); i++) {
        g_autoptr(GError) error = NULL;

        if (!budgets[i].check(game, &error))
            pl_problems_add(problems, (PlProblem){ budgets[i].kind, .column = -1, .fix = fix },
                            "%s", error->message);
    }
}

/* Tiles */

/* No edit here does this, but another program's may. */
static void check_split(const PlGame *game, GArray *problems)
{
    g_autofree char *message = NULL;
    PlSplitState state = pl_split_check(pl_game_get_layout(game), &message);
    PlProblem problem = { PL_PROBLEM_SPLIT_LOST, .column = -1,
                          .is_harmless = state == PL_SPLIT_TEARS };

    if (state != PL_SPLIT_SOUND)
        pl_problems_add(problems, problem, "%s", message);
}

/* An area's file names a set, but does not bring it. */
static void check_tile_sets(const PlGame *game, GArray *problems)
{
    for (guint i = 0; pl_game_is_able(game, PL_ABILITY_TILE_SETS) && i < pl_game_get_n_areas(game);
         i++) {
        const PlArea *area = pl_game_get_area_at(game, i);
        PlProblem problem = { PL_PROBLEM_MISSING_TILE_SET, area->id, .column = -1 };

        if (!pl_layout_has_set(pl_game_get_layout(game), area->header.setup.tile_set))
            pl_problems_add(problems, problem,
                            _("Tile set %u has not been made, so this area is drawn with set 1."),
                            area->header.setup.tile_set + 1U);
    }
}

void pl_check_game(const PlGame *game, const GArray *routes, GArray *problems)
{
    check_budgets(game, problems);
    check_split(game, problems);
    check_tile_sets(game, problems);
    check_levels(game, routes, problems);
    pl_check_warps(game, routes, problems);
}
