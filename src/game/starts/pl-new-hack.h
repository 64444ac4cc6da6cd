/* pl-new-hack.h: a game of empty levels, each with an area of its own, in the place of all there
 * were. The ROM's code, art and music stay.
 */
#pragma once

#include "game/model/pl-game.h"

typedef struct {
    guint fewest, most;
} PlWorldRange;

/** Returns: the numbers of worlds after which a hack of @game can end */
PlWorldRange pl_new_hack_get_range(const PlGame *game);

/** Returns: how many levels each of @n_worlds would get: four, if the ROM's tables allow */
guint pl_new_hack_count_levels(const PlGame *game, guint n_worlds);

/** Returns: (transfer full) (nullable): @game with those edits, or %NULL with why it cannot be */
PlGame *pl_new_hack(const PlGame *game, guint n_worlds, GError **error);

/** Returns: (transfer full): a sentence on the levels and the room that @hack has */
char *pl_new_hack_describe(const PlGame *hack);

/** Returns: (transfer full) (nullable): sentences on where the ROM has forced a compromise */
char *pl_new_hack_list_caveats(const PlGame *hack);
