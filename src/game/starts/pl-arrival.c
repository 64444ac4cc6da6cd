#include "game/starts/pl-arrival.h"

#include <glib/gi18n.h>

#include "game/build/pl-scene.h"
#include "game/starts/pl-blanks.h"
#include "game/starts/pl-endings.h"
#include "level/build/pl-builder.h"
#include "level/model/pl-links.h"

/* On some ports, a link to the last page cannot be saved. */
#define LAST_PAGE (PL_LINK_PAGES - 2)

#define WIDTH 2 /* of a pipe, and of the columns that a falling player covers */
#define FALL_COLUMN 2
#define PLAYER_ROWS 2
#define CEILING_ROWS 4 /* at most, over a plain floor */

/* One who falls must land at least this low, or he would be on the roof. */
#define HIGHEST_LANDING 3

/* He arrives at least this far into the page before anything that ends his way. */
#define CLEAR_COLUMNS 7

/* Objects that start on one page reach no further than the next. */
#define CHECKED_COLUMNS (3 * PL_PAGE_COLUMNS)

static PlScene *build(const PlGame *game, const PlArea *area, guint world, guint page)
{
    PlContext context = pl_area_get_context(area, world);

    return pl_scene_new(game, area, &context, PL_BUILDER_AUTOMATIC,
                        page * PL_PAGE_COLUMNS + CHECKED_COLUMNS);
}

/* What reaches in from the left is missing for a player who enters late. */
static PlGrid *enter(const PlGame *game, const PlScene *scene, guint page)
{
    return pl_build_grid_from(pl_game_get_tables(game), scene->objects->bytes, &scene->context,
                              page, (page + 1) * PL_PAGE_COLUMNS);
}

static PlMetatileKind identify(const PlGame *game, const PlGrid *grid, int column, int row)
{
    return pl_catalogue_identify_metatile(pl_game_get_catalogue(game),
                                          grid->columns[column].cells[row].metatile);
}

static gboolean is_solid(const PlGame *game, const PlGrid *grid, int column, int row)
{
    return pl_metatile_info(identify(game, grid, column, row))->solid;
}

/* Returns: the first solid row from @row down, or PL_ROWS */
static int find_ground(const PlGame *game, const PlGrid *grid, int column, int row)
{
    while (row < PL_ROWS && !is_solid(game, grid, column, row))
        row++;
    return row;
}

static gboolean can_land(const PlGame *game, const PlGrid *grid, int start)
{
    for (int column = start + FALL_COLUMN; column < start + FALL_COLUMN + WIDTH; column++) {
        int row = find_ground(game, grid, column, 0);

        if (row < HIGHEST_LANDING || row == PL_ROWS)
            return FALSE;
    }
    return TRUE;
}

static gboolean can_rise(const PlGame *game, const PlGrid *grid, int start)
{
    int first = start + PL_ARRIVAL_COLUMN;

    for (int column = first; column < first + WIDTH; column++) {
        PlMetatileKind top = identify(game, grid, column, PL_ARRIVAL_ROW);

        if (find_ground(game, grid, column, PL_ARRIVAL_ROW - PLAYER_ROWS) != PL_ARRIVAL_ROW ||
            (top != PL_METATILE_PIPE && top != PL_METATILE_ENTERABLE_PIPE))
            return FALSE;
    }
    return TRUE;
}

static gboolean can_arrive(const PlGame *game, const PlScene *scene, gboolean falls, guint page)
{
    g_autoptr(PlGrid) grid = enter(game, scene, page);
    int start = (int)page * PL_PAGE_COLUMNS;

    return !grid->hangs_on_entry && (falls ? can_land : can_rise)(game, grid, start);
}

/* A new pipe stands on the ground, covers only scenery, and leaves a way past it. */
static gboolean has_place_for(const PlGame *game, const PlGrid *grid, const PlRect *pipe)
{
    int ground = pipe->row + pipe->height;

    for (int column = pipe->column - 1; column <= pipe->column + pipe->width; column++) {
        gboolean is_under = pl_rect_contains(pipe, column, pipe->row);
        int found = find_ground(game, grid, column, pipe->row - PLAYER_ROWS);

        if (is_under ? found != ground : found < pipe->row)
            return FALSE;
        for (int row = pipe->row; is_under && row < ground; row++) {
            if (grid->columns[column].cells[row].writer >= 0)
                return FALSE;
        }
    }
    return TRUE;
}

static gboolean is_same_outside(const PlScene *before, const PlScene *after, const PlRect *rect)
{
    for (guint i = 0; i < before->area->objects->len; i++) {
        PlId id = pl_area_object(before->area, i)->id;

        if (pl_scene_is_missing(after, id) && !pl_scene_is_missing(before, id))
            return FALSE;
    }
    for (guint column = 0; column < before->grid->n_columns; column++) {
        for (int row = 0; row < PL_ROWS; row++) {
            if (!pl_rect_contains(rect, (int)column, row) &&
                before->grid->columns[column].cells[row].metatile !=
                    after->grid->columns[column].cells[row].metatile)
                return FALSE;
        }
    }
    return TRUE;
}

