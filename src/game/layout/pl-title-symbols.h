/* pl-title-symbols.h: the symbols of the title screen. pl-symbol.h says how to read this. */
#pragma once

#include "game/layout/pl-symbol.h"

enum {
    /** The title's list of packets, where that is in the program. Size: its room, the final zero
     * included; 0 if it has only the bytes that it fills. A title needs this or the next three. */
    PL_SYMBOL_TITLE_LIST = PL_FIRST_TITLE_SYMBOL,
    /** Where the list is among the tiles: the operand with the high byte of its PPU address. */
    PL_SYMBOL_TITLE_CHR_HIGH,
    /** That with the low byte. */
    PL_SYMBOL_TITLE_CHR_LOW,
    /** That which says how many bytes past the first 256 are copied from there. */
    PL_SYMBOL_TITLE_COPY_END,

    /** The packet that draws the menu's cursor over the title. Without it, there is none. */
    PL_SYMBOL_TITLE_CURSOR,
    /** The operand with the high byte of the top score's PPU address. Without it, there is none. */
    PL_SYMBOL_TITLE_SCORE_HIGH,
    /** Two bytes: the low byte of that address, and the number of digits. */
    PL_SYMBOL_TITLE_SCORE_PLACE,

    /** The address from which a disk counts as it writes a star for each win into the list. This
     * and the next eight are operands. Without them, the game leaves its list alone. */
    PL_SYMBOL_TITLE_STAR_BASE_LOW,
    /** Its high byte. */
    PL_SYMBOL_TITLE_STAR_BASE_HIGH,
    /** The offset from there of the first row of stars. */
    PL_SYMBOL_TITLE_STAR_FIRST_ROW,
    /** That of the second. */
    PL_SYMBOL_TITLE_STAR_SECOND_ROW,
    /** How many the first row holds. */
    PL_SYMBOL_TITLE_STAR_ROW_SIZE,
    /** How many both do. */
    PL_SYMBOL_TITLE_STAR_COUNT,
    /** The tile of a star. */
    PL_SYMBOL_TITLE_STAR_TILE,
    /** The tile of one that is yet to be won. */
    PL_SYMBOL_TITLE_STAR_BLANK,
    /** The distance of the branch that is taken for such a one: 2 to write that tile, or 5 to leave
     * the list's own. */
    PL_SYMBOL_TITLE_STAR_BRANCH,
};
