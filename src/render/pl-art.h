/* pl-art.h: a ROM's metatiles and sprite tiles, in the colours of one theme.
 *
 * A metatile is decoded the first time that it is asked for, so art costs microseconds to make:
 * make it where it is needed, and keep none past an edit.
 */
#pragma once

#include "game/art/pl-palettes.h"
#include "game/art/pl-tile-set.h"
#include "game/build/pl-scene.h"
#include "game/model/pl-place.h"

#define PL_METATILE_SIZE 16
#define PL_AREA_HEIGHT (PL_ROWS * PL_METATILE_SIZE)
#define PL_PAGE_WIDTH (PL_PAGE_COLUMNS * PL_METATILE_SIZE)

/** The game chooses its colours once it has built this many columns. */
#define PL_THEME_COLUMNS 24

/** All that an area's colours and sprites depend on. */
typedef struct {
    PlContext context;
    guint8 colour_mode;   /* as in PlScenery */
    gboolean mushrooms;   /* the style, which has colours of its own */
    gboolean hard;        /* secondary hard mode, which shortens lifts */
    gboolean empty_pipes; /* the first level and its rooms have no plants */
    PlSetup setup;        /* for its colours and its set of tiles */

    /* A scene leaves these 0. */
    PlOutfit outfit; /* whose colours the player's palette has */
    PlOccasion occasion;
    guint coin_step; /* of the flashing; see pl_layout_count_coin_steps() */
} PlTheme;

/** Without a @place, the scene is taken for its world's first level. */
PlTheme pl_theme_for_scene(const PlScene *scene, const PlPlace *place);

gboolean pl_theme_equal(const PlTheme *a, const PlTheme *b);

PlTileView pl_theme_get_tile_view(const PlTheme *theme);

/** @boss: whether the axe is near, as it is for a sprite with %PL_SPRITE_BOSS_COLOURS */
PlColouring pl_theme_get_colouring(const PlTheme *theme, gboolean boss);

/**
 * pl_theme_find_colour_key:
 * @layout: the game's own, and not a view
 * @slot: PL_BACKGROUND_SLOT() or PL_SPRITE_SLOT(); the first of each palette is the sky
 *
 * Returns: (transfer full) (nullable): the key of the colour that wins there, if it can be edited
 */
char *pl_theme_find_colour_key(const PlTheme *theme, const PlLayout *layout, gboolean boss,
                               guint slot);

/* Pixels are 0xAARRGGBB, as cairo has them. */
typedef struct {
    guint32 pixels[PL_METATILE_SIZE][PL_METATILE_SIZE]; /* all opaque */
    guint16 covered[PL_METATILE_SIZE]; /* bit x is clear where the backdrop shows */
} PlMetatileImage;

typedef struct {
    guint32 pixels[PL_TILE_SIZE][PL_TILE_SIZE]; /* opaque, or 0 */
} PlSpriteImage;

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

/** Returns: what a cached picture keeps: the revision of its @source, mixed with the master
 * palette's */
PlRevision pl_art_revision(PlRevision source);

/** Returns: (transfer full): art that may be used for as long as @layout lasts */
PlArt *pl_art_new(const PlLayout *layout, const PlTheme *theme);

/** Returns: (transfer full): the art of pl_theme_for_scene() */
PlArt *pl_art_new_for_scene(const PlGame *game, const PlScene *scene, const PlPlace *place);

/** Returns: (transfer full): that of @sample, with the colours and tiles that are @shown's own */
PlArt *pl_art_new_for_sample(const PlGame *game, const PlScene *sample, const PlScene *shown);

void pl_art_free(PlArt *art);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlArt, pl_art_free)

guint32 pl_art_get_backdrop(const PlArt *art);

/** Returns: (transfer none): an image that lasts as long as @art */
const PlMetatileImage *pl_art_get_metatile(PlArt *art, guint8 metatile);

PlSpriteImage pl_art_get_sprite(const PlArt *art, guint tile, guint attributes);

/** Returns: one of the background's tiles in @palette, with 0 where the backdrop shows */
PlSpriteImage pl_art_get_tile(const PlArt *art, guint8 tile, guint palette);

/* Each returns a bit for every slot that some pixel shows. The sky does not count for sprites. */
guint32 pl_art_find_tile_slots(const PlArt *art, guint8 tile, guint palette);
guint32 pl_art_find_metatile_slots(const PlArt *art, guint8 metatile);
guint32 pl_art_find_sprite_slots(const PlArt *art, guint tile, guint attributes);

/** Returns: the colour, from 0 to 3, of a pixel of one of the background's tiles */
guint pl_tile_get_pixel(const PlLayout *layout, guint8 tile, guint x, guint y);
