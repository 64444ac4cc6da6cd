/* pl-colour-symbols.h: the symbols of the colours. pl-symbol.h says how to read this. */
#pragma once

#include "game/layout/pl-symbol.h"

enum {
    /** The operand that says how far into PLAYER_COLOURS the second player's palette is. */
    PL_SYMBOL_SECOND_PLAYER_COLOURS = PL_FIRST_COLOUR_SYMBOL,
    /** The same for the fiery player's. */
    PL_SYMBOL_FIERY_COLOURS,
    /** Both players' palettes, in a game that copies the chosen one over PLAYER_COLOURS. */
    PL_SYMBOL_PLAYER_COLOUR_SOURCES,
    /** The operand that says how many entries COLOUR_CYCLE has. Without it, 6. */
    PL_SYMBOL_CYCLE_STEPS,
    /** The operand with the number of the packet for the screen that shows the lives. */
    PL_SYMBOL_CARD_PACKET,
    /** The operand with that screen's entry of BACKDROP_COLOURS. */
    PL_SYMBOL_CARD_BACKDROP,

    /* The disks' endings */

    /** The operand that is 3 less than the number of the packet with the last room's colours. */
    PL_SYMBOL_ENDING_COLOUR_PACKET,
    /** The operand with the number of a packet for that room's sprites. */
    PL_SYMBOL_ENDING_SPRITE_PACKET,
    /** The packet that the room has once it fades. */
    PL_SYMBOL_FADE_PALETTES,
    /** The four skies through which it fades. */
    PL_SYMBOL_FADE_SKIES,

    /* All Night Nippon's guests, who wait in the castles */

    /** For each of seven worlds, an offset into GUEST_POINTERS. */
    PL_SYMBOL_GUEST_OFFSETS,
    /** Words that each lead to a guest's second and third colours. */
    PL_SYMBOL_GUEST_POINTERS,
    /** The first colour of all guests. */
    PL_SYMBOL_GUEST_COLOUR,
};
