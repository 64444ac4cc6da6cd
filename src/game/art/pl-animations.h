/* pl-animations.h: the game's figures, each as the frames that its program puts together.
 *
 * A list takes a fraction of a millisecond to make, and holds nothing of its layout. Drawing on
 * tiles does not change it.
 */
#pragma once

#include "game/art/pl-sprites.h"
#include "game/layout/pl-layout.h"

#define PL_ANIMATION_MAX_FRAMES 12

typedef enum {
    PL_ANIMATIONS_PLAYER,
    PL_ANIMATIONS_ENEMIES,
    PL_ANIMATIONS_ITEMS,
    PL_ANIMATIONS_SCENERY,
    PL_N_ANIMATION_GROUPS,
} PlAnimationGroup;

typedef struct {
    const char *id;    /* stable, and the same in every game: "small-player-walking" */
    const char *label; /* translated */
    PlAnimationGroup group;
    gboolean is_of_ending; /* it is drawn with the tiles of a disk's ending; see PlTileView */
    guint delay;           /* about how many of the console's frames each of these lasts */
    int width, height;     /* all frames lie within this, from 0, 0 */
    guint n_frames;        /* at least 1, and none is empty */
    /* A tile may be in a frame more than once, flipped. Tiles are below 256, but those of sprites
     * that are two tiles high may be 512 and more. */
    PlFigure frames[PL_ANIMATION_MAX_FRAMES];
} PlAnimation;

/** Returns: (transfer full): the PlAnimations that were found in @layout, in order of group */
GArray *pl_animations_list(const PlLayout *layout);

/** Returns: (transfer none) (nullable): the one with @id */
const PlAnimation *pl_animations_get(const GArray *animations, const char *id);

/**
 * pl_animations_find:
 * @figure: as on the canvas, where it may be a group, or a lift of any length
 * @frame: (out) (optional): the frame that is most like it
 *
 * Returns: (transfer none) (nullable): the animation with that frame; %NULL if none has its tiles
 */
const PlAnimation *pl_animations_find(const GArray *animations, const PlFigure *figure,
                                      guint *frame);
