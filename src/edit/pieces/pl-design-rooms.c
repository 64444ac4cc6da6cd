/* The pieces that lead to a new room and back: a pipe, and a vine. */
#include "edit/pieces/pl-design.h"

#include <glib/gi18n.h>

#include "game/model/pl-routes.h"
#include "game/starts/pl-arrival.h"
#include "game/starts/pl-endings.h"
#include "game/starts/pl-new-room.h"

/* The player starts left of this. */
#define FIRST_COLUMN 6

#define PIPE_WIDTH 2
#define PIPE_HEIGHT 2
#define PLAYER_ROWS 2

/* A vine grows only so far, and has to leave the screen. A ledge lets the player hit its brick. */
#define VINE_ROW 3
#define LEDGE_ROW 7
#define LEDGE_LENGTH 5
#define VINE_COLUMN (LEDGE_LENGTH / 2)

static gboolean is_solid(const PlSite *site, int column, int row)
{
    guint8 metatile = site->scene->grid->columns[column].cells[row].metatile;

    return pl_metatile_info(
               pl_catalogue_identify_metatile(pl_game_get_catalogue(site->game), metatile))
        ->solid;
}

/* Returns: the first solid row from @row down, or PL_ROWS */
static int find_solid(const PlSite *site, int column, int row)
{
    while (row < PL_ROWS && !is_solid(site, column, row))
        row++;
    return row;
}

static gboolean link_room(PlSite *site, PlRoomKind room, PlObjectKind kind, int column,
                          GError **error)
{
    PlDoor door = { site->place->area, kind, column, site->worlds };
    gboolean is_clear = FALSE;
    PlId id = pl_game_add_room(site->game, room, &door, &is_clear, error);

    if (id == PL_NO_ID)
        return FALSE;
    if (!is_clear)
        return pl_design_refuse(error, PL_PIECE_ERROR_BAD_SPOT,
                                _("Another pipe or vine is so near that both would lead to one "
                                  "place. Keep a screen between them."));

    const PlArea *made = pl_game_get_area(site->game, id);
    const PlEnemy *back =
        pl_game_find_link(site->game, made, PL_MAX_COLUMNS, g_bit_nth_lsf(site->worlds, -1));
    site->note = g_strdup_printf(_("It leads to the new room $%02X, and back to column %d."),
                                 pl_game_get_pointer(site->game, id),
                                 pl_arrival_get_column(back->link.page, room == PL_ROOM_CLOUDS));
    return TRUE;
}

/* The bonus room */

/* Returns: the top of the ground that the pointer is over or in, or PL_ROWS */
static int find_pipe_ground(const PlSite *site)
{
    int row =
        find_solid(site, site->column, CLAMP(site->row, PIPE_HEIGHT + PLAYER_ROWS, PL_ROWS - 1));

    while (row < PL_ROWS && row > 0 && is_solid(site, site->column, row - 1))
        row--;
    return row;
}

static gboolean seat_pipe(const PlSite *site, PlRect *cells, GError **error)
{
    int ground = find_pipe_ground(site);
    gboolean is_level = ground >= PIPE_HEIGHT + PLAYER_ROWS && ground < PL_ROWS;

    cells->height = PIPE_HEIGHT + PLAYER_ROWS;
    cells->row = ground - cells->height;
    for (int i = 0; is_level && i < PIPE_WIDTH; i++)
        is_level = find_solid(site, site->column + i, cells->row) == ground;
    return is_level || pl_design_refuse(error, PL_PIECE_ERROR_BAD_SPOT,
                                        _("The pipe needs two columns of level ground, with four "
                                          "free rows above them."));
}

static gboolean build_bonus_room(PlSite *site, GError **error)
{
    pl_area_put(pl_site_edit_area(site), PL_OBJECT_ENTERABLE_PIPE, site->column,
                find_pipe_ground(site) - PIPE_HEIGHT, PIPE_HEIGHT);
    return link_room(site, PL_ROOM_UNDERGROUND, PL_OBJECT_ENTERABLE_PIPE, site->column, error);
}

static PlRect sketch_bonus_room(PlArea *area)
{
    int exit_column = 0;
    g_autoptr(PlArea) room = pl_blank_room_new(PL_ROOM_UNDERGROUND, FALSE, &exit_column);

    area->type = room->type;
    area->header = room->header;
    for (guint i = 0; i < room->objects->len; i++)
        pl_area_add_object(area, pl_area_object(room, i));
    return (PlRect){ 0, 0, PL_PAGE_COLUMNS, PL_ROWS };
}

const PlDesign pl_bonus_room_design = {
    .first = FIRST_COLUMN,
    .step = 1,
    .width = PIPE_WIDTH,
    .seat = seat_pipe,
    .build = build_bonus_room,
    .sketch = sketch_bonus_room,
};

/* The vine */

static gboolean suits_vine(const PlGame *game, const PlPlace *place, GError **error)
{
    return pl_game_get_area(game, place->area)->type != PL_AREA_WATER ||
           pl_design_refuse(error, PL_PIECE_ERROR_UNSUITED,
                            _("A player who swims cannot hit a brick, so no vine would grow. Use "
                              "the Bonus Room."));
}

static gboolean seat_vine(const PlSite *site, PlRect *cells, GError **error)
{
    const PlColumn *columns = &site->scene->grid->columns[site->column];
    gboolean is_open = TRUE;

    cells->height = LEDGE_ROW + PLAYER_ROWS;
    for (int i = 0; i < LEDGE_LENGTH; i++)
        is_open &= columns[i].scenery.floor <= PL_FLOOR_WITH_LOW_CEILING &&
                   columns[i].scenery.floor == columns[0].scenery.floor;
    if (is_open && find_solid(site, site->column - 1, LEDGE_ROW) <= PL_DESIGN_GROUND_ROW)
        return TRUE;
    return pl_design_refuse(error, PL_PIECE_ERROR_BAD_SPOT,
                            _("The vine needs five columns that are open above the usual floor, "
                              "and ground to jump from at their left."));
}

static void add_vine(PlArea *area, int column)
{
    pl_area_put(area, PL_OBJECT_SOLID_ROW, column, LEDGE_ROW, LEDGE_LENGTH);
    pl_area_put(area, PL_OBJECT_BRICK_VINE, column + VINE_COLUMN, VINE_ROW, 1);
}

static gboolean build_vine(PlSite *site, GError **error)
{
    guint8 floor = site->scene->grid->columns[site->column].scenery.floor;
    PlArea *area = pl_site_edit_area(site);

    if (floor > PL_FLOOR_PLAIN) {
        pl_area_change_floor(site->game, area, site->column, PL_FLOOR_PLAIN);
        pl_area_change_floor(site->game, area, site->column + LEDGE_LENGTH, floor);
    }
    add_vine(area, site->column);
    return link_room(site, PL_ROOM_CLOUDS, PL_OBJECT_BRICK_VINE, site->column + VINE_COLUMN, error);
}

static PlRect sketch_vine(PlArea *area)
{
    area->header.style = PL_STYLE_CLOUD;
    add_vine(area, 2);
    pl_area_put(area, PL_OBJECT_COIN_ROW, 2 + LEDGE_LENGTH + 2, LEDGE_ROW - 2, LEDGE_LENGTH);
    return (PlRect){ 0, 0, PL_PAGE_COLUMNS, PL_ROWS };
}

const PlDesign pl_vine_design = {
    .first = FIRST_COLUMN,
    .step = 1,
    .width = LEDGE_LENGTH,
    .grip = VINE_COLUMN,
    .suits = suits_vine,
    .seat = seat_vine,
    .build = build_vine,
    .sketch = sketch_vine,
};
