/* pl-poses.h: the two ways in which a game keeps its sprites. Only pl-figure.c needs this.
 *
 * Either adds sprites to a figure, at positions counted from the origins in data/demo/README.md.
 */
#pragma once

#include "render/pl-figure.h"

/** A pose is the code of an enemy, or one of these. */
enum {
    PL_POSE_SPRING = PL_N_ENEMY_CODES,
    PL_POSE_FLAG,
    PL_POSE_HANGING_PLANT, /* the right way up, and only of a game with frames */
};

/** For a game with whole pictures. */
void pl_pose_add_picture(PlFigure *figure, const PlArt *art, guint pose);

/** For a game with frames, which its program puts together. */
void pl_pose_add_frames(PlFigure *figure, const PlArt *art, guint pose);

static inline void pl_figure_add(PlFigure *figure, int x, int y, guint8 tile, guint attributes)
{
    if (figure->n_sprites < PL_FIGURE_MAX_SPRITES)
        figure->sprites[figure->n_sprites++] = (PlSprite){ x, y, tile, attributes };
}
