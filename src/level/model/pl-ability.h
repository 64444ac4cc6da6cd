/* pl-ability.h: what Expand can add to a game's engine. A hack's own code may rule out any one. */
#pragma once

#include <glib.h>

/* Expanded ROMs store these bits, so none ever changes. */
typedef enum {
    PL_ABILITY_WIDE_AREAS = 1 << 0, /* long streams, more slots, and any metatile in any cell */
    PL_ABILITY_PLANTS = 1 << 1,     /* a pipe says whether it has one */
    PL_ABILITY_OWN_LINKS = 1 << 2,  /* an exit has a destination of its own */
    PL_ABILITY_MAZES = 1 << 3,
    PL_ABILITY_TIME = 1 << 4, /* this and the next three are the members of a PlSetup */
    PL_ABILITY_COLOURS = 1 << 5,
    PL_ABILITY_TILE_SETS = 1 << 6,
    PL_ABILITY_TUNE = 1 << 7,
    PL_ABILITY_MORE_TUNES = 1 << 8,
    PL_ABILITY_METATILES = 1 << 9,
    PL_ABILITY_LONG_TEXT = 1 << 10,
    PL_ABILITY_LARGE_TITLE = 1 << 11,
} PlAbility;

/** Any number of PlAbility. */
typedef guint PlAbilities;

/** How many objects can be under way in one column of a wide area. */
#define PL_WIDE_SLOTS 16
