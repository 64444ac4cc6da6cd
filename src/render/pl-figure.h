/* pl-figure.h: the sprites with which the game shows an enemy, or a piece of an object.
 *
 * Positions are in the game's pixels from the area's top left corner. A figure without sprites is
 * something that the game does not show, such as a command.
 */
#pragma once

#include "game/art/pl-sprites.h"
#include "render/pl-art.h"

/** No figure reaches further than this from the column of its record. */
#define PL_FIGURE_REACH_COLUMNS 8

/** Returns: @enemy as it appears; a plant or a Podoboo where it can be seen */
PlFigure pl_figure_for_enemy(const PlArt *art, const PlEnemy *enemy);

/** Returns: the creature that a command for a frenzy brings, or else the same as above */
PlFigure pl_figure_for_emblem(const PlArt *art, const PlEnemy *enemy);

/** Returns: what the game spawns as it builds @object: a spring, a flag, or the plant of a pipe */
PlFigure pl_figure_for_object(const PlArt *art, const PlObject *object);
