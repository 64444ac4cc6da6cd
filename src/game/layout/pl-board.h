/* pl-board.h: what the console is told of a ROM. Most callers want pl-rom-console.h. */
#pragma once

#include "game/layout/pl-layout.h"
#include "nes/pl-nes.h"

#define PL_MAPPER_NROM 0

/**
 * pl_board_new_console:
 * @layout: (nullable): that of @rom, if it has one
 *
 * Returns: (transfer full) (nullable): a console just switched on, or %NULL with a %PL_NES_ERROR
 */
PlNes *pl_board_new_console(PlRom *rom, const PlLayout *layout, PlNesRegion region, GError **error);
