/* pl-art.h: a ROM's metatiles and sprite tiles, in the colours of one theme.
 *
 * A metatile is decoded the first time that it is asked for, so art costs microseconds to make:
 * make it where it is needed, and keep none past an edit.
 */
#pragma once

#include "game/build/pl-scene.h"
#include "game/model/pl-place.h"

#define PL_TILE_SIZE 8
#define PL_METATILE_SIZE 16
#define PL_PALETTE_COLOURS 4
#define PL_N_PALETTES 4
#define PL_AREA_HEIGHT (PL_ROWS * PL_METATILE_SIZE)
#define PL_PAGE_WIDTH (PL_PAGE_COLUMNS * PL_METATILE_SIZE)

/** All that an area's colours and sprites depend on. */
typedef struct {
    PlContext context;
    guint8 colour_mode;   /* as in PlScenery */
    gboolean mushrooms;   /* the style, which has colours of its own */
    gboolean hard;        /* secondary hard mode, which shortens lifts */
    gboolean empty_pipes; /* the first level and its rooms have no plants */
} PlTheme;

/** Without a @place, the scene is taken for its world's first level. */
PlTheme pl_theme_for_scene(const PlScene *scene, const PlPlace *place);

gboolean pl_theme_equal(const PlTheme *a, const PlTheme *b);

/* Pixels are 0xAARRGGBB, as cairo has them. */
typedef struct {
    guint32 pixels[PL_METATILE_SIZE][PL_METATILE_SIZE]; /* all opaque */
    guint16 covered[PL_METATILE_SIZE]; /* bit x is clear where the backdrop shows */
} PlMetatileImage;

typedef struct {
    guint32 pixels[PL_TILE_SIZE][PL_TILE_SIZE]; /* opaque, or 0 */
} PlSpriteImage;

/* The console's attributes of a sprite, and one of ours in a bit that it leaves unused. */
typedef enum {
    PL_SPRITE_PALETTE_MASK = 0x03,
    PL_SPRITE_BOSS_COLOURS = 0x04,
    PL_SPRITE_BEHIND = 0x20,
    PL_SPRITE_FLIP_X = 0x40,
    PL_SPRITE_FLIP_Y = 0x80,
} PlSpriteAttributes;

/** Indices into pl_nes_palette. Colour 0 of every palette is the backdrop. */
typedef struct {
    guint8 background[PL_N_PALETTES][PL_PALETTE_COLOURS];
    guint8 sprites[PL_N_PALETTES][PL_PALETTE_COLOURS];
} PlColours;

typedef struct {
    const PlLayout *layout; /* that of the theme's world */
    PlTraits traits;
    PlTheme theme;
    PlColours colours, boss_colours;
    PlMetatileImage *metatiles[G_MAXUINT8 + 1]; /* owned; NULL until asked for */
} PlArt;

/** Returns: (transfer full): art that may be used for as long as @layout lasts */
PlArt *pl_art_new(const PlLayout *layout, const PlTheme *theme);

/** Returns: (transfer full): the art of pl_theme_for_scene() */
PlArt *pl_art_new_for_scene(const PlGame *game, const PlScene *scene, const PlPlace *place);

void pl_art_free(PlArt *art);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlArt, pl_art_free)

guint32 pl_art_get_backdrop(const PlArt *art);

/** Returns: (transfer none): an image that lasts as long as @art */
const PlMetatileImage *pl_art_get_metatile(PlArt *art, guint8 metatile);

PlSpriteImage pl_art_get_sprite(const PlArt *art, guint tile, guint attributes);

/** Returns: one of the background's tiles in @palette, with 0 where the backdrop shows */
PlSpriteImage pl_art_get_tile(const PlArt *art, guint8 tile, guint palette);

/** Returns: the colour, from 0 to 3, of a pixel of one of the background's tiles */
guint pl_tile_get_pixel(const PlLayout *layout, guint8 tile, guint x, guint y);
