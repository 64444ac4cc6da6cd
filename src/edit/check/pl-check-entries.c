/* What goes wrong for a player who enters an area: at its start, after a death, or by a link. */
#include "edit/check/pl-check.h"

#include <glib/gi18n.h>

#include "game/starts/pl-old-endings.h"
#include "level/build/pl-builder.h"
#include "level/model/pl-language.h"
#include "level/model/pl-links.h"

/* The columns of a page under a player who starts there, and under one who comes by link. */
#define START_COLUMN 2
#define START_WIDTH 2
#define ARRIVAL_COLUMN 1
#define ARRIVAL_WIDTH 4

/* After a death the player is put on the ground, whatever the area's entrance. */
#define GROUND_ENTRANCE 2
#define GROUND_ROW 11

/* One who falls in can steer this far to either side. */
#define STEERING_COLUMNS 3

/* A new ending keeps clear of the entrance and of the last object. */
#define ENDING_FROM_ENTRANCE 10
#define ENDING_FROM_OBJECT 4

gboolean pl_check_can_enter(const PlCheck *check, guint page)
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

static gboolean starts_on_ground(const PlCheck *check, const PlRoute *route)
{
    return route->kind == PL_ROUTE_HALFWAY ||
           (route->kind == PL_ROUTE_START && check->area->header.entrance == GROUND_ENTRANCE);
}

/* Returns: whether there is ground under the player, or at most @margin columns from that */
static gboolean has_ground(const PlCheck *check, const PlRoute *route, int margin)
{
    const PlGrid *grid = check->scene->grid;
    int start = (int)route->page * PL_PAGE_COLUMNS;
    gboolean by_link = route->kind == PL_ROUTE_LINK;
    int first = start + (by_link ? ARRIVAL_COLUMN : START_COLUMN);
    int end = first + (by_link ? ARRIVAL_WIDTH : START_WIDTH) + margin;

    for (int column = MAX(first - margin, start); column < end && end <= (int)grid->n_columns;
         column++) {
        /* The top row is a ceiling, if anything. */
        for (int row = starts_on_ground(check, route) ? GROUND_ROW : 1; row < PL_ROWS; row++) {
            if (is_ground(check, &grid->columns[column].cells[row], start))
                return TRUE;
        }
    }
    return check->area->type == PL_AREA_WATER;
}

/** The routes that enter the area alike, and so share their problems. */
typedef struct {
    const PlRoute *route; /* the first */
    GString *levels;
    guint n_levels;
    guint n_last_levels; /* those of them that end a world */
} Entry;

static gboolean enter_alike(const PlRoute *a, const PlRoute *b)
{
    return a->kind == b->kind && a->page == b->page &&
           a->extent.is_reached == b->extent.is_reached &&
           a->extent.is_dead_end == b->extent.is_dead_end &&
           (a->extent.endings == 0) == (b->extent.endings == 0);
}

static gboolean repeats_entry(const GArray *routes, guint index)
{
    for (guint i = 0; i < index; i++) {
        if (enter_alike(pl_route_at(routes, i), pl_route_at(routes, index)))
            return TRUE;
    }
    return FALSE;
}

static Entry gather_entry(const PlCheck *check, guint first)
{
    Entry entry = { pl_route_at(check->routes, first), g_string_new(NULL) };
    const PlRoute *last = NULL;

    for (guint i = first; i < check->routes->len; i++) {
        const PlRoute *route = pl_route_at(check->routes, i);

        if (!enter_alike(route, entry.route) ||
            (last != NULL && last->world == route->world && last->level == route->level))
            continue;

        g_autofree char *name = pl_route_get_level_name(check->game, route);
        pl_phrase_add_item(entry.levels, name);
        entry.n_levels++;
        entry.n_last_levels +=
            route->stage + 1 == pl_game_get_worlds(check->game)->worlds[route->world].n_stages &&
            !pl_game_get_traits(check->game, route->world).is_endless;
        last = route;
    }
    return entry;
}

/* Returns: (nullable): the lock that ends @route, unless something else does so first */
static const PlObject *find_ending_lock(const PlArea *area, const PlRoute *route)
{
    return pl_area_get_last_screen(area, route->page) + PL_PAGE_COLUMNS == route->extent.walk_end
               ? pl_area_find_holding_lock(area, route->page)
               : NULL;
}

static gboolean has_goal(const PlArea *area, const PlRoute *route)
{
    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);

        if (pl_object_is_goal(object) && pl_route_walks_to(route, object->column))
            return TRUE;
    }
    return FALSE;
}

/* An ending goes after all that the player meets. Only an axe ends a world, and always does, so
 * none suits levels of both sorts. */
static void offer_ending(const PlArea *area, const PlRoute *route, const Entry *entry,
                         PlProblem *problem)
{
    int column = (int)route->page * PL_PAGE_COLUMNS + ENDING_FROM_ENTRANCE;

    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);
        PlRect bounds = pl_object_get_bounds(object, area->header.style);

        if (pl_route_walks_to(route, object->column))
            column = MAX(column, bounds.column + bounds.width + ENDING_FROM_OBJECT);
    }
    /* A castle on the first page ends nothing. */
    column = MAX(column, PL_PAGE_COLUMNS);
    if ((entry->n_last_levels == 0 || entry->n_last_levels == entry->n_levels) &&
        column + PL_ENDING_COLUMNS <= MIN(route->extent.walk_end, PL_MAX_COLUMNS)) {
        problem->fix = entry->n_last_levels > 0 ? PL_FIX_ADD_AXE : PL_FIX_ADD_FLAGPOLE;
        problem->value = column;
    }
}

