/* pl-tile-finder.h: the tiles of a game that switches them, or copies them to the PPU.
 *
 * Only running the game tells which it takes. So it is started in an area of each type.
 */
#pragma once

#include "game/layout/pl-layout.h"

/** Corrects the tile sets of @layout and its views. Leaves them be if the game does not run. */
void pl_tile_finder_run(PlLayout *layout, PlRom *rom);
