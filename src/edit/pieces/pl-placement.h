/* pl-placement.h: what comes of putting a piece down near a cell: a game with it, or a reason.
 *
 * A ready-made piece goes to the nearest spot at which it works, and adds no problem to the game.
 * A stamp goes where it is put, unless the game would lose something for it.
 */
#pragma once

#include "edit/check/pl-checker.h"
#include "edit/things/pl-piece.h"
#include "game/model/pl-place.h"

typedef struct {
    int column, row; /* that were pointed at */
    PlRect cells;    /* that the piece takes, or would take */
    GError *refusal; /* why it cannot go there and what to do; or NULL */

    /* The rest is set if there is no refusal, and may be if there is. */
    PlGame *game;
    GArray *things; /* PlId: those that the area has gained */
    int bytes;      /* by which the free space shrinks */
    char *note;     /* what the user should know, or NULL */
} PlPlacement;

void pl_placement_free(PlPlacement *placement);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlPlacement, pl_placement_free)

/** Returns: whether @refusal, which may be %NULL, is for lack of bytes, areas or maze checks */
gboolean pl_refusal_is_for_room(const GError *refusal);

/** Places one piece in one area of one game, as often as the pointer moves. */
typedef struct PlPlacer PlPlacer;

/** @place must be that of a real area. @checker must outlive the placer; the rest is copied. */
PlPlacer *pl_placer_new(const PlGame *game, const PlPlace *place, const PlPiece *piece,
                        PlChecker *checker);
void pl_placer_free(PlPlacer *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlPlacer, pl_placer_free)

/** Returns: whether @self was made for these */
gboolean pl_placer_is_for(const PlPlacer *self, const PlGame *game, const PlPlace *place,
                          const PlPiece *piece);

/** In the place of a row: a stamp keeps those that it was made with. */
#define PL_PIECE_OWN_ROWS G_MININT

/** Returns: (transfer full): the placement. The game is not changed. */
PlPlacement *pl_placer_try(const PlPlacer *self, int column, int row);
