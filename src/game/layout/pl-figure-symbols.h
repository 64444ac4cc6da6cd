/* pl-figure-symbols.h: the symbols of the figures and their tiles. pl-symbol.h says how to read
 * this. Without one, its figure is not listed, and no tile that it might use is called free.
 */
#pragma once

#include "game/layout/pl-symbol.h"

enum {
    /* A game with whole pictures, as in data/demo/README.md */

    /** The address of the picture of each frame. Size: the frames. */
    PL_SYMBOL_WHOLE_FRAMES_LOW = PL_FIRST_FIGURE_SYMBOL,
    /** Its high bytes. */
    PL_SYMBOL_WHOLE_FRAMES_HIGH,
    /** For each animation, in the order of pl-animations.c: its first frame, how many it has, and
     * its palette, or 0 for theirs. Size: bytes. */
    PL_SYMBOL_WHOLE_ANIMATIONS,

    /* The split below the status bar */

    /** The loop that waits for TEXT_SPLIT_SPRITE to meet the background. Only its presence counts.
     */
    PL_SYMBOL_SPLIT_WAIT,
    /** The first and the last line on which they may first meet. Without it, line 30. */
    PL_SYMBOL_SPLIT_LINES,

    /* The player */

    /** The tiles of his frames, each two across and four down. */
    PL_SYMBOL_PLAYER_FRAMES,
    /** For each of his 16 actions, where its first frame starts in those. */
    PL_SYMBOL_PLAYER_FRAME_OFFSETS,
    /** Four operands, four bytes apart, with the offsets of frames that have mirrored rows: the
     * first three one row, and the last two. Without it, rows of two equal tiles are mirrored. */
    PL_SYMBOL_PLAYER_MIRRORING,
    /** The tile of a swimmer's kick: big, then small. */
    PL_SYMBOL_KICK_TILES,
    /** The entry of PLAYER_FRAMES whose tile a small swimmer's kick leaves alone. */
    PL_SYMBOL_UNKICKED_TILE,

    /* Operands with an offset into ENEMY_FRAMES. Without one, that of the first game is taken. */

    PL_SYMBOL_FLAT_GOOMBA_FRAME,
    PL_SYMBOL_SHELL_FRAME,
    PL_SYMBOL_UPTURNED_SHELL_FRAME,
    PL_SYMBOL_BEETLE_SHELL_FRAME,
    PL_SYMBOL_UPTURNED_BEETLE_FRAME,
    PL_SYMBOL_THROWING_FRAME,
    PL_SYMBOL_DUCKING_FRAME,
    PL_SYMBOL_EGG_FRAME,
    PL_SYMBOL_BOSS_MOUTH_FRAME,
    PL_SYMBOL_BOSS_STEP_FRAME,
    PL_SYMBOL_TOAD_FRAME,

    /* Other sprites */

    /** For each of a hammer's four frames, the y of its first sprite. */
    PL_SYMBOL_HAMMER_FIRST_Y,
    /** How far below that the second is. */
    PL_SYMBOL_HAMMER_SECOND_Y,
    /** The same two for x. */
    PL_SYMBOL_HAMMER_FIRST_X,
    PL_SYMBOL_HAMMER_SECOND_X,
    /** The tile of each, and the attributes of both. */
    PL_SYMBOL_HAMMER_FIRST_TILES,
    PL_SYMBOL_HAMMER_SECOND_TILES,
    PL_SYMBOL_HAMMER_ATTRIBUTES,
    /** For each power-up, two rows of two tiles. */
    PL_SYMBOL_POWER_UP_FRAMES,
    /** For each, its attributes. */
    PL_SYMBOL_POWER_UP_ATTRIBUTES,
    /** The tile of each of the four frames of a coin that leaves a block. */
    PL_SYMBOL_SPINNING_COIN_TILES,
    /** The same for the three of an explosion. */
    PL_SYMBOL_EXPLOSION_TILES,
    /** Two tiles for each of the eleven scores that float up. */
    PL_SYMBOL_SCORE_PICTURES,
    /** The same for the flagpole's five; a sequel has six. */
    PL_SYMBOL_FLAG_SCORE_PICTURES,
    /** The operands with the left and the right tile of a coin's score. */
    PL_SYMBOL_COIN_SCORE_LEFT,
    PL_SYMBOL_COIN_SCORE_RIGHT,
    /** Two rows of two tiles for the flag on a castle. */
    PL_SYMBOL_CASTLE_FLAG_TILES,
    /** The same for a brick that bounces. */
    PL_SYMBOL_BOUNCING_BRICK_TILES,
    /** The operand with the tile of its top row, outside the overworld. */
    PL_SYMBOL_BOUNCING_DULL_TILE,
    /** More operands with a tile: a quarter of a used block that bounces, */
    PL_SYMBOL_BOUNCING_BLOCK_TILE,
    /** a fragment of a brick, */
    PL_SYMBOL_FRAGMENT_TILE,
    /** a vine and its tip, */
    PL_SYMBOL_VINE_TILE,
    PL_SYMBOL_VINE_TIP_TILE,
    /** a small lift, */
    PL_SYMBOL_SMALL_LIFT_TILE,
    /** and a bubble. */
    PL_SYMBOL_BUBBLE_TILE,
    /** The tile of each of the wind's twelve leaves. */
    PL_SYMBOL_LEAF_TILES,
    /** The first of the six tiles of each of the seven guests in All Night Nippon's ending. */
    PL_SYMBOL_GUEST_TILES,
    /** Their attributes. */
    PL_SYMBOL_GUEST_ATTRIBUTES,
    /** The three addresses in the PPU to which that game copies a castle's guest from its program.
     */
    PL_SYMBOL_GUEST_TARGETS_LOW,
    PL_SYMBOL_GUEST_TARGETS_HIGH,
    /** For each, the bytes that have been copied when it is done. */
    PL_SYMBOL_GUEST_TARGET_ENDS,

    /* Operands with a tile that the program itself writes to the background */

    /** The two halves of a balance lift's rope. */
    PL_SYMBOL_ROPE_LEFT_TILE,
    PL_SYMBOL_ROPE_RIGHT_TILE,

    PL_END_OF_FIGURE_SYMBOLS,
};

G_STATIC_ASSERT((int)PL_END_OF_FIGURE_SYMBOLS <= (int)PL_FIRST_TEXT_SYMBOL);
