/* pl-portraits.h: the pictures of enemies, for a game that draws them with code of its own.
 *
 * Each is let loose in the running game, and the sprites that come of it are noted.
 */
#pragma once

#include "game/layout/pl-layout.h"
#include "nes/pl-nes.h"

/** @nes: just started in an area of the game of @layout; it is left in no useful state */
void pl_portraits_take(PlLayout *layout, PlNes *nes);
