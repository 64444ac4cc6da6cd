/* pl-recording-symbols.h: the symbols of the title's demo. pl-symbol.h says how to read this. */
#pragma once

#include "game/layout/pl-symbol.h"

/* Without all four, the demo cannot be edited, watched or checked. The two tables adjoin, in either
 * order, which tells how many steps they hold. */
enum {
    /** For each step, the buttons that are held: A, B, Select, Start, Up, Down, Left and Right,
     * from bit 7. */
    PL_SYMBOL_RECORDING_BUTTONS = PL_FIRST_RECORDING_SYMBOL,
    /** For each step, the frames that it lasts; 0 ends the demo. It has one entry more, a 0. */
    PL_SYMBOL_RECORDING_LENGTHS,
    /** The step that is being played, from 1; 0 while the title screen waits. */
    PL_SYMBOL_RECORDING_STEP,
    /** The frames of that step that are still to come. At 0 the next frame begins the next step. */
    PL_SYMBOL_RECORDING_COUNTDOWN,
};