/* Gives @problem the fix for a way that leads nowhere, and has @message name a lock that ends it.
 */
static void offer_way_on(const PlCheck *check, const Entry *entry, PlProblem *problem,
                         GString *message)
{
    const PlObject *lock = find_ending_lock(check->area, entry->route);
    g_autoptr(PlArea) area = pl_area_copy(check->area);
    PlRoute route = *entry->route;
    gboolean is_stray = lock != NULL && pl_area_remove_stray_locks(area, route.page) >= 0;

    if (is_stray) {
        problem->item = lock->id;
        route.extent.walk_end = pl_area_get_last_screen(area, route.page) + PL_PAGE_COLUMNS;
    }
    if (is_stray && has_goal(area, &route))
        problem->fix = PL_FIX_REMOVE_LOCKS;
    else
        offer_ending(area, &route, entry, problem);
    if (lock == NULL)
        return;

    g_autofree char *cause =
        g_strdup_printf(_("The Scroll Lock in column %d stops the screen."), lock->column);
    pl_phrase_add_sentence(message, cause);
    if (is_stray && (problem->fix == PL_FIX_ADD_FLAGPOLE || problem->fix == PL_FIX_ADD_AXE))
        pl_phrase_add_sentence(message, _("A new ending takes it away."));
}

static PlProblem make_problem(const PlCheck *check, const Entry *entry, PlProblemKind kind)
{
    return (PlProblem){ kind, check->area->id,
                        .column = (int)entry->route->page * PL_PAGE_COLUMNS };
}

/* A record alone would turn the freeze into a plain with no end. */
static void report_empty_page(const PlCheck *check, const Entry *entry)
{
    gboolean is_restart = entry->route->kind == PL_ROUTE_HALFWAY;
    PlProblem problem = make_problem(
        check, entry, is_restart ? PL_PROBLEM_EMPTY_HALFWAY_PAGE : PL_PROBLEM_EMPTY_ENTRY_PAGE);
    g_autoptr(GString) message = g_string_new(NULL);

    g_string_printf(message,
                    is_restart ? _("The game freezes when %s restarts after a death: its halfway "
                                   "page, %u, has no object.")
                               : _("The game freezes when a link in %s leads here: page %u has no "
                                   "object."),
                    entry->levels->str, entry->route->page);
    if (entry->route->extent.is_dead_end) {
        pl_phrase_add_sentence(message, _("No ending follows it."));
        offer_way_on(check, entry, &problem, message);
    } else {
        problem.fix = PL_FIX_ADD_RECORD;
    }
    pl_problems_add(check->problems, problem, "%s", message->str);
}

static void report_dead_end(const PlCheck *check, const Entry *entry)
{
    PlProblem problem = make_problem(check, entry, PL_PROBLEM_NO_FINISH);
    g_autoptr(GString) message = g_string_new(NULL);

    if (entry->route->kind == PL_ROUTE_START) {
        problem.column = -1;
        g_string_printf(message,
                        ngettext("%s cannot be finished: no flagpole or axe can be reached.",
                                 "%s cannot be finished: no flagpole or axe can be reached.",
                                 entry->n_levels),
                        entry->levels->str);
    } else {
        g_string_printf(message,
                        entry->route->kind == PL_ROUTE_HALFWAY
                            ? _("After a death in %s the player restarts on page %u, from where no "
                                "flagpole or axe can be reached.")
                            : _("A link in %s leads to page %u, from where no flagpole or axe can "
                                "be reached."),
                        entry->levels->str, entry->route->page);
    }
    offer_way_on(check, entry, &problem, message);
    pl_problems_add(check->problems, problem, "%s", message->str);
}

/* Lifts never spawn on the first screen, so only steering can save the player. */
static void report_pit(const PlCheck *check, const Entry *entry)
{
    PlProblem problem = make_problem(check, entry, PL_PROBLEM_START_OVER_PIT);

    problem.column += START_COLUMN;
    problem.is_harmless =
        !starts_on_ground(check, entry->route) && has_ground(check, entry->route, STEERING_COLUMNS);
    pl_problems_add(check->problems, problem,
                    entry->route->kind == PL_ROUTE_HALFWAY
                        ? _("After a death in %s the player restarts over a pit, on page %u.")
                        : _("In %s the player enters over a pit, on page %u."),
                    entry->levels->str, entry->route->page);
}

/* A restart only shortens the way, so a level that has no ending at all is reported once. */
static gboolean is_dead_from_start(const PlCheck *check, const PlRoute *restart)
{
    for (guint i = 0; restart->kind == PL_ROUTE_HALFWAY && i < check->routes->len; i++) {
        const PlRoute *start = pl_route_at(check->routes, i);

        if (start->kind == PL_ROUTE_START && start->world == restart->world &&
            start->stage == restart->stage)
            return start->extent.is_dead_end;
    }
    return FALSE;
}

static void check_entry(const PlCheck *check, guint index)
{
    Entry entry = gather_entry(check, index);
    const PlRoute *route = entry.route;
    guint first = check->problems->len;

    if (!pl_check_can_enter(check, route->page)) {
        report_empty_page(check, &entry);
    } else {
        if (route->extent.is_dead_end && !is_dead_from_start(check, route))
            report_dead_end(check, &entry);
        if (!has_ground(check, route, 0))
            report_pit(check, &entry);
    }
    for (guint i = first; !route->extent.is_reached && i < check->problems->len; i++)
        pl_problems_excuse(check->problems, i);
    g_string_free(entry.levels, TRUE);
}

void pl_check_entries(const PlCheck *check)
{
    for (guint i = 0; i < check->routes->len; i++) {
        if (!repeats_entry(check->routes, i))
            check_entry(check, i);
    }
}
