#include "edit/things/pl-piece.h"

#include <glib/gi18n.h>

#include "level/format/pl-area-file.h"

G_DEFINE_QUARK(pl_piece_error, pl_piece_error)

static const struct {
    PlName name;
    const char *summary;
} infos[] = {
    [PL_PIECE_FLAGPOLE] = { { "flagpole", N_("Flagpole Ending") },
                            N_("Stairs, a flagpole and a castle, which end the level.") },
    [PL_PIECE_BRIDGE] = { { "bridge", N_("Bowser’s Bridge") },
                          N_("Bowser, the axe and the rescue, which end the world.") },
    [PL_PIECE_BONUS_ROOM] = { { "bonus-room", N_("Bonus Room") },
                              N_("A pipe to a new room with coins, and the way back.") },
    [PL_PIECE_VINE] = { { "vine", N_("Vine to the Clouds") },
                        N_("A brick with a vine, new clouds with coins, and the way back.") },
    [PL_PIECE_WARP_ZONE] = { { "warp-zone", N_("Warp Zone") },
                             N_("Pipes to other worlds. The level goes on behind them.") },
    [PL_PIECE_MAZE] = { { "maze", N_("Maze") },
                        N_("Four pages with two paths. Only the one that you click leads on.") },
    [PL_PIECE_STAMP] = { .summary = N_("A stamp of your own.") },
};

static PlPiece *piece_new(PlPieceKind kind, const char *id, const char *name)
{
    PlPiece piece = { kind, g_strdup(id), g_strdup(name) };

    return g_rc_box_dup(sizeof piece, &piece);
}

PlPiece *pl_piece_new_ready(PlPieceKind kind)
{
    g_return_val_if_fail(kind < PL_N_READY_PIECES, NULL);

    return piece_new(kind, infos[kind].name.id, _(infos[kind].name.label));
}

PlPiece *pl_piece_new_stamp(const char *id, const char *name, GBytes *clip)
{
    PlPiece *piece = piece_new(PL_PIECE_STAMP, id, name);

    piece->clip = g_bytes_ref(clip);
    return piece;
}

PlPiece *pl_piece_ref(const PlPiece *piece)
{
    return g_rc_box_acquire((PlPiece *)piece);
}

static void piece_clear(gpointer data)
{
    PlPiece *piece = data;

    g_free(piece->id);
    g_free(piece->name);
    g_clear_pointer(&piece->clip, g_bytes_unref);
}

void pl_piece_unref(PlPiece *piece)
{
    g_rc_box_release_full(piece, piece_clear);
}

gboolean pl_piece_equal(const PlPiece *a, const PlPiece *b)
{
    if (a == NULL || b == NULL)
        return a == b;
    return a->kind == b->kind && g_str_equal(a->id, b->id) && g_str_equal(a->name, b->name);
}

const char *pl_piece_get_summary(const PlPiece *piece)
{
    return _(infos[piece->kind].summary);
}

PlArea *pl_piece_read_clip(const PlPiece *piece, const PlCatalogue *catalogue)
{
    g_return_val_if_fail(piece->kind == PL_PIECE_STAMP, NULL);

    PlArea *clip = pl_area_file_read(piece->clip, catalogue, NULL, NULL);
    if (clip != NULL)
        clip->header.setup = (PlSetup){ 0 }; /* which no stamp brings along */
    return clip;
}
