#include "game/model/pl-reach.h"

#include "game/model/pl-warps.h"
#include "level/model/pl-links.h"

/* The screen follows a player who is this far from its left edge. */
#define PLAYER_SCREEN_COLUMN 7

/* The brick that stops the player behind a castle's door, from its left edge. */
#define CASTLE_STOP_COLUMN 3

/* To clear a flagpole a player needs a spring, a lift, or ground this high, and this near to it. */
#define VAULT_ROW 2
#define VAULT_COLUMNS (2 * PL_PAGE_COLUMNS)

/* How far one route leads */

static PlEndings get_ending(const PlRoute *route, const PlArea *area, const PlObject *object)
{
    if (object->kind == PL_OBJECT_FLAGPOLE)
        return PL_ENDS_AT_FLAGPOLE;
    if (object->kind == PL_OBJECT_AXE)
        return PL_ENDS_AT_AXE;
    return pl_route_warps_at(route, area, object) ? PL_ENDS_BY_WARP : 0;
}

static gboolean can_vault(const PlArea *area, int column)
{
    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);

        if (object->column >= column || object->column < column - VAULT_COLUMNS ||
            pl_object_info(object->kind)->flags & PL_OBJECT_IS_COMMAND)
            continue;
        if (object->kind == PL_OBJECT_SPRING ||
            pl_object_get_bounds(object, area->header.style).row <= VAULT_ROW)
            return TRUE;
    }
    for (guint i = 0; i < area->enemies->len; i++) {
        const PlEnemy *enemy = pl_area_enemy(area, i);

        if (enemy->column < column && enemy->column >= column - VAULT_COLUMNS &&
            pl_enemy_info(enemy->kind)->group == PL_ENEMY_GROUP_LIFTS)
            return TRUE;
    }
    return FALSE;
}

/* A player is meant to get past a goal only where there is another way out behind it. */
static gboolean can_pass(const PlRoute *route, const PlArea *area, const PlObject *goal)
{
    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);

        if (object->column > goal->column && pl_route_walks_to(route, object->column) &&
            (pl_area_can_lead_away(area, object) || get_ending(route, area, object) != 0))
            return goal->kind == PL_OBJECT_AXE || can_vault(area, goal->column);
    }
    return FALSE;
}

/* Returns: the screen's left edge at the end of the walk from @flagpole, which no lock holds up */
static int find_screen_at_castle(const PlArea *area, const PlObject *flagpole)
{
    int stop = PL_ENDLESS;

    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *castle = pl_area_object(area, i);

        if (castle->kind == PL_OBJECT_CASTLE &&
            castle->column + CASTLE_STOP_COLUMN > flagpole->column)
            stop = MIN(stop, castle->column + CASTLE_STOP_COLUMN);
    }
    return (stop < PL_ENDLESS ? stop : flagpole->column) - PLAYER_SCREEN_COLUMN;
}

/* After the axe the screen goes on to the page that follows its right edge. */
static int find_screen_at_rescue(const PlObject *axe, int last_screen)
{
    int right = MIN(axe->column - PLAYER_SCREEN_COLUMN, last_screen) + PL_PAGE_COLUMNS - 1;

    return (right / PL_PAGE_COLUMNS + 1) * PL_PAGE_COLUMNS;
}

/* Returns: how far the screen's left edge gets before a lock, or a maze that nobody passes */
static int find_last_screen(const PlGame *game, const PlArea *area, const PlRoute *route)
{
    int screen = pl_area_get_last_screen(area, route->page);

    for (guint i = 0; i < area->loops->len; i++) {
        const PlLoop *loop = pl_area_loop(area, i);
        int verdict = (loop->restart_page + PL_LOOP_PAGES) * PL_PAGE_COLUMNS;

        if (!pl_loop_can_be_passed(loop) && pl_route_meets_check(game, route, loop))
            screen = MIN(screen, verdict + PL_COLUMNS_AT_ONCE - PL_FIRST_COLUMNS);
    }
    return screen;
}

/* Sets the ends of the extent, and those endings that lie in the route's own area. */
static void measure(const PlGame *game, PlRoute *route)
{
    const PlArea *area = pl_game_get_area(game, route->area);
    PlReach *extent = &route->extent;

    if (area == NULL)
        return;

    int locked = find_last_screen(game, area, route);
    int walk_end = extent->walk_end = locked + PL_PAGE_COLUMNS;
    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *goal = pl_area_object(area, i);

        if ((goal->kind == PL_OBJECT_FLAGPOLE || goal->kind == PL_OBJECT_AXE) &&
            pl_route_walks_to(route, goal->column) && !can_pass(route, area, goal))
            walk_end = MIN(walk_end, goal->column + 1);
    }
    extent->walk_end = walk_end;

    int screen = walk_end < locked + PL_PAGE_COLUMNS ? (int)route->page * PL_PAGE_COLUMNS : locked;
    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);
        PlEndings ending =
            pl_route_walks_to(route, object->column) ? get_ending(route, area, object) : 0;

        extent->endings |= ending;
        if (ending == PL_ENDS_AT_FLAGPOLE)
            screen = MAX(screen, find_screen_at_castle(area, object));
        else if (ending == PL_ENDS_AT_AXE)
            screen = MAX(screen, find_screen_at_rescue(object, locked));
    }
    extent->build_end = screen + PL_FIRST_COLUMNS;
    extent->spawn_end = screen + PL_PAGE_COLUMNS + PL_SPAWN_AHEAD_COLUMNS + 1;
}

