/* pl-rule-symbols.h: the symbols of the rules. pl-symbol.h says how to read this.
 *
 * A symbol names one byte, which may be an operand, unless its comment says more. Speeds are in
 * sixteenths of a pixel a frame. Where a size is called a step, it is how much each 1 in the byte
 * stands for, and 0 means that this is as in the first game.
 */
#pragma once

#include "game/layout/pl-symbol.h"

enum {
    /* The start of a game */

    /** The lives with which it starts, less one. */
    PL_SYMBOL_LIVES = PL_FIRST_RULE_SYMBOL,
    /** The same on continuing, in a game that has that apart. */
    PL_SYMBOL_CONTINUE_LIVES,
    /** The coins that earn a life. */
    PL_SYMBOL_COINS_PER_LIFE,
    /** The world in which it starts, in a game that has a number for that. */
    PL_SYMBOL_FIRST_WORLD,
    /** Otherwise the instructions that answer Start on the title screen; see pl-first-world.h. */
    PL_SYMBOL_START_CODE,
    /** The dead code into which those may overflow. */
    PL_SYMBOL_START_ROOM,
    /** In a sequel, the instructions that take the place of both. */
    PL_SYMBOL_SEQUEL_START_CODE,
    /** The world in which hard mode starts. It overrules HARD_WORLD. */
    PL_SYMBOL_HARD_WORLD_BYTE,
    /** The level of that world. It overrules HARD_LEVEL. */
    PL_SYMBOL_HARD_LEVEL_BYTE,
    /** The BEQ that leaves the plants out of the first level. Any other opcode puts them in. It
     * overrules FIRST_PIPES_FULL. */
    PL_SYMBOL_PLANT_BRANCH,

    /* Times */

    /** The hundreds of the three timers that a header can choose. */
    PL_SYMBOL_TIMERS,
    /** The frames between two ticks of the clock. */
    PL_SYMBOL_CLOCK_FRAMES,
    /** How long a star lasts. Size: the step, in frames. */
    PL_SYMBOL_STAR_TIME,
    /** How long a brick gives coins. Size: the same. */
    PL_SYMBOL_COIN_BRICK_TIME,
    /** How long the player is safe after a hit. Size: the same. */
    PL_SYMBOL_INJURY_TIME,
    /** The instructions that make a sound's number of that byte, if any do; see pl-rule-code.h. */
    PL_SYMBOL_INJURY_SOUND,
    /** The idle routine into which those may overflow. */
    PL_SYMBOL_INJURY_ROOM,

    /* Bowser */

    /** The fireballs that defeat him. */
    PL_SYMBOL_BOWSER_HITS,
    /** The instructions that make his first speed of that byte, if any do; see pl-rule-code.h. */
    PL_SYMBOL_BOWSER_SPEED,
    /** The call with which their routine starts. */
    PL_SYMBOL_BOWSER_CALL,
    /** The first world in which he throws hammers. */
    PL_SYMBOL_HAMMER_WORLD,
    /** The first world in which he has no flames. */
    PL_SYMBOL_FLAMELESS_WORLD,
    /** One world in which he has them all the same. */
    PL_SYMBOL_FLAME_WORLD,
    /** For each world, the id of the enemy that fireballs turn him into. */
    PL_SYMBOL_TRUE_FORMS,

    /* Points. Size, of all but tables of places and pictures: the step, in points. */

    /** The numbers that float up from enemies, from entry 1 to 10: a decimal place, in which 4 is
     * the hundreds and 3 the thousands, and then an amount, a nibble each. */
    PL_SYMBOL_FLOATING_POINTS,
    /** For each of those, its two tiles. */
    PL_SYMBOL_FLOATING_PICTURES,
    /** The hundreds for a coin. */
    PL_SYMBOL_COIN_POINTS,
    /** The left tile of the number that floats up from a coin. */
    PL_SYMBOL_COIN_PICTURE,
    /** The tens for a brick. */
    PL_SYMBOL_BRICK_POINTS,
    /** The tens for each tick left on the clock. */
    PL_SYMBOL_TIME_POINTS,
    /** The hundreds for a firework. */
    PL_SYMBOL_FIREWORK_POINTS,
    /** The entry of FLOATING_POINTS for a power-up. */
    PL_SYMBOL_POWER_UP_POINTS,
    /** That for a Goomba that is knocked out. */
    PL_SYMBOL_GOOMBA_POINTS,
    /** That for most other enemies. */
    PL_SYMBOL_ENEMY_POINTS,
    /** That for Bowser. */
    PL_SYMBOL_BOWSER_POINTS,
    /** For each of five stretches of the flagpole, from the top, an amount. */
    PL_SYMBOL_FLAG_POINTS,
    /** For each, its decimal place. */
    PL_SYMBOL_FLAG_PLACES,
    /** For each, its two tiles. */
    PL_SYMBOL_FLAG_PICTURES,

    /* Enemies */

    /** The speed with which walkers set out, which is negative. */
    PL_SYMBOL_WALKER_SPEED,
    /** That of a kicked shell. */
    PL_SYMBOL_SHELL_SPEED,
    /** Its negative, if the game keeps that. */
    PL_SYMBOL_SHELL_SPEED_LEFT,
    /** That of a cannon's bullet. */
    PL_SYMBOL_BULLET_SPEED,
    /** Its negative, likewise. */
    PL_SYMBOL_BULLET_SPEED_LEFT,

    /* The player. Tables of jumps have five entries by speed, from a stand on, and one for water.
     */

    /** Top speeds: running, walking, and walking under water. */
    PL_SYMBOL_TOP_SPEEDS,
    /** Their negatives, if the game keeps those. */
    PL_SYMBOL_TOP_SPEEDS_LEFT,
    /** The change of speed in a frame: running, walking, and slowing from a run. Size: the step, in
     * 256ths. */
    PL_SYMBOL_ACCELERATIONS,
    /** The high byte that all those share. Without it, 0. */
    PL_SYMBOL_ACCELERATION_HIGH,
    /** For each jump, the whole pixels of its first speed downward, which is negative. */
    PL_SYMBOL_TAKE_OFF_SPEEDS,
    /** The 256ths that are added to those. */
    PL_SYMBOL_TAKE_OFF_FRACTIONS,
    /** For each jump, the 256ths of a pixel that its speed gains in a frame while A is held. */
    PL_SYMBOL_RISE_GRAVITIES,
    /** The same otherwise. */
    PL_SYMBOL_FALL_GRAVITIES,
    /** The second player's ACCELERATIONS, if he has his own. */
    PL_SYMBOL_SECOND_ACCELERATIONS,
    /** His RISE_GRAVITIES. */
    PL_SYMBOL_SECOND_RISE_GRAVITIES,
    /** His FALL_GRAVITIES. */
    PL_SYMBOL_SECOND_FALL_GRAVITIES,

    /* Whose turn it is, by which a running game gets the right name, colours and physics */

    /** A variable: whether it is the second player. */
    PL_SYMBOL_CHOSEN_PLAYER,
    /** A variable: whether two take turns. */
    PL_SYMBOL_TWO_PLAYERS,
    /** In a sequel, the routine that copies the chosen player's name and colours into place. */
    PL_SYMBOL_DRESS_PLAYER,
};
