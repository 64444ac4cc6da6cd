#include "game/starts/pl-new-room.h"

#include <glib/gi18n.h>

#include "game/model/pl-mazes.h"
#include "game/model/pl-reach.h"
#include "game/starts/pl-arrival.h"
#include "game/starts/pl-vacancy.h"
#include "level/model/pl-links.h"

static PlObject make_enterable(const PlObject *object)
{
    PlObject door = *object;

    if (door.kind == PL_OBJECT_PIPE)
        door.kind = PL_OBJECT_ENTERABLE_PIPE;
    return door;
}

gboolean pl_area_can_be_door(const PlArea *area, const PlObject *object)
{
    PlObject door = make_enterable(object);

    return area->abilities & PL_ABILITY_OWN_LINKS ? pl_area_can_lead_away(area, &door)
                                                  : pl_area_is_exit(area, &door);
}

PlDoor pl_game_open_door(PlGame *game, PlId area, PlId id, guint worlds)
{
    PlObject *object = pl_area_find_object(pl_game_edit_area(game, area), id);

    *object = make_enterable(object);
    return (PlDoor){ area, object->kind, object->column, worlds, id };
}

/* Returns: the door's pipe or vine, or else one like it */
static PlObject find_exit(const PlGame *game, const PlDoor *door)
{
    const PlArea *area = pl_game_get_area(game, door->area);

    for (guint i = area->objects->len; i-- > 0;) {
        const PlObject *object = pl_area_object(area, i);

        if (door->id != PL_NO_ID ? object->id == door->id
                                 : object->kind == door->kind && object->column == door->column)
            return *object;
    }
    return pl_object_make(door->kind, door->column, 0);
}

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

static gboolean check_vine(const PlDoor *door, const PlArea *from, GError **error)
{
    for (guint i = 0; door->kind == PL_OBJECT_BRICK_VINE && i < from->objects->len; i++) {
        const PlObject *brick = pl_area_object(from, i);

        if (brick->column == door->column && pl_object_is_dead_vine(brick)) {
            g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID,
                        _("This vine never leads away. Move its brick to a row from %d to %d."),
                        PL_HIGHEST_VINE_ROW, PL_LOWEST_VINE_ROW);
            return FALSE;
        }
    }
    return TRUE;
}

static PlLink make_link(const PlGame *game, PlId target, guint page)
{
    PlLink link = { .page = page };

    pl_game_aim_link(game, &link, pl_game_get_pointer(game, target));
    return link;
}

/* Returns: (nullable): the link that @door has in @world, if that leads to a real area */
static const PlLink *find_old_link(const PlGame *game, const PlDoor *door, guint world)
{
    PlObject exit_object = find_exit(game, door);
    const PlEnemy *old =
        pl_game_find_exit_link(game, pl_game_get_area(game, door->area), &exit_object, world);

    return old != NULL && old->link.target != PL_NO_ID ? &old->link : NULL;
}

/* Returns: %FALSE if the way out of @room finds no place to arrive in some world. In those of
 * @leading_on it leads to where @door does, and in the others back to the page after that. */
static gboolean link_way_out(PlGame *game, const PlDoor *door, PlId room, int exit_column,
                             guint leading_on, GError **error)
{
    for (int world = -1; (world = g_bit_nth_lsf(door->worlds, world)) >= 0;) {
        const PlLink *old = leading_on >> world & 1 ? find_old_link(game, door, world) : NULL;
        PlArrival arrival = { door->area, door->column, door->column / PL_PAGE_COLUMNS + 1, world };
        guint page = 0;

        if (old != NULL)
            arrival = (PlArrival){ old->target, old->page * PL_PAGE_COLUMNS, old->page, world };
        arrival.falls = pl_game_get_area(game, room)->header.style == PL_STYLE_CLOUD;
        if (!pl_game_make_arrival(game, &arrival, &page, error))
            return FALSE;

        PlLink link = make_link(game, arrival.area, page);
        pl_game_link(game, pl_game_edit_area(game, room), exit_column, 1U << world, link);
    }
    return TRUE;
}

static gboolean link_door(PlGame *game, const PlDoor *door, PlId room)
{
    PlLink link = make_link(game, room, 0);
    PlObject exit_object = find_exit(game, door);

    return pl_game_link_exit(game, pl_game_edit_area(game, door->area), &exit_object, door->worlds,
                             link);
}

/* Returns: a bit for each world in which the level has no ending but by way of @door */
static guint find_needing_worlds(const PlGame *game, const PlDoor *door, PlId room)
{
    g_autoptr(PlGame) trial = pl_game_copy(game);
    guint worlds = 0;

    link_door(trial, door, room);

    g_autoptr(GArray) reach = pl_game_find_reach(trial);
    PlEndings endings = 0; /* of the level that the routes are now of */
    for (guint i = 0; i < reach->len; i++) {
        const PlRoute *route = pl_route_at(reach, i);

        endings = route->kind == PL_ROUTE_START ? route->extent.endings : endings;
        if (route->area == room && (endings & (PL_ENDS_AT_FLAGPOLE | PL_ENDS_AT_AXE)) == 0)
            worlds |= 1U << route->world;
    }
    return worlds;
}

/* Leaves @game half changed if it fails. */
static PlId add_room(PlGame *game, PlRoomKind kind, const PlDoor *door, GError **error)
{
    const PlArea *from = pl_game_get_area(game, door->area);
    int exit_column = 0;
    g_autoptr(PlArea) room = pl_blank_room_new(kind, rises_from_pipe(door, from), &exit_column);

    room->series = from->series;
    if (!check_links_count(game, g_bit_nth_lsf(door->worlds, -1), error) ||
        !check_vine(door, from, error))
        return PL_NO_ID;

    PlId id = pl_game_find_vacancy(game, room, error);
    if (id == PL_NO_ID ||
        !link_way_out(game, door, id, exit_column, find_needing_worlds(game, door, id), error))
        return PL_NO_ID;
    return id;
}

PlId pl_game_add_room(PlGame *game, PlRoomKind kind, const PlDoor *door, gboolean *is_clear,
                      GError **error)
{
    g_return_val_if_fail(pl_game_get_area(game, door->area) != NULL && door->worlds != 0, PL_NO_ID);

    g_autoptr(PlGame) trial = pl_game_copy(game);
    PlId id = add_room(trial, kind, door, error);
    if (id == PL_NO_ID)
        return PL_NO_ID;

    /* On a disk, the worlds that lead to a room decide which file has to hold it. */
    gboolean is_apart = link_door(trial, door, id);
    pl_game_carry_mazes(trial, game);
    if (!pl_game_check_vacancy(trial, id, error))
        return PL_NO_ID;
    pl_game_take_states(game, trial);
    if (is_clear != NULL)
        *is_clear = is_apart;
    return id;
}
