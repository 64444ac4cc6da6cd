/* pl-setup.h: what an area of an expanded ROM has of its own, in the place of its type's. */
#pragma once

#include "level/model/pl-ability.h"
#include "level/model/pl-context.h"

#define PL_SETUP_MAX_TIME 999
#define PL_SETUP_COLOURS 32
#define PL_SETUP_MAX_COLOUR 0x3F
#define PL_N_TILE_SETS 16

/* An area's tune is none, one of the game's eight in their order, or one that Expand adds. */
#define PL_SETUP_FIRST_GAME_TUNE 1
#define PL_SETUP_FIRST_EXTRA_TUNE 9
#define PL_N_EXTRA_TUNES 8
#define PL_N_SETUP_TUNES (PL_SETUP_FIRST_EXTRA_TUNE + PL_N_EXTRA_TUNES)

/** Each member is 0 where the area has what its type and header give it. There is no padding. */
typedef struct {
    guint16 time;
    guint8 tune;
    guint8 tile_set; /* from 0; people count from 1 */
    guint16 has_colours;
    guint8 colours[PL_SETUP_COLOURS]; /* as the PPU has them; all 0 without the former */
} PlSetup;

/** Returns: the names of all PL_N_SETUP_TUNES, in order. They have no labels: tunes have their own
 */
const PlName *pl_setup_tune_names(void);

/** Returns: what a game must be able to do for @setup */
PlAbilities pl_setup_get_needs(const PlSetup *setup);
