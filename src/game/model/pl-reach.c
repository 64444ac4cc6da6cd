#include "game/model/pl-reach.h"

#include <glib/gi18n.h>

#include "game/layout/pl-routine.h"
#include "game/model/pl-warps.h"
#include "level/model/pl-language.h"
#include "level/model/pl-links.h"
#include "nes/pl-nes-inspect.h"

/* The screen follows a player who is this far from its left edge. */
#define PLAYER_SCREEN_COLUMN 7

/* The brick that stops the player behind a castle's door, from its left edge. */
#define CASTLE_STOP_COLUMN 3

/* To clear a flagpole a player needs a spring, a lift, or ground this high, and this near to it. */
#define VAULT_ROW 2
#define VAULT_COLUMNS (2 * PL_PAGE_COLUMNS)

#define MAX_CYCLES 10000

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

/* After the axe the screen goes on to the page that follows its right edge. */
int pl_route_find_rescue(const PlGame *game, const PlRoute *route, const PlObject *axe)
{
    int left = MIN(axe->column - PLAYER_SCREEN_COLUMN,
                   find_last_screen(game, pl_game_get_area(game, route->area), route));

    return ((MAX(left, route->first) + PL_PAGE_COLUMNS - 1) / PL_PAGE_COLUMNS + 1) *
           PL_PAGE_COLUMNS;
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
            screen = MAX(screen, pl_route_find_rescue(game, route, object));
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

        if (pl_route_walks_to(route, object->column) && pl_route_exits_at(route, area, object) &&
            !pl_object_is_dead_vine(object))
            add_step(stage, from, pl_area_find_exit_link(area, object, route->link_world));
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

/* Appends to @reach the routes that a player of the stage that @start begins can take. */
static void add_stage(const PlGame *game, PlRoute start, GArray *reach)
{
    g_autoptr(GArray) routes = g_array_new(FALSE, FALSE, sizeof(PlRoute));
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(Step));

    pl_game_follow_stage(game, start, routes);

    Stage stage = { game, &g_array_index(routes, PlRoute, 0), routes->len, steps };
    for (guint i = 0; i < stage.n_routes; i++) {
        measure(game, &stage.routes[i]);
        add_steps(&stage, i);
    }
    gather_endings(&stage);

    g_autofree gboolean *taken = find_taken(&stage);
    gboolean is_intro = pl_game_is_intro(game, &(PlStage){ start.area });
    for (guint i = 0; i < stage.n_routes; i++) {
        stage.routes[i].extent.is_dead_end = taken[i] && !is_intro && is_dead_end(&stage, i);
        if (taken[i])
            g_array_append_val(reach, stage.routes[i]);
    }
}

/* From level to level */

/** What may follow a stage. */
typedef enum {
    NEXT_STAGE = 1 << 0,
    NEXT_WORLD = 1 << 1,
    NEXT_ONCE_MENDED = 1 << 2, /* whichever of those the level table suggests */
} Sequels;

/* A hack may have rewritten what follows the axe. So the ROM's own code is asked wherever it may
 * end the game, unless the last world has been edited since. */
static Sequels follow_axe(const PlGame *game, const PlRoute *start)
{
    const PlLayout *layout = pl_game_get_layout(game);
    guint last = pl_game_get_worlds(game)->last_world;
    Sequels usual = start->world == last ? 0 : NEXT_WORLD;
    gboolean is_known =
        pl_layout_has(layout, PL_SYMBOL_LAST_WORLD) &&
        (start->world != last || pl_layout_read(layout, PL_SYMBOL_LAST_WORLD, 0) != last);

    if (is_known || pl_layout_count_fixed_worlds(layout) > 0 ||
        !pl_layout_has(layout, PL_SYMBOL_END_WORLD))
        return usual;

    g_autoptr(PlNes) nes =
        pl_routine_new_console(pl_game_get_rom(game), layout, PL_SYMBOL_END_WORLD);
    guint16 world = pl_layout_address(layout, PL_SYMBOL_WORLD);
    guint16 stage = pl_layout_address(layout, PL_SYMBOL_AREA_NUMBER);
    PlNesCall call = { pl_layout_address(layout, PL_SYMBOL_END_WORLD), .max_cycles = MAX_CYCLES };

    pl_nes_poke(nes, world, start->world);
    pl_nes_poke(nes, stage, start->stage);
    pl_nes_poke(nes, pl_layout_address(layout, PL_SYMBOL_LEVEL), start->level);
    if (pl_nes_call(nes, &call, NULL) != PL_NES_CALL_RETURNED)
        return usual;
    if (pl_nes_peek(nes, world) != start->world)
        return NEXT_WORLD;
    return pl_nes_peek(nes, stage) > start->stage ? NEXT_STAGE : 0;
}

