/* pl-blanks.h: the areas that new levels and rooms start as. They belong to no game yet. */
#pragma once

#include "level/model/pl-area.h"

/* The pipe from which a player rises, in the page that a link names. */
#define PL_ARRIVAL_COLUMN 3
#define PL_ARRIVAL_ROW 9
#define PL_ARRIVAL_HEIGHT 2

typedef enum {
    PL_ROOM_UNDERGROUND,
    PL_ROOM_CLOUDS, /* the only one that is left by a fall, and not by a pipe */
    PL_ROOM_WATER,
    PL_ROOM_OVERWORLD,
    PL_ROOM_CASTLE,
    PL_N_ROOM_KINDS,
} PlRoomKind;

const PlName *pl_room_kind_name(PlRoomKind kind);

/** Returns: whether @id names a kind, which is then stored in @kind */
gboolean pl_room_kind_from_id(const char *id, PlRoomKind *kind);

/** Returns: (transfer full): nothing but the floor and scenery that suit @type */
PlArea *pl_blank_area_new(PlAreaType type);

/**
 * pl_blank_room_new:
 * @has_pipe: whether the player comes in by rising from one
 * @exit_column: (out): where he leaves, which needs a link
 *
 * Returns: (transfer full): a room with some coins and a way out, to be entered on page 0
 */
PlArea *pl_blank_room_new(PlRoomKind kind, gboolean has_pipe, int *exit_column);

/** Returns: (transfer full): a bare floor that leads to a flagpole or, if it @ends_world, an axe */
PlArea *pl_blank_level_new(PlAreaType type, gboolean ends_world);

/** Returns: the pipe that a player rises from on @page */
PlObject pl_blank_arrival_pipe(guint page);
