/* pl-refusal.h: why a ROM's levels cannot be opened. */
#pragma once

#include "game/layout/pl-layout.h"

/** Sets @error to a %PL_GAME_ERROR_NOT_THE_GAME. @layout has all that was found in @rom. */
void pl_refusal_explain(PlRom *rom, const PlLayout *layout, GError **error);
