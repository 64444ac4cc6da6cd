/* pl-tidy.h: winning back level space with no change in play.
 *
 * An object goes only if it does nothing but draw, and the area is built the same without it from
 * every page on which it can be entered. Paging is shortened on the same terms.
 */
#pragma once

#include "game/model/pl-game.h"

typedef struct {
    PlId area;
    guint n_objects;     /* removed */
    guint before, after; /* bytes of both streams */
    guint n_cells;       /* compared, and found to be the same */
} PlTidying;

/** Returns: (transfer full): a PlTidying for each area that became smaller */
GArray *pl_game_tidy(PlGame *game);
