/* pl-program-sum.h: a checksum of all that no part of a game holds: code and the like. */
#pragma once

#include "game/model/pl-game.h"

typedef enum {
    PL_SUM_USUAL,
    PL_SUM_WITH_MUSIC, /* whose bytes count too */
    PL_N_SUM_KINDS,
} PlSumKind;

guint32 pl_game_sum_program(const PlGame *game, PlSumKind kind);

/** Returns: (transfer full): the ROM of @lifted, with keys that give it the sums of @before for as
 * long as no other tool changes its program */
PlRom *pl_game_inherit_sums(const PlGame *lifted, const PlGame *before);
