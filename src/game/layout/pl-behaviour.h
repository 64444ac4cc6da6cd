/* pl-behaviour.h: what the new metatiles of an expanded ROM do.
 *
 * The games tell what a metatile does by its number. Their lifted engines ask a table of flags,
 * which for the old numbers gives the old answers.
 */
#pragma once

#include "game/layout/pl-layout.h"

/* The bits of PL_SYMBOL_METATILE_FLAGS, as in lift/engine/blocks.inc. */
enum {
    PL_FLAGS_STAND_IN = 0x07, /* a PlStandIn */
    PL_FLAG_NEW = 0x08,
    PL_FLAG_BLOCKS = 0x10, /* enemies, items and fireballs */
    PL_FLAG_FIRM = 0x20,   /* a hit from below does nothing to it */
    PL_FLAG_CLIMB = 0x40,  /* it is no floor and no wall */
    PL_FLAG_SPECIAL = 0x80 /* none of the game's own is like it */
};

/** What the collision grids get in the place of a metatile. */
typedef enum {
    PL_STAND_IN_NONE,
    PL_STAND_IN_AIR,
    PL_STAND_IN_COIN,
    PL_STAND_IN_COIN_BLOCK,
    PL_STAND_IN_POWER_UP_BLOCK,
    PL_N_STAND_INS,
} PlStandIn;

typedef enum {
    PL_BEHAVIOUR_SCENERY,
    PL_BEHAVIOUR_SOLID,
    PL_BEHAVIOUR_BRICK,
    PL_BEHAVIOUR_LADDER,
    PL_BEHAVIOUR_PLATFORM,
    PL_BEHAVIOUR_HAZARD,
    PL_BEHAVIOUR_COIN,
    PL_BEHAVIOUR_COIN_BLOCK,
    PL_BEHAVIOUR_POWER_UP_BLOCK,
    PL_N_BEHAVIOURS,
    PL_NO_BEHAVIOUR = PL_N_BEHAVIOURS, /* the metatile is not a new one */
} PlBehaviour;

typedef struct {
    PlName name;
    const char *description; /* marked with N_() */
    PlMetatileKind kind;
    guint8 flags;
} PlBehaviourInfo;

const PlBehaviourInfo *pl_behaviour_info(PlBehaviour behaviour);

PlBehaviour pl_layout_get_behaviour(const PlLayout *layout, guint8 metatile);

/** Returns: what the game's collision grids have for a cell with @metatile */
guint8 pl_layout_get_grid_metatile(const PlLayout *layout, guint8 metatile);

/** A game's catalogue, with its ROM's new metatiles. */
typedef struct PlOwnCatalogue PlOwnCatalogue;

/** Returns: the catalogue of @layout, which lasts until *@own, maybe %NULL, is given to g_free() */
const PlCatalogue *pl_layout_make_catalogue(const PlLayout *layout, PlOwnCatalogue **own);
