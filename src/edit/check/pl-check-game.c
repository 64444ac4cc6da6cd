/* What goes wrong with a level as a whole, and with the ROM's budgets. */
#include "edit/check/pl-check.h"

#include <glib/gi18n.h>

#include "game/io/pl-expand.h"
#include "game/model/pl-stages.h"
#include "game/parts/pl-parts.h"
#include "game/storage/pl-space.h"
#include "level/model/pl-links.h"

/** How a level can end. */
typedef enum {
    ENDS_AT_FLAGPOLE = 1 << 0, /* with no castle to walk into */
    ENDS_AT_CASTLE = 1 << 1,
    ENDS_AT_AXE = 1 << 2,
    ENDS_BY_WARP = 1 << 3,
} Endings;

static Endings find_endings(const PlArea *area, const PlRoute *route)
{
    int flagpole = G_MAXINT;
    int castle = -1;
    Endings endings = 0;

    for (guint i = 0; area != NULL && i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);

        if (object->kind == PL_OBJECT_CASTLE && object->column >= PL_PAGE_COLUMNS)
            castle = MAX(castle, object->column);
        if (!pl_route_reaches(route, object->column))
            continue;
        if (object->kind == PL_OBJECT_FLAGPOLE)
            flagpole = MIN(flagpole, object->column);
        endings |= object->kind == PL_OBJECT_AXE ? ENDS_AT_AXE : 0;
        endings |= object->kind == PL_OBJECT_WARP_ZONE ? ENDS_BY_WARP : 0;
    }
    if (flagpole < G_MAXINT)
        endings |= castle > flagpole ? ENDS_AT_CASTLE : ENDS_AT_FLAGPOLE;
    return endings;
}

static void check_level(const PlGame *game, const PlRoute *start, Endings endings, GArray *problems)
{
    const PlWorld *world = &pl_game_get_worlds(game)->worlds[start->world];
    PlProblem problem = { PL_PROBLEM_NO_FINISH, start->area, .column = -1 };
    gboolean is_last = start->stage + 1 == world->n_stages;
    PlPlace place = { .world = start->world, .level = start->level };
    g_autofree char *name = pl_place_get_level_name(game, &place);

    if (start->area == PL_NO_ID) {
        problem.kind = PL_PROBLEM_JUNK_LEVEL;
        pl_problems_add(problems, problem, _("%s is no real area: the game will read junk."), name);
    } else if (pl_game_is_intro(game, &world->stages[start->stage])) {
        problem.kind = PL_PROBLEM_NO_WORLD_END;
        if (is_last)
            pl_problems_add(problems, problem, _("The intro of %s has no level after it."), name);
    } else if (endings == 0) {
        pl_problems_add(problems, problem,
                        _("%s cannot be finished: no flagpole or axe can be reached."), name);
    } else if (endings == ENDS_AT_FLAGPOLE) {
        pl_problems_add(
            problems, problem,
            _("%s never ends: after the flagpole the player needs a castle to walk into."), name);
    } else if (is_last && (endings & ENDS_AT_CASTLE) &&
               !pl_game_get_traits(game, start->world).is_endless) {
        problem.kind = PL_PROBLEM_NO_WORLD_END;
        pl_problems_add(
            problems, problem,
            _("%s is the last level of its world, but only an axe ends a world. After its "
              "flagpole the game reads on in the level table."),
            name);
    }
}

static void check_levels(const PlGame *game, const GArray *routes, GArray *problems)
{
    for (guint next = 0; next < routes->len;) {
        const PlRoute *start = pl_route_at(routes, next);
        Endings endings = 0;

        do {
            const PlRoute *route = pl_route_at(routes, next++);
            endings |= find_endings(pl_game_get_area(game, route->area), route);
        } while (next < routes->len && pl_route_at(routes, next)->kind != PL_ROUTE_START);
        check_level(game, start, endings, problems);
    }
}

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

void pl_check_game(const PlGame *game, const GArray *routes, GArray *problems)
{
    check_budgets(game, problems);
    check_levels(game, routes, problems);
    pl_check_warps(game, routes, problems);
}