/* The stage's routes are the last of @reach, from @first on. */
static Sequels find_sequels(const PlGame *game, const GArray *reach, guint first)
{
    const PlRoute *start = pl_route_at(reach, first);
    Sequels sequels = pl_game_is_intro(game, &(PlStage){ start->area }) ? NEXT_STAGE : 0;
    PlEndings endings = 0;

    for (guint i = first; i < reach->len; i++) {
        const PlReach *extent = &pl_route_at(reach, i)->extent;

        endings |= extent->endings;
        sequels |= extent->is_dead_end || extent->has_unlinked_exit ? NEXT_ONCE_MENDED : 0;
    }
    if (endings & PL_ENDS_AT_AXE)
        sequels = follow_axe(game, start);
    return sequels | (endings & PL_ENDS_AT_FLAGPOLE ? NEXT_STAGE : 0);
}

static gboolean is_by_own_link(const PlGame *game, const PlRoute *route)
{
    return route->kind == PL_ROUTE_LINK &&
           pl_area_find_enemy(pl_game_get_area(game, route->from_area), route->link)->link.is_own;
}

/* Returns: the pages that the last link read may name by the end of the stage from @first on */
static guint32 find_last_pages(const PlGame *game, const GArray *reach, guint first, guint32 before)
{
    guint32 pages = 0;

    for (guint i = first; i < reach->len; i++) {
        const PlRoute *route = pl_route_at(reach, i);
        const PlArea *area = pl_game_get_area(game, route->area);
        int column = route->extent.spawn_end - PL_READ_AHEAD_COLUMNS;
        const PlEnemy *link =
            area != NULL ? pl_game_find_link(game, area, column, route->world) : NULL;

        if (link != NULL)
            pages |= 1U << link->link.page;
        else if (route->kind == PL_ROUTE_START)
            pages |= before;
        else if (is_by_own_link(game, route))
            pages |= 1U << route->page;
    }
    return pages;
}

/* Past its own stages a world has those of the next, as long as the same files are loaded. */
static PlRoute find_start(const PlGame *game, guint world, guint level, guint stage)
{
    const PlLayout *layout = pl_game_get_layout(game);
    const PlWorlds *worlds = pl_game_get_worlds(game);
    PlRoute start = { PL_ROUTE_START, world, level, stage };

    for (guint owner = world; owner < worlds->n_worlds && pl_layout_for_world(layout, owner) ==
                                                              pl_layout_for_world(layout, world);
         stage -= worlds->worlds[owner++].n_stages) {
        if (stage < worlds->worlds[owner].n_stages) {
            start.area = worlds->worlds[owner].stages[stage].area;
            start.pointer = pl_game_get_stage_target(game, owner, stage);
            break;
        }
    }
    return start;
}

/* Appends the routes of @world, as if a player got to its start. @pages is what the last link read
 * may name, before and after. Returns: whether the next world follows */
static gboolean add_world(const PlGame *game, guint world, guint32 *pages, GArray *reach)
{
    const PlWorlds *worlds = pl_game_get_worlds(game);
    guint n_stages = worlds->worlds[world].n_stages;
    guint limit = pl_game_get_traits(game, world).is_endless ? n_stages : PL_MAX_STAGES;
    gboolean is_reached = TRUE, leads_on = FALSE;

    for (guint stage = 0, level = 0; stage < (is_reached ? limit : n_stages); stage++) {
        PlRoute start = find_start(game, world, level, stage);
        guint first = reach->len;

        add_stage(game, start, reach);
        for (guint i = first; i < reach->len; i++) {
            g_array_index(reach, PlRoute, i).extent.is_reached = is_reached;
            g_array_index(reach, PlRoute, i).extent.old_pages = *pages;
        }
        level += !pl_game_is_intro(game, &(PlStage){ start.area });
        if (!is_reached)
            continue;

        Sequels sequels = find_sequels(game, reach, first);
        if (sequels & NEXT_ONCE_MENDED && stage + 1 < n_stages)
            sequels |= NEXT_STAGE;
        else if (sequels & NEXT_ONCE_MENDED && world != worlds->last_world)
            sequels |= NEXT_WORLD;
        *pages = find_last_pages(game, reach, first, *pages);
        leads_on |= (sequels & NEXT_WORLD) != 0;
        is_reached = (sequels & NEXT_STAGE) != 0;
    }
    return leads_on;
}

