/* pl-sprites.h: a figure, which is some sprites in their places. */
#pragma once

#include <glib.h>

#define PL_TILE_SIZE 8
#define PL_FIGURE_MAX_SPRITES 32

/* The console's attributes of a sprite, and one of ours in a bit that it leaves unused. */
typedef enum {
    PL_SPRITE_PALETTE_MASK = 0x03,
    PL_SPRITE_BOSS_COLOURS = 0x04,
    PL_SPRITE_BEHIND = 0x20,
    PL_SPRITE_FLIP_X = 0x40,
    PL_SPRITE_FLIP_Y = 0x80,
    PL_SPRITE_FLIPS = PL_SPRITE_FLIP_X | PL_SPRITE_FLIP_Y,
    PL_SPRITE_CONSOLE_BITS = PL_SPRITE_PALETTE_MASK | PL_SPRITE_BEHIND | PL_SPRITE_FLIPS,
} PlSpriteAttributes;

typedef struct {
    int x, y;
    guint16 tile; /* of a PlTileSet */
    guint8 attributes;
} PlSprite;

typedef struct {
    guint n_sprites;
    PlSprite sprites[PL_FIGURE_MAX_SPRITES]; /* the first is in front */
} PlFigure;

/** A rectangle of pixels. */
typedef struct {
    int x, y, width, height;
} PlBox;

/** Adds a sprite behind the others, if there is room. */
void pl_figure_add(PlFigure *figure, int x, int y, guint tile, guint attributes);

void pl_figure_move(PlFigure *figure, int x, int y);

/** Turns @figure upside down, about the top edge of line @y. */
void pl_figure_upturn(PlFigure *figure, int y);

/** Returns: the box that holds all the sprites; of no width if there are none */
PlBox pl_figure_get_box(const PlFigure *figure);
