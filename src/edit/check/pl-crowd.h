/* pl-crowd.h: how the game hands out its slots to enemies, and where that ends badly.
 *
 * Bowser and the long firebar have a second half, for which the game seeks a slot without an end.
 * Past the five it finds that of the power-up, then a byte that it never frees, and then the first
 * zero among the kinds of the other enemies and the variables behind them.
 */
#pragma once

#include "level/model/pl-enemy.h"

/**
 * pl_crowd_find_fatal:
 * @enemies: the PlEnemies that can spawn, in the order of their records
 *
 * Follows several players, who differ in how long they let enemies live.
 *
 * Returns: (nullable): the first enemy whose second half breaks the game for one of them
 */
const PlEnemy *pl_crowd_find_fatal(const GPtrArray *enemies);