/* From world to world. A set of worlds has a bit for each. */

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

/* A disk offers the first world of each series, and an endless one after all of the first. */
static guint find_first_worlds(const PlGame *game)
{
    guint worlds = 0;

    for (guint world = 0; world < pl_game_get_n_worlds(game); world++) {
        PlTraits traits = pl_game_get_traits(game, world);
        gboolean is_earned = traits.is_endless && !pl_game_ends_before(game, world);

        worlds |= (guint)(traits.number == 0 || is_earned) << world;
    }
    return worlds;
}

/* Returns: the worlds that a player gets to, if each of @leading_on is followed by the next */
static guint find_open_worlds(const PlGame *game, const GArray *reach, guint leading_on)
{
    guint all = (1U << pl_game_get_n_worlds(game)) - 1;
    guint open = find_first_worlds(game);

    for (guint before = 0; open != before;) {
        before = open;
        open |= (open & leading_on) << 1 & all;
        /* Asking a disk where its warps lead takes long, and seldom matters. */
        for (guint i = 0; open == before && open != all && i < reach->len; i++) {
            const PlRoute *route = pl_route_at(reach, i);

            if (route->extent.is_reached && open >> route->world & 1)
                open |= find_warp_worlds(game, route);
        }
    }
    return open;
}

GArray *pl_game_find_reach(const PlGame *game)
{
    GArray *reach = g_array_sized_new(FALSE, FALSE, sizeof(PlRoute), PL_N_POINTERS);
    guint leading_on = 0;
    guint32 pages = 0;

    for (guint world = 0; world < pl_game_get_n_worlds(game); world++)
        leading_on |= (guint)add_world(game, world, &pages, reach) << world;

    guint open = find_open_worlds(game, reach, leading_on);
    for (guint i = 0; i < reach->len; i++) {
        PlRoute *route = &g_array_index(reach, PlRoute, i);

        route->extent.is_reached &= open >> route->world & 1;
    }
    return reach;
}

/* What an edit takes from other levels */

static gboolean has_ending(const GArray *reach, const PlRoute *like)
{
    for (guint i = 0; i < reach->len; i++) {
        const PlRoute *route = pl_route_at(reach, i);

        if (route->world == like->world && route->stage == like->stage &&
            route->area == like->area && route->page == like->page && route->extent.endings != 0)
            return TRUE;
    }
    return FALSE;
}

char *pl_game_describe_lost_endings(const PlGame *before, const PlGame *after, PlId id)
{
    g_autoptr(GArray) old = pl_game_find_reach(before);
    g_autoptr(GArray) reach = pl_game_find_reach(after);
    g_autoptr(GString) levels = g_string_new(NULL);
    gboolean is_open = FALSE; /* the stage is another area's, and has not been named yet */
    guint count = 0;

    for (guint i = 0; i < reach->len; i++) {
        const PlRoute *route = pl_route_at(reach, i);

        if (route->kind == PL_ROUTE_START)
            is_open = route->area != id && route->extent.is_reached;
        if (!is_open || route->area != id || route->extent.endings != 0 || !has_ending(old, route))
            continue;

        g_autofree char *name = pl_route_get_level_name(after, route);
        pl_phrase_add_item(levels, name);
        count++;
        is_open = FALSE;
    }
    if (count == 0)
        return NULL;
    return g_strdup_printf(ngettext("%s leads into this area, and loses its way to an ending.",
                                    "%s lead into this area, and lose their way to an ending.",
                                    count),
                           levels->str);
}
