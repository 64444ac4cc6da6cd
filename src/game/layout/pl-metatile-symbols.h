/* pl-metatile-symbols.h: the symbols of what metatiles do. pl-symbol.h says how to read this. */
#pragma once

#include "game/layout/pl-symbol.h"

enum {
    /** The tiles of a cell that is drawn again, row by row, for each PlRedrawnCell. Without it,
     * such a cell is taken to be drawn from its metatile. */
    PL_SYMBOL_REDRAWN_CELLS = PL_FIRST_METATILE_SYMBOL,
    /** The operand with the metatile that is drawn again as a shiny brick. */
    PL_SYMBOL_REDRAWN_SHINY_BRICK,
    /** The same for a dull brick. */
    PL_SYMBOL_REDRAWN_DULL_BRICK,
    /** For each group of metatiles, the lowest that cannot be hit from below. Without it and the
     * next, the catalogue says what a metatile does. */
    PL_SYMBOL_SOLID_MINIMUM,
    /** For each group, the lowest that can be climbed. */
    PL_SYMBOL_CLIMB_MINIMUM,
};
