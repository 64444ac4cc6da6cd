/* pl-motif.h: something that is drawn on whole: a frame of a figure, a metatile, or one tile.
 *
 * A motif names its tiles and does not hold them, so it lasts through edits. A *book* has all the
 * motifs of a document, in the colours of the area that is shown.
 */
#pragma once

#include "edit/document/pl-document.h"
#include "edit/look/pl-sketch.h"
#include "edit/things/pl-subject.h"
#include "game/art/pl-tile-users.h"

typedef enum {
    PL_MOTIF_FRAME,
    PL_MOTIF_METATILE,
    PL_MOTIF_TILE,
    PL_MOTIF_FIGURE, /* sprites from the canvas that are no frame of any animation */
} PlMotifKind;

typedef struct {
    PlMotifKind kind;
    guint number; /* of the animation, the metatile or the tile */
    guint frame;
    guint8 palette; /* of a tile, as PlSpriteAttributes */
    PlOutfit outfit;
    PlFigure figure;
} PlMotif;

gboolean pl_motif_equal(const PlMotif *a, const PlMotif *b);

typedef struct PlMotifBook PlMotifBook;

/** Returns: (transfer full): a book that holds a reference to @document */
PlMotifBook *pl_motif_book_new(PlDocument *document);
void pl_motif_book_free(PlMotifBook *book);

/** Returns: (transfer none): who uses each tile, until the next edit */
const PlTileUsers *pl_motif_book_get_users(PlMotifBook *book);

/** Returns: the player, or in a ROM whose figures are not known, the first tile */
PlMotif pl_motif_get_first(PlMotifBook *book);

/** Returns: the motif of @subject, or for none the first */
PlMotif pl_motif_for_subject(PlMotifBook *book, const PlSubject *subject);

/** Gives each tile its palette in @motif, which may be %NULL, or else in the first that has it. */
void pl_motif_find_palettes(const PlMotif *motif, PlMotifBook *book, guint8 palettes[PL_N_TILES]);

/** Returns: @tile, in that palette */
PlMotif pl_motif_for_tile(PlMotifBook *book, guint tile);

/** Returns: the frame @step on from @motif, through all figures; any other motif as it is */
PlMotif pl_motif_step(const PlMotif *motif, PlMotifBook *book, int step);

/** Returns: (transfer full): its translated name; the title is the same for all frames */
char *pl_motif_get_name(const PlMotif *motif, PlMotifBook *book);
char *pl_motif_get_title(const PlMotif *motif, PlMotifBook *book);

/** Returns: (transfer full): the colours in which it is seen, good until the next edit */
PlArt *pl_motif_art_new(const PlMotif *motif, PlMotifBook *book);

void pl_motif_read(const PlMotif *motif, PlMotifBook *book, PlSketch *sketch);

/** Returns: (transfer full): its picture, which is transparent where @backdrop shows */
PlImage *pl_motif_render(const PlMotif *motif, PlMotifBook *book, guint32 *backdrop);

/**
 * pl_motif_render_preview:
 * @delay: (out): the milliseconds for which each is shown
 *
 * Returns: (transfer full): a PlImage of each frame, or of each step of the coins' flashing. The
 *   background's motifs are repeated, to show their seams.
 */
GPtrArray *pl_motif_render_preview(const PlMotif *motif, PlMotifBook *book, guint *delay);

/* Each returns (transfer full) an array of PlMotif. */

/** The first frame of each animation, with the player's first; or each metatile. */
GArray *pl_motif_list(PlMotifBook *book, PlMotifKind kind);

/** All the frames of its animation, itself among them; none if it is no frame. */
GArray *pl_motif_list_frames(const PlMotif *motif, PlMotifBook *book);

/** The same in each set of colours that it can have; none if it has only one. */
GArray *pl_motif_list_variants(const PlMotif *motif, PlMotifBook *book);

/** The other frames and metatiles that drawing on it may change. */
GArray *pl_motif_list_sharers(const PlMotif *motif, PlMotifBook *book);
