/* pl-look.h: all that an area's colours and sprites depend on, and the colours that it gives. */
#pragma once

#include "game/pl-place.h"
#include "game/pl-scene.h"

/** The game chooses its colours once it has built this many columns. */
#define PL_LOOK_COLUMNS 24

#define PL_PALETTE_SIZE 4
#define PL_N_PALETTES 4

typedef struct {
    PlContext context;
    guint8 colour_mode;   /* as in PlScenery */
    gboolean mushrooms;   /* the style, which has colours of its own */
    gboolean hard;        /* secondary hard mode, which shortens lifts */
    gboolean empty_pipes; /* the first level and its rooms have no plants */
} PlLook;

/**
 * pl_look_for_scene:
 * @place: (nullable): without it, the scene is taken for its world's first level
 */
PlLook pl_look_for_scene(const PlScene *scene, const PlPlace *place);

gboolean pl_look_equal(const PlLook *a, const PlLook *b);

/** Indices into pl_nes_palette. Colour 0 of every palette is the backdrop. */
typedef struct {
    guint8 background[PL_N_PALETTES][PL_PALETTE_SIZE];
    guint8 sprites[PL_N_PALETTES][PL_PALETTE_SIZE];
} PlColours;

/** Returns: the colours of a still picture; with @boss, as they are once the axe is near */
PlColours pl_look_get_colours(const PlLook *look, const PlLayout *layout, gboolean boss);
