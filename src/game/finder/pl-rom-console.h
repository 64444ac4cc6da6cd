/* pl-rom-console.h: a ROM put into the console. */
#pragma once

#include "game/layout/pl-layout.h"
#include "nes/pl-nes.h"

/**
 * pl_rom_console_new:
 * @rom: any cartridge or disk, also one whose levels cannot be found
 *
 * The game's own code decides the region where the header does not. Of a cartridge that it shares
 * with other games, only its own banks go in, so there is no menu.
 *
 * Returns: (transfer full) (nullable): a console just switched on, or %NULL with a %PL_NES_ERROR
 */
PlNes *pl_rom_console_new(PlRom *rom, GError **error);

/** The same for a caller who has the layout of @rom already; %NULL if it has none. */
PlNes *pl_rom_console_new_for_layout(PlRom *rom, const PlLayout *layout, GError **error);

/** The same in a region of the caller's choice, such as that of a movie. */
PlNes *pl_rom_console_new_in_region(PlRom *rom, PlNesRegion region, GError **error);
