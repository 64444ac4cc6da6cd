/* The maze: the four pages that a failure repeats, with a deck over the floor. */
#include "edit/pieces/pl-design.h"

#include <glib/gi18n.h>

#include "game/model/pl-mazes.h"
#include "game/starts/pl-endings.h"

/* A step leads up to the deck, and leaves room to walk under it. The deck lies under every check
 * that can count together with the last, and ends before the page that a failure replaces. */
#define STEP_COLUMN 4
#define STEP_ROW 8
#define STEP_LENGTH 3
#define DECK_COLUMN 8
#define DECK_ROW 6
#define DECK_PAGES 3

#define SKETCH_COLUMNS 18

static gboolean suits_maze(const PlGame *game, const PlPlace *place, GError **error)
{
    PlMazeKeys keys = pl_game_get_traits(game, place->world).mazes;
    g_autofree char *world = pl_game_get_world_name(game, place->world);

    if (keys == PL_MAZES_NONE && !pl_game_is_able(game, PL_ABILITY_MAZES))
        return pl_design_refuse(error, PL_PIECE_ERROR_UNSUITED,
                                _("This game has no mazes in world %s. Choose a level of another "
                                  "world."),
                                world);
    if (keys == PL_MAZES_BY_LEVEL && place->role == PL_PLACE_ROOM)
        return pl_design_refuse(error, PL_PIECE_ERROR_UNSUITED,
                                _("This disk has no mazes in rooms. Choose the area in which the "
                                  "level starts."));
    return TRUE;
}

static guint count_checks(const PlGame *game, guint world)
{
    guint size = pl_game_get_traits(game, world).maze_group_size;

    return pl_game_lets_checks_join(game, world) ? 1 : MIN(size, DECK_PAGES);
}

/* Most games list checks by world and page, whichever level they are for.
 * Returns: (nullable): another area with a check on a page that a maze from @page on needs */
static const PlArea *find_rival(const PlSite *site, guint page)
{
    for (guint i = 0; i < pl_game_get_n_areas(site->game); i++) {
        const PlArea *area = pl_game_get_area_at(site->game, i);

        for (guint j = 0; area->id != site->place->area && j < area->loops->len; j++) {
            const PlLoop *loop = pl_area_loop(area, j);

            if (loop->world < PL_MAX_WORLDS && site->worlds >> loop->world & 1 &&
                loop->page <= page + PL_LOOP_PAGES &&
                loop->page + count_checks(site->game, loop->world) > page + PL_LOOP_PAGES)
                return area;
        }
    }
    return NULL;
}

static gboolean seat_maze(const PlSite *site, PlRect *cells, GError **error)
{
    guint page = site->column / PL_PAGE_COLUMNS;
    gboolean is_apart =
        pl_game_keys_mazes_by_area(site->game) || pl_game_is_able(site->game, PL_ABILITY_MAZES);
    const PlArea *rival = is_apart ? NULL : find_rival(site, page);

    if (rival == NULL)
        return TRUE;
    while (find_rival(site, page) != NULL)
        page++;

    g_autofree char *name = pl_game_describe_area(site->game, rival->id);
    return pl_design_refuse(error, PL_PIECE_ERROR_BAD_SPOT,
                            _("%s has a maze check at this distance, and a world has only one for "
                              "each page. Choose a spot from column %u on."),
                            name, page * PL_PAGE_COLUMNS);
}

static void add_paths(PlArea *area, int column)
{
    pl_area_put(area, PL_OBJECT_SOLID_ROW, column + STEP_COLUMN, STEP_ROW, STEP_LENGTH);
    for (int page = 0; page < DECK_PAGES; page++)
        pl_area_put(area, PL_OBJECT_SOLID_ROW, column + DECK_COLUMN + page * PL_PAGE_COLUMNS,
                    DECK_ROW, PL_PAGE_COLUMNS);
}

static void add_checks(PlSite *site, guint world, int row)
{
    guint last = site->column / PL_PAGE_COLUMNS + PL_LOOP_PAGES;

    for (guint page = last + 1 - count_checks(site->game, world); page <= last; page++)
        pl_maze_set_check(site->game, site->place->area, PL_NO_ID, world, page,
                          row * PL_LOOP_ROW_HEIGHT);
}

static gboolean build_maze(PlSite *site, GError **error)
{
    gboolean is_upper = site->row <= DECK_ROW;
    guint worlds = pl_game_keys_mazes_by_area(site->game) ? 1U << site->place->world : site->worlds;

    if (!pl_site_lay_floor(site, PL_LOOP_COLUMNS, error))
        return FALSE;
    add_paths(pl_site_edit_area(site), site->column);
    for (int world = -1; (world = g_bit_nth_lsf(worlds, world)) >= 0;)
        add_checks(site, world, is_upper ? DECK_ROW : PL_DESIGN_GROUND_ROW);
    site->note = g_strdup(is_upper ? _("The upper path leads on.") : _("The lower path leads on."));
    return TRUE;
}

static PlRect sketch_maze(PlArea *area)
{
    area->type = PL_AREA_CASTLE;
    area->header.floor = PL_FLOOR_WITH_CEILING;
    add_paths(area, 0);
    return (PlRect){ 0, 0, SKETCH_COLUMNS, PL_ROWS };
}

/* After a failure on page 0, the screen would be left of the area's start. */
const PlDesign pl_maze_design = {
    .first = PL_PAGE_COLUMNS,
    .step = PL_PAGE_COLUMNS,
    .width = PL_LOOP_COLUMNS,
    .grip = PL_PAGE_COLUMNS / 2,
    .pages = PL_LOOP_PAGES,
    .suits = suits_maze,
    .seat = seat_maze,
    .build = build_maze,
    .sketch = sketch_maze,
};
