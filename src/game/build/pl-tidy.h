/* pl-tidy.h: winning back level space with no change in play.
 *
 * Objects that do nothing but draw are removed, or written anew by the fitter, if the area is then
 * built the same from every page on which it can be entered, and after every failed maze check.
 * Paging is shortened on the same terms.
 */
#pragma once

#include "game/model/pl-game.h"

typedef struct {
    PlId area;
    guint n_objects;     /* fewer than before */
    guint before, after; /* bytes of both streams */
    guint n_cells;       /* compared, and found to be the same */
} PlTidying;

/** Returns: (transfer full): a PlTidying for each area that became smaller */
GArray *pl_game_tidy(PlGame *game);
