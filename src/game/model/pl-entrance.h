/* pl-entrance.h: where and how the player of one level comes into an area.
 *
 * Levels share rooms by giving each its own pages: the link of one leads to page 0, and that of the
 * next to page 2.
 */
#pragma once

#include "game/model/pl-place.h"

/** The values of PL_SYMBOL_ENTRY_MODE. */
typedef enum {
    PL_ENTRY_START, /* as at the start of a level or a life */
    PL_ENTRY_DROP,  /* at the left edge, from the height that the header gives */
    PL_ENTRY_RISE,  /* up out of a pipe */
} PlEntryMode;

/** All zeros is the start of the area. */
typedef struct {
    guint page;
    PlEntryMode mode;
} PlEntrance;

/** Returns: for a room, where its level first leads into it; for other places, their start */
PlEntrance pl_place_find_entrance(const PlGame *game, const PlPlace *place);
