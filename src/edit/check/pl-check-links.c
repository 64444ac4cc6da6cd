/* What goes wrong at an area's entrances and exits. */
#include "edit/check/pl-check.h"

#include <glib/gi18n.h>

#include "level/build/pl-builder.h"
#include "level/model/pl-language.h"
#include "level/model/pl-links.h"

/* The columns of a page under a player who starts there, and under one who comes by link. */
#define START_COLUMN 2
#define START_WIDTH 2
#define ARRIVAL_COLUMN 1
#define ARRIVAL_WIDTH 4

/* After a death the player is put on the ground, whatever the area's entrance. */
#define RESTART_ROW 11

static gboolean can_enter(const PlCheck *check, guint page)
{
    g_autoptr(PlGrid) grid =
        pl_build_grid_from(pl_game_get_tables(check->game), check->scene->objects->bytes,
                           &check->scene->context, page, page * PL_PAGE_COLUMNS + 1);

    return !grid->hangs_on_entry;
}

/* What reaches in from the left is missing for a player who enters late. */
static gboolean is_ground(const PlCheck *check, const PlCell *cell, int start)
{
    const PlGrid *grid = check->scene->grid;
    gboolean is_missing = cell->writer >= 0 && grid->outcomes[cell->writer].first_column < start;
    guint8 metatile = is_missing ? cell->covered_metatile : cell->metatile;

    return pl_metatile_info(
               pl_catalogue_identify_metatile(pl_game_get_catalogue(check->game), metatile))
        ->solid;
}

static gboolean has_ground(const PlCheck *check, const PlRoute *route)
{
    const PlGrid *grid = check->scene->grid;
    int start = (int)route->page * PL_PAGE_COLUMNS;
    gboolean by_link = route->kind == PL_ROUTE_LINK;
    int first = start + (by_link ? ARRIVAL_COLUMN : START_COLUMN);
    int end = first + (by_link ? ARRIVAL_WIDTH : START_WIDTH);

    for (int column = first; column < end && end <= (int)grid->n_columns; column++) {
        /* The top row is a ceiling, if anything. */
        for (int row = route->kind == PL_ROUTE_HALFWAY ? RESTART_ROW : 1; row < PL_ROWS; row++) {
            if (is_ground(check, &grid->columns[column].cells[row], start))
                return TRUE;
        }
    }
    return check->area->type == PL_AREA_WATER;
}

static void check_entry(const PlCheck *check, const PlRoute *route)
{
    PlPlace place = { .world = route->world, .level = route->level };
    g_autofree char *level = pl_place_get_level_name(check->game, &place);
    gboolean is_restart = route->kind == PL_ROUTE_HALFWAY;
    PlProblem problem = { .area = check->area->id, .column = (int)route->page * PL_PAGE_COLUMNS };

    if (!can_enter(check, route->page)) {
        problem.kind = is_restart ? PL_PROBLEM_EMPTY_HALFWAY_PAGE : PL_PROBLEM_EMPTY_ENTRY_PAGE;
        problem.fix = PL_FIX_ADD_RECORD;
        pl_problems_add(check->problems, problem,
                        is_restart
                            ? _("The game freezes when %s restarts after a death: its halfway "
                                "page, %u, has no object.")
                            : _("The game freezes when a link in %s leads here: page %u has no "
                                "object."),
                        level, route->page);
    } else if (!has_ground(check, route)) {
        problem.kind = PL_PROBLEM_START_OVER_PIT;
        problem.column += START_COLUMN;
        pl_problems_add(check->problems, problem,
                        is_restart
                            ? _("After a death in %s the player restarts over a pit, on page %u.")
                            : _("In %s the player enters over a pit, on page %u."),
                        level, route->page);
    }
}

static gboolean repeats_entry(const GArray *routes, guint index)
{
    const PlRoute *route = pl_route_at(routes, index);

    for (guint i = 0; i < index; i++) {
        if (pl_route_at(routes, i)->kind == route->kind &&
            pl_route_at(routes, i)->page == route->page)
            return TRUE;
    }
    return FALSE;
}

static void check_timer(const PlCheck *check)
{
    const PlWorlds *worlds = pl_game_get_worlds(check->game);

    for (guint i = 0; check->area->header.timer == 0 && i < check->routes->len; i++) {
        const PlRoute *route = pl_route_at(check->routes, i);

        if (route->kind != PL_ROUTE_START ||
            pl_game_is_intro(check->game, &worlds->worlds[route->world].stages[route->stage]))
            continue;
        pl_problems_add(
            check->problems,
            (PlProblem){ PL_PROBLEM_NO_TIME, check->area->id, .column = -1,
                         .fix = PL_FIX_SET_TIMER },
            _("The level sets no timer, so after a flagpole it starts with no time left."));
        return;
    }
}

static char *list_worlds(const PlGame *game, guint worlds)
{
    GString *text = g_string_new(NULL);

    for (guint world = 0; world < PL_MAX_WORLDS; world++) {
        g_autofree char *name = worlds >> world & 1 ? pl_game_get_world_name(game, world) : NULL;

        if (name != NULL)
            pl_phrase_add_item(text, name);
    }
    return g_string_free(text, FALSE);
}

/* For a fall from the clouds, @exit_object is NULL. */
static void check_exit(const PlCheck *check, const PlObject *exit_object)
{
    guint worlds = 0;

    for (guint i = 0; i < check->routes->len; i++) {
        const PlRoute *route = pl_route_at(check->routes, i);

        if (exit_object == NULL ? pl_route_find_fall(check->game, route, check->area) == NULL
                                : pl_route_reaches(route, exit_object->column) &&
                                      pl_game_find_link(check->game, check->area,
                                                        exit_object->column, route->world) == NULL)
            worlds |= 1U << route->world;
    }
    if (worlds == 0)
        return;

    g_autofree char *names = list_worlds(check->game, worlds);
    PlProblem problem = { PL_PROBLEM_NO_LINK, check->area->id, .column = -1, .value = (int)worlds };
    if (exit_object != NULL) {
        problem.item = exit_object->id;
        problem.column = exit_object->column;
        if (pl_area_find_link(check->area, exit_object->column, PL_LINK_ANY_WORLD) != NULL)
            problem.fix = PL_FIX_COPY_LINK;
    }
    pl_problems_add(
        check->problems, problem, _("%s has no link in world %s, so it leads back into this area."),
        exit_object != NULL ? pl_check_name(check, exit_object->id) : _("A fall from the clouds"),
        names);
}

static void check_junk_links(const PlCheck *check)
{
    for (guint i = 0; i < check->area->enemies->len; i++) {
        const PlEnemy *enemy = pl_area_enemy(check->area, i);

        if (enemy->kind == PL_ENEMY_LINK && enemy->link.target == PL_NO_ID)
            pl_problems_add(
                check->problems, pl_check_at(check, PL_PROBLEM_JUNK_LINK, enemy->id, PL_FIX_DELETE),
                _("This link leads to $%02X, which is no real area: the game will read junk."),
                pl_link_get_pointer(&enemy->link));
    }
}

void pl_check_links(const PlCheck *check)
{
    for (guint i = 0; i < check->routes->len; i++) {
        if (!repeats_entry(check->routes, i))
            check_entry(check, pl_route_at(check->routes, i));
    }
    check_timer(check);
    check_junk_links(check);
    for (guint i = 0; i < check->area->objects->len; i++) {
        if (pl_area_is_exit(check->area, pl_area_object(check->area, i)))
            check_exit(check, pl_area_object(check->area, i));
    }
    if (check->area->header.style == PL_STYLE_CLOUD)
        check_exit(check, NULL);
}
