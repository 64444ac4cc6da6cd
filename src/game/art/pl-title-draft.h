/* pl-title-draft.h: a title some of whose cells have pixels, but no tile yet.
 *
 * They get tiles that the game has with those pixels. Failing that, they get spare ones: those that
 * are free, or that only the title used and the draft does not.
 */
#pragma once

#include "game/art/pl-tile-set.h"
#include "game/screens/pl-title-screen.h"

#define PL_TITLE_N_TILES 256

typedef struct {
    guint8 bytes[PL_TILE_BYTES];
} PlPlanes;

typedef struct {
    PlNametable title;
    guint8 is_drawn[PL_NAMETABLE_TILES]; /* it has planes; its tile is only the one it would like */
    PlPlanes planes[PL_NAMETABLE_TILES];
} PlTitleDraft;

static inline gboolean pl_planes_equal(const PlPlanes *a, const PlPlanes *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

void pl_title_draft_draw(PlTitleDraft *draft, guint cell, PlPlanes planes);

/** The background's tiles, as one game's first level has them. */
typedef struct {
    PlTileView view;
    PlPlanes planes[PL_TITLE_N_TILES];
    guint8 is_picture[PL_TITLE_N_TILES]; /* and not the title's own bytes */
    guint8 is_spare[PL_TITLE_N_TILES];   /* nothing but the title would miss it */
} PlTitleTiles;

void pl_title_tiles_find(PlTitleTiles *tiles, const PlGame *game);

/** Returns: a tile with @planes, or -1 */
int pl_title_tiles_match(const PlTitleTiles *tiles, const PlPlanes *planes);

/** Returns: how many more could be drawn beside those of @title */
guint pl_title_tiles_count_spare(const PlTitleTiles *tiles, const PlNametable *title);

/**
 * pl_title_draft_place:
 * @tiles: those of @game
 * @title: (out caller-allocates): the draft with a tile in every cell, for pl_title_screen_write()
 *
 * Draws the new tiles in @game, which may be spoilt after a failure.
 */
gboolean pl_title_draft_place(const PlTitleDraft *draft, const PlTitleTiles *tiles, PlGame *game,
                              PlNametable *title, GError **error);

/** The most pixels of a cell that rounding changes. */
#define PL_TITLE_MOST_ROUNDED 6

/**
 * pl_title_draft_round:
 *
 * Makes drawn cells that are nearly alike the same, if @draft lacks tiles and that is enough.
 *
 * Returns: how many pixels it has changed
 */
guint pl_title_draft_round(PlTitleDraft *draft, const PlTitleTiles *tiles);
