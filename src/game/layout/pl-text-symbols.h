/* pl-text-symbols.h: the symbols of the text. pl-symbol.h says how to read this.
 *
 * Text is lists of packets. Those of the castles and the ending are found through PACKETS_LOW.
 */
#pragma once

#include "game/layout/pl-symbol.h"

enum {
    /** Where the lists of the status bar and the cards are counted from. Each ends with $FF. */
    PL_SYMBOL_TEXT_BASE = PL_FIRST_TEXT_SYMBOL,
    /** The offsets of the status bar, level intro, time up and game over. */
    PL_SYMBOL_TEXT_OFFSETS,
    /** In their place, the first game has a pair for those and the warp zone: for two players, and
     * for one. */
    PL_SYMBOL_TEXT_OFFSET_PAIRS,
    /** Where those lists and the warp zone's are copied, to have numbers written into them. */
    PL_SYMBOL_TEXT_BUFFER,
    /** An operand of two bytes: where in the buffer the crown goes, from ten lives on. The crown's
     * tile is two bytes before it. Without it, the lives are one tile. */
    PL_SYMBOL_TEXT_CROWN_OPERAND,
    /** The same for the number of lives. */
    PL_SYMBOL_TEXT_LIVES_OPERAND,
    /** The same for the world. */
    PL_SYMBOL_TEXT_WORLD_OPERAND,
    /** The same for the level. */
    PL_SYMBOL_TEXT_LEVEL_OPERAND,
    /** The same for the number of a warp zone's first pipe. The others follow in every 4th byte. */
    PL_SYMBOL_TEXT_PIPES_OPERAND,
    /** An operand of two bytes: the warp zone's list, if it has no offset. No byte of it is 0. */
    PL_SYMBOL_TEXT_WARP_OPERAND,
    /** An operand: the size of that list without its end, if the game needs it. */
    PL_SYMBOL_TEXT_WARP_SIZE_OPERAND,
    /** An operand: the width of a name, less one. Without it, names cannot be edited, nor the lists
     * that show one. */
    PL_SYMBOL_TEXT_NAME_WIDTH_OPERAND,
    /** In the first game, an operand of two bytes: the second player's name. */
    PL_SYMBOL_TEXT_SECOND_NAME_OPERAND,
    /** Where in the buffer that is written. */
    PL_SYMBOL_TEXT_SECOND_NAME_TARGET,
    /** In a sequel, five bytes for each player, which end with his name. */
    PL_SYMBOL_TEXT_NAMES,
    /** An operand of two bytes: where the name is in the list of the status bar. */
    PL_SYMBOL_TEXT_STATUS_NAME_OPERAND,
    /** The same in the castles' thanks. */
    PL_SYMBOL_TEXT_THANKS_NAME_OPERAND,
    /** The ending's own TEXT_NAME_WIDTH_OPERAND. */
    PL_SYMBOL_TEXT_ENDING_WIDTH_OPERAND,
    /** Its own TEXT_NAMES. */
    PL_SYMBOL_TEXT_ENDING_NAMES,
    /** An operand of two bytes: where the name is in its thanks. */
    PL_SYMBOL_TEXT_ENDING_NAME_OPERAND,
    /** The same in its third message. */
    PL_SYMBOL_TEXT_CHEER_NAME_OPERAND,
    /** Two packets of one repeated byte, which wipe its last two messages. */
    PL_SYMBOL_TEXT_ENDING_WIPES,
    /** For each number of the status bar, the low byte of its address and its digits. The clock is
     * last. Size: bytes. */
    PL_SYMBOL_TEXT_NUMBERS,
    /** An operand: the low byte of the address of the status bar's world and level. */
    PL_SYMBOL_TEXT_STAGE_OPERAND,
    /** The four bytes of the sprite that times the split. Without it, it is as in the first game.
     */
    PL_SYMBOL_TEXT_SPLIT_SPRITE,
    /** The code that shows the castles' messages. Only its presence counts. */
    PL_SYMBOL_TEXT_CASTLE_CODE,
    /** A table of words, for a game that does not keep those messages among its packets: the
     * thanks, the message after them, and the three of the ending. */
    PL_SYMBOL_TEXT_MESSAGES,
    /** On a disk, eight tiles each for an unknown problem, no disk, the battery and the side. */
    PL_SYMBOL_TEXT_PROBLEMS,
    /** An operand of two bytes: where one of them goes in the list of the error screen. */
    PL_SYMBOL_TEXT_PROBLEM_OPERAND,
    /** The same for the first digit of the error's code. */
    PL_SYMBOL_TEXT_CODE_HIGH_OPERAND,
    /** The same for the second. */
    PL_SYMBOL_TEXT_CODE_LOW_OPERAND,
};
