/* pl-finder.h: finding the game in a ROM.
 *
 * The layout is read from the ROM's descriptor if it has one, and is otherwise found by following
 * the game's own instructions.
 */
#pragma once

#include "game/layout/pl-layout.h"

/** Returns: (transfer full) (nullable): the layout, or %NULL with what @rom is and is not */
PlLayout *pl_layout_find(PlRom *rom, GError **error);
