/* pl-new-room.h: a new room, complete with the way back from it. */
#pragma once

#include "game/model/pl-areas.h"
#include "game/starts/pl-blanks.h"

/** The pipe or vine that is to lead to a room. */
typedef struct {
    PlId area;
    PlObjectKind kind; /* which decides how the player comes in */
    int column;
    guint worlds; /* a bit for each in which the way back is to work; at least one */
    PlId id;      /* of the pipe or vine; PL_NO_ID for the last of its kind in its column */
} PlDoor;

/** Returns: whether @object is an exit, or a plain pipe that would be one if it were enterable */
gboolean pl_area_can_be_door(const PlArea *area, const PlObject *object);

/** Makes the object @id, which can be a door, enterable. Returns: it, as a door in @worlds */
PlDoor pl_game_open_door(PlGame *game, PlId area, PlId id, guint worlds);

/** Returns: the kind of room that @door most often leads to */
static inline PlRoomKind pl_door_get_usual_room(const PlDoor *door)
{
    return door->kind == PL_OBJECT_BRICK_VINE ? PL_ROOM_CLOUDS : PL_ROOM_UNDERGROUND;
}

/**
 * pl_game_add_room:
 * @is_clear: (out) (optional): as pl_game_link() returns it
 *
 * Makes a room and links @door to it. Its way out leads back to the page that
 * pl_game_make_arrival() gets ready. Where the level has no ending but through that door, the
 * room leads on to where the door did. Other exits keep their links.
 *
 * Changes nothing if it fails. %PL_GAME_ERROR_TABLE_FULL and %PL_GAME_ERROR_OVER_BUDGET say that it
 * would work on an expanded ROM.
 *
 * Returns: the room, or PL_NO_ID with what to do
 */
PlId pl_game_add_room(PlGame *game, PlRoomKind kind, const PlDoor *door, gboolean *is_clear,
                      GError **error);
