/* pl-rom-export.h: a ROM in the form that other emulators read best. */
#pragma once

#include "rom/pl-rom.h"

/**
 * pl_rom_export:
 * @is_pal: whether the game's code is for PAL, whatever its header says
 *
 * Emulators refuse a cartridge with no header, and believe one that is junk or names the wrong
 * region.
 *
 * Returns: (transfer full): the same content as an .fds file, or under a header that is true
 */
GBytes *pl_rom_export(const PlRom *rom, gboolean is_pal);
