/* test-disk-game.h: a small disk of our own that is laid out like the sequels. It has no code.
 *
 * World 1 is in the file MAIN, world 2 in LATER, the endless world 3 in ENDING, and worlds A and B
 * in LETTERS. All four keep their streams at the same addresses. Each area has one row of bricks,
 * whose column is its place in this list:
 *
 *   $20 1-1      $21 2-1      $22 3-1      $23 room of 2-1      $24 room of 1-1 and 2-1
 *   $25 unused, in LATER      $26 room of 3-1      $A0 A-1      $A1 B-1      $A2 room of B-1
 */
#pragma once

#include "support/test-game.h"

/** The bytes that each file has left. The part that all share has as many. */
#define TEST_DISK_ROOM 20

/** Returns: (transfer full): the game on that disk */
PlGame *test_disk_game(void);

/** The same with its maze checks keyed by level, as jGreatEd leaves a disk. */
PlGame *test_disk_game_keyed_by_level(void);

/** Returns: (transfer full): the game on another disk of ours, sequel.s, which has enough code to
 * be expanded. Its worlds are 1, 2, 3 and A, and each has one area. */
PlGame *test_disk_game_with_code(void);
