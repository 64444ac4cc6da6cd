/* pl-sketch.h: tiles put together as the game shows them, to be read and drawn on as one picture.
 *
 * A tile may show in several places, also mirrored. Its pixels are kept once, so what is drawn in
 * one place shows in all. A sketch is a value: drawing on it changes no game until it is written.
 */
#pragma once

#include "edit/look/pl-clip.h"
#include "game/art/pl-tile-guards.h"

#define PL_SKETCH_MAX_PIECES PL_FIGURE_MAX_SPRITES

typedef struct {
    PlSprite place;   /* its tile is one of a PlTileSet */
    guint first_slot; /* of its palette, among the console's colours */
    PlInks inks;
    const char *lock; /* nullable: why it cannot be drawn on, translated */
    guint keeper;     /* the first piece with the same tile, which has the pixels of all */
    guint8 planes[PL_TILE_BYTES];
} PlSketchPiece;

typedef struct {
    int width, height; /* at least a tile's, and at most PL_CLIP_MAX_SIZE */
    PlTileView view;
    guint n_pieces;                             /* at least 1 */
    PlSketchPiece pieces[PL_SKETCH_MAX_PIECES]; /* the first is in front */
} PlSketch;

/**
 * pl_sketch_read:
 * @sketch: has its size and view, and gets its pieces
 * @figure: has at least one sprite that lies within that size
 * @is_background: whether the attributes of @figure name palettes of the background
 * @guards: as pl_tile_guards_find() gives them
 */
void pl_sketch_read(PlSketch *sketch, const PlGame *game, const PlArt *art, const PlFigure *figure,
                    gboolean is_background, const PlTileGuard *guards);

static inline PlBox pl_sketch_get_box(const PlSketch *sketch)
{
    return (PlBox){ 0, 0, sketch->width, sketch->height };
}

/** Returns: (nullable): the piece that shows at a pixel, or else the one that would be drawn on */
const PlSketchPiece *pl_sketch_find_piece(const PlSketch *sketch, int x, int y);

/** Returns: (nullable): why a pixel cannot be drawn on, translated */
const char *pl_sketch_explain_lock(const PlSketch *sketch, int x, int y);

/** Returns: whether some pixel has no piece */
gboolean pl_sketch_has_gaps(const PlSketch *sketch);

/** Returns: the colours of its piece, or else of the first */
const PlInks *pl_sketch_get_inks(const PlSketch *sketch, int x, int y);

/** Returns: from 0 to 3; 0 where there is no piece */
guint8 pl_sketch_get_colour(const PlSketch *sketch, int x, int y);

/** Stores each other place where a pixel shows. Returns: how many there are */
guint pl_sketch_list_copies(const PlSketch *sketch, int x, int y,
                            PlBox copies[PL_SKETCH_MAX_PIECES]);

/** Returns: whether @tile is in @sketch, and can be drawn on */
gboolean pl_sketch_draws_on(const PlSketch *sketch, guint tile);

/** Returns: (transfer full): the picture of @box, transparent for colour 0 */
PlImage *pl_sketch_render(const PlSketch *sketch, PlBox box);

void pl_sketch_copy(const PlSketch *sketch, PlBox box, PlClip *clip);

/** Makes @clip all that a fill from @x, @y reaches. It does not cross what is locked. */
void pl_sketch_find_region(const PlSketch *sketch, int x, int y, guint8 colour, PlClip *clip);

/**
 * pl_sketch_lay:
 *
 * Draws @clip, but for what falls outside or is locked. Where it gives two copies of a tile
 * different colours, the upper copy wins, or else the left one.
 *
 * Returns: (nullable): why the sketch does not show all of @clip now, translated
 */
const char *pl_sketch_lay(PlSketch *sketch, const PlClip *clip);

/** Gives @game each pixel that its guards allow. Returns: whether that was all of them */
gboolean pl_sketch_write(const PlSketch *sketch, PlGame *game, GError **error);
