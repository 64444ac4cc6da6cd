/* pl-crowd.h: how the game hands out its slots to enemies, and where that ends badly.
 *
 * Bowser and the long firebar have a second half, for which the game seeks a slot without an end.
 * Past the five it finds that of the power-up, then a byte that it never frees, and then the first
 * zero among the kinds of the other enemies and the variables behind them.
 */
#pragma once

#include "game/model/pl-game.h"

/**
 * pl_crowd_find_fatal:
 * @enemies: the PlEnemies that can spawn, in the order of their records
 *
 * Follows several players, who differ in how long they let enemies live.
 *
 * Returns: (nullable): the first enemy whose second half breaks the game for one of them
 */
const PlEnemy *pl_crowd_find_fatal(const GPtrArray *enemies);

/**
 * pl_crowd_add_plants:
 * @routes: those of pl_game_find_reach() that lead into @area
 *
 * Puts the plants of the area's pipes among @enemies, if any pipe there says whether it has one.
 * The game's own levels let some plants go missing in a crowd. Each has the id of its pipe.
 *
 * Returns: (transfer full): the array that holds them
 */
GArray *pl_crowd_add_plants(GPtrArray *enemies, const PlGame *game, const PlArea *area,
                            const GArray *routes);