/* The routes of one stage */

/** A way from one route of a stage to another, by index. */
typedef struct {
    guint from, to;
} Step;

typedef struct {
    const PlGame *game;
    PlRoute *routes;
    guint n_routes;
    GArray *steps;
} Stage;

static void add_step(Stage *stage, guint from, const PlEnemy *link)
{
    stage->routes[from].extent.has_unlinked_exit |= link == NULL;
    for (guint to = 0; link != NULL && to < stage->n_routes; to++) {
        if (stage->routes[to].from_area == stage->routes[from].area &&
            stage->routes[to].link == link->id)
            g_array_append_vals(stage->steps, &(Step){ from, to }, 1);
    }
}

static void add_steps(Stage *stage, guint from)
{
    const PlRoute *route = &stage->routes[from];
    const PlArea *area = pl_game_get_area(stage->game, route->area);

    for (guint i = 0; area != NULL && i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);

        if (pl_route_walks_to(route, object->column) && pl_route_exits_at(route, area, object))
            add_step(stage, from,
                     pl_game_find_link(stage->game, area, object->column, route->world));
    }
    if (area != NULL && area->header.style == PL_STYLE_CLOUD)
        add_step(stage, from, pl_route_find_fall(stage->game, route, area));
}

/* Adds to @marks the routes that those in it lead to. */
static void spread(const Stage *stage, gboolean *marks)
{
    for (gboolean has_grown = TRUE; has_grown;) {
        has_grown = FALSE;
        for (guint i = 0; i < stage->steps->len; i++) {
            Step step = g_array_index(stage->steps, Step, i);

            if (marks[step.from] && !marks[step.to])
                has_grown = marks[step.to] = TRUE;
        }
    }
}

/* Returns: (transfer full): for each route, whether a player who takes that at @from can take it */
static gboolean *find_onward(const Stage *stage, guint from)
{
    gboolean *marks = g_new0(gboolean, stage->n_routes);

    marks[from] = TRUE;
    spread(stage, marks);
    return marks;
}

/* Returns: whether a player can die with the screen's left edge on @page, or past it */
static gboolean passes_page(const Stage *stage, const gboolean *taken, guint page)
{
    for (guint i = 0; i < stage->n_routes; i++) {
        const PlRoute *route = &stage->routes[i];
        const PlArea *area = pl_game_get_area(stage->game, route->area);

        if (taken[i] && area != NULL &&
            MIN(find_last_screen(stage->game, area, route),
                route->extent.walk_end - PLAYER_SCREEN_COLUMN) >= (int)page * PL_PAGE_COLUMNS)
            return TRUE;
    }
    return FALSE;
}

static gboolean *find_taken(const Stage *stage)
{
    gboolean *taken = find_onward(stage, 0);

    for (guint i = 0; i < stage->n_routes; i++) {
        if (stage->routes[i].kind == PL_ROUTE_HALFWAY)
            taken[i] = passes_page(stage, taken, stage->routes[i].page);
    }
    spread(stage, taken);
    return taken;
}

static void gather_endings(Stage *stage)
{
    for (gboolean has_grown = TRUE; has_grown;) {
        has_grown = FALSE;
        for (guint i = 0; i < stage->steps->len; i++) {
            Step step = g_array_index(stage->steps, Step, i);
            PlEndings *endings = &stage->routes[step.from].extent.endings;
            PlEndings more = stage->routes[step.to].extent.endings & ~*endings;

            *endings |= more;
            has_grown |= more != 0;
        }
    }
}

/* Of routes that lead only to each other, the first stands for all. */
static gboolean is_dead_end(const Stage *stage, guint index)
{
    if (stage->routes[index].extent.endings != 0)
        return FALSE;

    g_autofree gboolean *onward = find_onward(stage, index);
    for (guint i = 0; i < stage->n_routes; i++) {
        g_autofree gboolean *back = onward[i] ? find_onward(stage, i) : NULL;

        if (back != NULL && (i < index || !back[index]))
            return FALSE;
    }
    return TRUE;
}

