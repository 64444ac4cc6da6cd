/* pl-arrival.h: making a place where a player comes back into an area from a room.
 *
 * A link names only a page. The player rises in its columns 3 and 4, or falls into column 2, and
 * the game freezes unless the page has a record.
 */
#pragma once

#include "game/model/pl-areas.h"

typedef struct {
    PlId area;
    int column;     /* where he left; he is to go on towards the goal that follows this */
    guint page;     /* the best one */
    guint world;    /* any that plays the area */
    gboolean falls; /* from the clouds; else he rises from a pipe */
} PlArrival;

/** Returns: the column in which a player who comes to @page rises or falls */
int pl_arrival_get_column(guint page, gboolean falls);

/**
 * pl_game_make_arrival:
 * @page: (out): the first from the best on that suits and is short of the goal; else the nearest
 *   before it. Its pipe never touches the one that he left by.
 *
 * Adds the pipe, the gap in the ceiling or the record that the page lacks. No other cell changes,
 * and no object is lost.
 */
gboolean pl_game_make_arrival(PlGame *game, const PlArrival *arrival, guint *page, GError **error);