/* Each of these two gets @page of @area ready, and gives the cells that it may have changed. */

static gboolean add_pipe(const PlGame *game, const PlGrid *grid, PlArea *area, guint page,
                         PlRect *changed)
{
    PlObject pipe = pl_blank_arrival_pipe(page);

    *changed = pl_object_get_bounds(&pipe, area->header.style);
    pl_area_add_object(area, &pipe);
    return has_place_for(game, grid, changed);
}

static void add_landing(const PlGame *game, const PlGrid *grid, PlArea *area, guint page,
                        PlRect *changed)
{
    int column = (int)page * PL_PAGE_COLUMNS + FALL_COLUMN;
    guint8 floor = grid->columns[column].scenery.floor;

    if (floor <= PL_FLOOR_PLAIN || floor > PL_FLOOR_WITH_LOW_CEILING) {
        PlObject filler = pl_object_stream_make_filler(area, pl_game_get_catalogue(game), column);

        pl_area_add_object(area, &filler);
        return;
    }
    *changed = (PlRect){ column, 0, WIDTH, CEILING_ROWS };
    pl_area_change_floor(game, area, column, PL_FLOOR_PLAIN);
    pl_area_change_floor(game, area, column + WIDTH, grid->columns[column + WIDTH].scenery.floor);
}

/* Returns: whether the player can arrive on @page now, with what that takes added */
static gboolean try_page(PlGame *game, const PlArrival *arrival, guint page)
{
    const PlArea *area = pl_game_get_area(game, arrival->area);
    g_autoptr(PlScene) before = build(game, area, arrival->world, page);

    if (can_arrive(game, before, arrival->falls, page))
        return TRUE;

    g_autoptr(PlGame) trial = pl_game_copy(game);
    PlArea *edited = pl_game_edit_area(trial, arrival->area);
    PlRect changed = { 0 };

    if (arrival->falls)
        add_landing(game, before->grid, edited, page, &changed);
    else if (!add_pipe(game, before->grid, edited, page, &changed))
        return FALSE;

    g_autoptr(PlScene) after = build(game, edited, arrival->world, page);
    if (!can_arrive(game, after, arrival->falls, page) || !is_same_outside(before, after, &changed))
        return FALSE;
    pl_game_take_states(game, trial);
    return TRUE;
}

static gboolean ends_the_way(const PlObject *object)
{
    switch (object->kind) {
    case PL_OBJECT_FLAGPOLE:
    case PL_OBJECT_CASTLE_BRIDGE:
    case PL_OBJECT_AXE:
    case PL_OBJECT_EXIT_PIPE:
    case PL_OBJECT_WATER_PIPE:
        return TRUE;
    default:
        return FALSE;
    }
}

/* Returns: the column of what next ends a player's way from @column on, or PL_ENDLESS */
static int find_end(const PlArea *area, int column)
{
    int end = pl_area_get_reach(area, column / PL_PAGE_COLUMNS);

    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);

        if (ends_the_way(object) && object->column >= column)
            end = MIN(end, object->column);
    }
    return end;
}

/* One who enters too near to a lock finds the screen held from the start, or never. */
static gboolean leads_on(const PlArea *area, guint page, int end)
{
    int start = (int)page * PL_PAGE_COLUMNS;

    return start + CLEAR_COLUMNS <= end && find_end(area, start) >= end;
}

int pl_arrival_get_column(guint page, gboolean falls)
{
    return (int)page * PL_PAGE_COLUMNS + (falls ? FALL_COLUMN : PL_ARRIVAL_COLUMN);
}

static gboolean touches_door(const PlArrival *arrival, guint page)
{
    return !arrival->falls && ABS(pl_arrival_get_column(page, FALSE) - arrival->column) <= WIDTH;
}

gboolean pl_game_make_arrival(PlGame *game, const PlArrival *arrival, guint *page, GError **error)
{
    g_return_val_if_fail(pl_game_get_area(game, arrival->area) != NULL, FALSE);

    g_autoptr(PlArea) area = pl_area_ref(pl_game_get_area(game, arrival->area));
    int end = find_end(area, arrival->column);
    guint next = MIN(arrival->page, LAST_PAGE + 1);

    for (guint step = 0; step <= LAST_PAGE; step++) {
        *page = next + step <= LAST_PAGE ? next + step : LAST_PAGE - step;
        if (leads_on(area, *page, end) && !touches_door(arrival, *page) &&
            try_page(game, arrival, *page))
            return TRUE;
    }
    g_set_error_literal(
        error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID,
        arrival->falls
            ? _("The player would have nowhere to land on his way back. Give columns 2 and 3 of "
                "some page ground with open sky above it.")
            : _("There is no place for the pipe that brings the player back. Clear columns 3 and "
                "4 of some page, from row 7 down to the usual floor."));
    return FALSE;
}
