/* pl-lifted-rom.h: from version 1 of the expanded layout to version 2. See docs/expansion.md. */
#pragma once

#include "game/layout/pl-layout.h"

/** Returns: what the next would give @rom; 0 unless that is of version 1, and its code allows any
 */
PlAbilities pl_rom_foresee_abilities(PlRom *rom, const PlLayout *layout);

/** Returns: (transfer full) (nullable): @rom with the engine, or %NULL if it can have none */
PlRom *pl_rom_lift(PlRom *rom, const PlLayout *layout);
