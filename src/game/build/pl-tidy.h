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

/* The same in three steps, for those who cannot wait. */

typedef struct PlTidy PlTidy;

PlTidy *pl_tidy_new(const PlGame *game);
void pl_tidy_free(PlTidy *tidy);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlTidy, pl_tidy_free)

/** The slow step. It shares nothing that changes, so any thread can take it. */
void pl_tidy_rewrite(PlTidy *tidy);

/** @game must still be as it was at the first step. Returns: what pl_game_tidy() does */
GArray *pl_tidy_apply(PlTidy *tidy, PlGame *game);
