#include "game/starts/pl-new-room.h"

#include <glib/gi18n.h>

#include "game/model/pl-routes.h"
#include "game/starts/pl-arrival.h"
#include "game/starts/pl-vacancy.h"
#include "level/model/pl-links.h"

/* A player drops in only from a pipe that leads down, and not from one in a castle. */
static gboolean rises_from_pipe(const PlDoor *door, const PlArea *from)
{
    return door->kind == PL_OBJECT_ENTERABLE_PIPE ? from->type == PL_AREA_CASTLE
                                                  : door->kind != PL_OBJECT_BRICK_VINE;
}

static gboolean check_links_count(const PlGame *game, guint world, GError **error)
{
    guint link_world = pl_game_get_traits(game, world).link_world;

    if (link_world < PL_LINK_WORLDS || link_world == PL_LINK_ANY_WORLD)
        return TRUE;
    g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID,
                _("The game follows links only in its first %d worlds."), PL_LINK_WORLDS);
    return FALSE;
}

static PlLink make_link(const PlGame *game, PlId target, guint page)
{
    PlLink link = { .page = page };

    pl_game_aim_link(game, &link, pl_game_get_pointer(game, target));
    return link;
}

/* Leaves @game half changed if it fails. */
static PlId add_room(PlGame *game, PlRoomKind kind, const PlDoor *door, GError **error)
{
    const PlArea *from = pl_game_get_area(game, door->area);
    PlArrival arrival = { door->area, door->column, g_bit_nth_lsf(door->worlds, -1),
                          .falls = kind == PL_ROOM_CLOUDS };
    int exit_column = 0;
    g_autoptr(PlArea) room = pl_blank_room_new(kind, rises_from_pipe(door, from), &exit_column);
    guint page = 0;

    room->series = from->series;
    if (!check_links_count(game, arrival.world, error) ||
        !pl_game_make_arrival(game, &arrival, &page, error))
        return PL_NO_ID;

    PlId id = pl_game_find_vacancy(game, room, error);
    if (id != PL_NO_ID)
        pl_game_link(game, pl_game_edit_area(game, id), exit_column, door->worlds,
                     make_link(game, door->area, page));
    return id;
}

static gboolean link_door(PlGame *game, const PlDoor *door, PlId room)
{
    return pl_game_link(game, pl_game_edit_area(game, door->area), door->column, door->worlds,
                        make_link(game, room, 0));
}

PlId pl_game_add_room(PlGame *game, PlRoomKind kind, const PlDoor *door, PlLink *link,
                      GError **error)
{
    g_return_val_if_fail(pl_game_get_area(game, door->area) != NULL && door->worlds != 0, PL_NO_ID);

    g_autoptr(PlGame) trial = pl_game_copy(game);
    PlId id = add_room(trial, kind, door, error);
    if (id == PL_NO_ID)
        return PL_NO_ID;

    /* On a disk, the worlds that lead to a room decide which file has to hold it. */
    g_autoptr(PlGame) linked = pl_game_copy(trial);
    link_door(linked, door, id);
    if (!pl_game_check_vacancy(linked, id, error))
        return PL_NO_ID;
    pl_game_take_states(game, trial);
    *link = make_link(game, id, 0);
    return id;
}

PlId pl_game_add_linked_room(PlGame *game, PlRoomKind kind, const PlDoor *door, gboolean *is_clear,
                             GError **error)
{
    PlLink link;
    PlId id = pl_game_add_room(game, kind, door, &link, error);
    gboolean is_apart = id != PL_NO_ID && link_door(game, door, id);

    if (is_clear != NULL)
        *is_clear = is_apart;
    return id;
}
