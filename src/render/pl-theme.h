/* pl-theme.h: all that an area's colours and sprites depend on, and the colours that it gives. */
#pragma once

#include "game/build/pl-scene.h"
#include "game/model/pl-place.h"

/** The game chooses its colours once it has built this many columns. */
#define PL_THEME_COLUMNS 24

#define PL_PALETTE_SIZE 4
#define PL_N_PALETTES 4

typedef struct {
    PlContext context;
    guint8 colour_mode;   /* as in PlScenery */
    gboolean mushrooms;   /* the style, which has colours of its own */
    gboolean hard;        /* secondary hard mode, which shortens lifts */
    gboolean empty_pipes; /* the first level and its rooms have no plants */
} PlTheme;

/**
 * pl_theme_for_scene:
 * @place: (nullable): without it, the scene is taken for its world's first level
 */
PlTheme pl_theme_for_scene(const PlScene *scene, const PlPlace *place);

gboolean pl_theme_equal(const PlTheme *a, const PlTheme *b);

/** Indices into pl_nes_palette. Colour 0 of every palette is the backdrop. */
typedef struct {
    guint8 background[PL_N_PALETTES][PL_PALETTE_SIZE];
    guint8 sprites[PL_N_PALETTES][PL_PALETTE_SIZE];
} PlColours;

/** Returns: the colours of a still picture; with @boss, as they are once the axe is near */
PlColours pl_theme_get_colours(const PlTheme *theme, const PlLayout *layout, gboolean boss);
