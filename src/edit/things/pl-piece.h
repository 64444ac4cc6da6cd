/* pl-piece.h: several things that are picked up and placed as one: a ready-made piece, or a stamp
 * of the user's own. A piece never changes, and belongs to no game.
 */
#pragma once

#include "edit/things/pl-thing.h"

typedef enum {
    PL_PIECE_FLAGPOLE,
    PL_PIECE_BRIDGE,
    PL_PIECE_BONUS_ROOM,
    PL_PIECE_VINE,
    PL_PIECE_WARP_ZONE,
    PL_PIECE_MAZE,
    PL_N_READY_PIECES,
    PL_PIECE_STAMP = PL_N_READY_PIECES,
} PlPieceKind;

typedef struct {
    PlPieceKind kind;
    char *id;     /* of a ready-made piece, its word on the command line; of a stamp, its file */
    char *name;   /* for people */
    GBytes *clip; /* of a stamp: its things, as the area file that Copy makes */
} PlPiece;

#define PL_PIECE_ERROR (pl_piece_error_quark())
GQuark pl_piece_error_quark(void);

typedef enum {
    PL_PIECE_ERROR_UNSUITED, /* to this level, wherever it is put */
    PL_PIECE_ERROR_BAD_SPOT,
    PL_PIECE_ERROR_BAD_NAME,
} PlPieceError;

/* Each returns (transfer full) a new piece. */
PlPiece *pl_piece_new_ready(PlPieceKind kind);
PlPiece *pl_piece_new_stamp(const char *id, const char *name, GBytes *clip);

PlPiece *pl_piece_ref(const PlPiece *piece);
void pl_piece_unref(PlPiece *piece);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlPiece, pl_piece_unref)

/** Returns: whether both, which may be %NULL, are the same piece under the same name */
gboolean pl_piece_equal(const PlPiece *a, const PlPiece *b);

/** Returns: a translated sentence on what @piece is */
const char *pl_piece_get_summary(const PlPiece *piece);

/** Returns: (transfer full): the things of a stamp, even those that @catalogue lacks */
PlArea *pl_piece_read_clip(const PlPiece *piece, const PlCatalogue *catalogue);
