/* pl-space.h: how much room a game has for its levels, as it would be saved.
 *
 * A cartridge has one budget. A disk has one for each file of levels, and a small one for what
 * worlds of different files share.
 */
#pragma once

#include "game/storage/pl-plan.h"

typedef struct {
    char *name; /* "SM2DATA2 (worlds 5–8)"; NULL for the only budget of a cartridge */
    gsize total;
    gssize free; /* negative when over budget */
} PlSpace;

/** Returns: (transfer full): each PlSpace, in order of world */
GArray *pl_game_list_spaces(const PlGame *game);

/** Returns: the bytes left in all budgets or, if negative, those lacking in any */
gssize pl_game_get_free_space(const PlGame *game);

/** Returns: the sum over all budgets, which unlike that goes on evenly past the end of one */
gssize pl_game_sum_free_space(const PlGame *game);

/** Returns: the bytes by which area @id can grow or, if negative, those lacking in any budget */
gssize pl_game_get_free_space_for(const PlGame *game, PlId id);

/** Returns: whether the streams are within their budgets, and each has a piece long enough */
gboolean pl_game_fits(const PlGame *game);

/** Returns: the bytes of level space, used or not */
gsize pl_game_get_total_space(const PlGame *game);

/** Fails with what is over its budget, and by how much. */
gboolean pl_game_check_space(const PlGame *game, GError **error);

/** For the schemes: adds the budget of @bank, and takes @name. */
void pl_spaces_add(GArray *spaces, const PlPlan *plan, guint bank, char *name);