/* Appends to @reach those of @routes, which are one stage's, that a player of it can take. */
static void add_stage(const PlGame *game, PlRoute *routes, guint n_routes, GArray *reach)
{
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(Step));
    Stage stage = { game, routes, n_routes, steps };

    for (guint i = 0; i < n_routes; i++) {
        measure(game, &routes[i]);
        add_steps(&stage, i);
    }
    gather_endings(&stage);

    g_autofree gboolean *taken = find_taken(&stage);
    gboolean is_intro = pl_game_is_intro(game, &(PlStage){ routes[0].area });
    for (guint i = 0; i < n_routes; i++) {
        routes[i].extent.is_dead_end = taken[i] && !is_intro && is_dead_end(&stage, i);
        if (taken[i])
            g_array_append_val(reach, routes[i]);
    }
}

GArray *pl_game_find_stage_reach(const PlGame *game, PlRoute start)
{
    g_autoptr(GArray) routes = g_array_new(FALSE, FALSE, sizeof(PlRoute));
    GArray *reach = g_array_new(FALSE, FALSE, sizeof(PlRoute));

    start.extent = (PlReach){ 0 };
    pl_game_follow_stage(game, start, routes);
    add_stage(game, (PlRoute *)routes->data, routes->len, reach);
    for (guint i = 0; i < reach->len; i++)
        g_array_index(reach, PlRoute, i).extent.is_reached = TRUE;
    return reach;
}

/* From level to level. A set of worlds has a bit for each. */

static guint find_warp_worlds(const PlGame *game, const PlRoute *route)
{
    const PlArea *area = pl_game_get_area(game, route->area);
    PlPlace place = { .world = route->world, .level = route->level, .pointer = route->pointer };
    guint worlds = 0;

    for (guint i = 0; area != NULL && i < area->objects->len; i++) {
        const PlObject *pipe = pl_area_object(area, i);

        if (!pl_route_walks_to(route, pipe->column) || !pl_route_warps_at(route, area, pipe))
            continue;

        PlWarpZone zone = pl_game_find_warp_zone(game, &place);
        guint entry = zone.first + pl_warp_zone_find_pipe(&zone, pipe->column);
        g_autofree char *name = pl_game_name_warp(game, pl_game_get_worlds(game)->warps[entry]);
        guint world = 0;

        if (zone.n_pipes > 0 && pl_game_parse_world(game, name, &world) &&
            world < pl_game_get_n_worlds(game))
            worlds |= 1U << world;
    }
    return worlds;
}

/* A disk offers the first world of each series, and an endless one after its last. */
static guint find_first_worlds(const PlGame *game)
{
    guint worlds = 0;

    for (guint world = 0; world < pl_game_get_n_worlds(game); world++) {
        PlTraits traits = pl_game_get_traits(game, world);

        worlds |= (guint)(traits.number == 0 || traits.is_endless) << world;
    }
    return worlds;
}

/* Marks the stages of @world that are played. Returns: whether the next world follows them */
static gboolean play_world(const PlGame *game, guint world, GArray *reach)
{
    gboolean goes_on = TRUE, is_reached = FALSE, ends_world = FALSE, has_axe = FALSE;

    for (guint i = 0; i < reach->len; i++) {
        PlRoute *route = &g_array_index(reach, PlRoute, i);
        PlReach *extent = &route->extent;

        if (route->world != world)
            continue;
        if (route->kind == PL_ROUTE_START) {
            is_reached = goes_on;
            has_axe = (extent->endings & PL_ENDS_AT_AXE) != 0;
            goes_on = FALSE;
        }
        extent->is_reached = is_reached;

        gboolean is_broken = !has_axe && (extent->endings == 0 || extent->has_unlinked_exit);
        goes_on |= is_reached && (is_broken || extent->endings & PL_ENDS_AT_FLAGPOLE);
        ends_world |= is_reached && extent->endings & PL_ENDS_AT_AXE;
    }
    return (ends_world || goes_on) && world != pl_game_get_worlds(game)->last_world;
}

static void play_worlds(const PlGame *game, GArray *reach)
{
    guint all = (1U << pl_game_get_n_worlds(game)) - 1;
    guint played = 0;

    for (guint open = find_first_worlds(game); open != played;) {
        for (guint world = 0; world < pl_game_get_n_worlds(game); world++) {
            if ((open & ~played) >> world & 1 && play_world(game, world, reach))
                open |= 1U << (world + 1) & all;
            played |= open & 1U << world;
        }
        /* Asking a disk where its warps lead takes long, and seldom matters. */
        for (guint i = 0; open != all && i < reach->len; i++) {
            if (pl_route_at(reach, i)->extent.is_reached)
                open |= find_warp_worlds(game, pl_route_at(reach, i));
        }
    }
}

GArray *pl_game_find_reach(const PlGame *game)
{
    g_autoptr(GArray) routes = pl_game_list_routes(game);
    GArray *reach = g_array_sized_new(FALSE, FALSE, sizeof(PlRoute), routes->len);

    for (guint first = 0, end = 1; first < routes->len; first = end++) {
        while (end < routes->len && pl_route_at(routes, end)->kind != PL_ROUTE_START)
            end++;
        add_stage(game, &g_array_index(routes, PlRoute, first), end - first, reach);
    }
    play_worlds(game, reach);
    return reach;
}
