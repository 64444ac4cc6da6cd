/* pl-figure.h: the sprites with which the game shows an enemy, or a piece of an object.
 *
 * Positions are in the game's pixels from the area's top left corner. A figure without sprites is
 * something that the game does not show, such as a command.
 */
#pragma once

#include "render/pl-art.h"

#define PL_FIGURE_MAX_SPRITES 32

/** No figure reaches further than this from the column of its record. */
#define PL_FIGURE_REACH_COLUMNS 8

typedef struct {
    int x, y;
    guint16 tile;
    guint8 attributes; /* PlSpriteAttributes */
} PlSprite;

typedef struct {
    guint n_sprites;
    PlSprite sprites[PL_FIGURE_MAX_SPRITES]; /* the first is in front */
} PlFigure;

/** A rectangle of pixels. */
typedef struct {
    int x, y, width, height;
} PlBox;

/** Returns: @enemy as it appears; a plant or a Podoboo where it can be seen */
PlFigure pl_figure_for_enemy(const PlArt *art, const PlEnemy *enemy);

/** Returns: the creature that a command for a frenzy brings, or else the same as above */
PlFigure pl_figure_for_emblem(const PlArt *art, const PlEnemy *enemy);

/** Returns: what the game spawns as it builds @object: a spring, a flag, or the plant of a pipe */
PlFigure pl_figure_for_object(const PlArt *art, const PlObject *object);

/** Returns: the box that holds all the sprites; of no width if there are none */
PlBox pl_figure_get_box(const PlFigure *figure);
