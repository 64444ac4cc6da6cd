/* pl-glyph.h: the little signs on the canvas's markers. They are the editor's, not the game's. */
#pragma once

#include "app/widgets/pl-paint.h"

/** The side of a badge, in dots. */
#define PL_BADGE_DOTS 9

typedef enum {
    PL_GLYPH_NONE,
    PL_GLYPH_UNKNOWN,
    PL_GLYPH_COIN,
    PL_GLYPH_COINS,
    PL_GLYPH_POWER_UP,
    PL_GLYPH_POISON,
    PL_GLYPH_VINE,
    PL_GLYPH_STAR,
    PL_GLYPH_ONE_UP,
    PL_GLYPH_ENTRANCE,
    PL_GLYPH_LINK,
    PL_GLYPH_LOCK,
    PL_GLYPH_WARP,
    PL_GLYPH_LOOP,
    PL_GLYPH_FRENZY,
    PL_GLYPH_WIND,
    PL_GLYPH_STOP,
    PL_GLYPH_HARD,
    PL_GLYPH_MISSING,
    PL_N_GLYPHS,
} PlGlyph;

typedef struct {
    PlGlyph glyph;
    PlInk ink; /* behind it */
} PlBadge;

/** Draws @badge in the middle of @box. Each dot is @dot pixels wide. */
void pl_badge_draw(const PlPaint *paint, PlBadge badge, const GdkRectangle *box, int dot);

/** Returns: what the game's picture of @thing does not tell; PL_GLYPH_NONE if it tells all */
PlBadge pl_badge_for_thing(const PlThing *thing);
