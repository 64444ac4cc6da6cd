/* The warp zone. The game writes its sign and numbers where an odd page is shown. */
#include "edit/pieces/pl-design.h"

#include <glib/gi18n.h>

#include "game/model/pl-routes.h"
#include "game/model/pl-warps.h"
#include "game/starts/pl-endings.h"
#include "level/model/pl-language.h"

#define PIPE_ROW 9
#define PIPE_HEIGHT 2

/* The game builds this column after all that the sign covers, and before the player gets to the
 * first pipe. */
#define COMMAND_COLUMN PL_PAGE_COLUMNS

/* Under the numbers that the game writes. A zone of one pipe has the middle one. */
static const int pipe_columns[PL_MAX_WARP_PIPES] = { 2, 6, 10 };

static gboolean leads_to_a_world(const PlGame *game, guint from, guint8 destination)
{
    const PlWorlds *worlds = pl_game_get_worlds(game);
    g_autofree char *name = pl_game_name_warp(game, destination);
    guint world = 0;

    return pl_game_parse_world(game, name, &world) && world < worlds->n_worlds &&
           world <= worlds->last_world && pl_game_can_warp(game, from, destination);
}

static gboolean is_zone_used(const PlSite *site, const PlWarpZone *zone)
{
    for (guint i = 0; i < site->routes->len; i++) {
        const PlRoute *route = pl_route_at(site->routes, i);
        const PlArea *area = pl_game_get_area(site->game, route->area);
        PlPlace place = { .world = route->world, .level = route->level, .pointer = route->pointer };

        for (guint j = 0; area != NULL && j < area->objects->len; j++) {
            if (pl_area_object(area, j)->kind == PL_OBJECT_WARP_ZONE &&
                pl_game_find_warp_zone(site->game, &place).first == zone->first)
                return TRUE;
        }
    }
    return FALSE;
}

/* Returns: a bit for each pipe of @zone that leads to a world */
static guint find_open_pipes(const PlSite *site, const PlWarpZone *zone)
{
    const guint8 *warps = pl_game_get_worlds(site->game)->warps;
    guint pipes = 0;

    for (guint i = 0; i < zone->n_pipes; i++)
        pipes |= (guint)leads_to_a_world(site->game, site->place->world, warps[zone->first + i])
                 << i;
    return pipes;
}

/* Gives the middle pipe the next world or, after the last, the nearest that it can lead to. */
static void choose_destination(PlSite *site, const PlWarpZone *zone)
{
    guint from = site->place->world;

    for (guint world = MIN(from + 2, pl_game_get_n_worlds(site->game)); world-- > 0;) {
        g_autofree char *name = pl_game_get_world_name(site->game, world);
        guint8 destination = 0;

        if (pl_game_parse_warp(site->game, name, &destination) &&
            leads_to_a_world(site->game, from, destination)) {
            pl_game_edit_worlds(site->game)->warps[zone->first + zone->n_pipes / 2] = destination;
            return;
        }
    }
}

/* The command locks the screen, and a lock in the same column opens it again. */
static void add_command(PlArea *area, int column)
{
    pl_area_put(area, PL_OBJECT_WARP_ZONE, column + COMMAND_COLUMN, 0, 1);
    pl_area_put(area, PL_OBJECT_SCROLL_LOCK, column + COMMAND_COLUMN, 0, 1);
}

static void add_pipe(PlArea *area, int column, guint index)
{
    pl_area_put(area, PL_OBJECT_ENTERABLE_PIPE, column + pipe_columns[index], PIPE_ROW,
                PIPE_HEIGHT);
}

static gboolean build_warp_zone(PlSite *site, GError **error)
{
    PlWarpZone zone = pl_game_find_warp_zone(site->game, site->place);

    if (zone.n_pipes > 0 && find_open_pipes(site, &zone) == 0 && !is_zone_used(site, &zone))
        choose_destination(site, &zone);

    guint pipes = find_open_pipes(site, &zone);
    if (pipes == 0)
        return pl_design_refuse(error, PL_PIECE_ERROR_UNSUITED,
                                _("The game gives this level the destinations of another warp "
                                  "zone, and none of them works from here. Change those, or choose "
                                  "another level."));
    if (!pl_site_lay_floor(site, PL_PAGE_COLUMNS, error))
        return FALSE;

    PlArea *area = pl_site_edit_area(site);
    const guint8 *warps = pl_game_get_worlds(site->game)->warps + zone.first;
    g_autoptr(GString) worlds = g_string_new(NULL);
    guint count = 0;
    for (int i = -1; (i = g_bit_nth_lsf(pipes, i)) >= 0;) {
        g_autofree char *name = pl_game_name_warp(site->game, warps[i]);

        add_pipe(area, site->column, zone.n_pipes > 1 ? i : PL_MAX_WARP_PIPES / 2);
        if (memchr(warps, warps[i], i) == NULL) {
            pl_phrase_add_item(worlds, name);
            count++;
        }
    }
    add_command(area, site->column);
    site->note = g_strdup_printf(ngettext("It leads to world %s.", "It leads to worlds %s.", count),
                                 worlds->str);
    return TRUE;
}

static PlRect sketch_warp_zone(PlArea *area)
{
    for (guint i = 0; i < PL_MAX_WARP_PIPES; i++)
        add_pipe(area, 0, i);
    add_command(area, 0);
    return (PlRect){ 0, 0, pipe_columns[PL_MAX_WARP_PIPES - 1] + 2 * pipe_columns[0], PL_ROWS };
}

/* Pages go in by twos, so that a bridge further on stays on an even one. */
const PlDesign pl_warp_zone_design = {
    .first = PL_PAGE_COLUMNS,
    .step = 2 * PL_PAGE_COLUMNS,
    .width = PL_PAGE_COLUMNS,
    .grip = PL_PAGE_COLUMNS / 2,
    .pages = 2,
    .build = build_warp_zone,
    .sketch = sketch_warp_zone,
};
