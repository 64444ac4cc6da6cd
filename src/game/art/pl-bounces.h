/* pl-bounces.h: keeping the sprites of bouncing blocks like the blocks that they stand for. */
#pragma once

#include "game/model/pl-game.h"

/** Gives those sprites each pixel in which a block of @game differs from @before, so that whatever
 * else was drawn on them stays. Where a sprite's tile is used twice, its left place counts. */
void pl_game_follow_bounces(PlGame *game, const PlGame *before);

/** Returns: the metatile that the animation with @id follows in this way, or -1 */
int pl_bounce_find_metatile(const PlLayout *layout, const char *id);
