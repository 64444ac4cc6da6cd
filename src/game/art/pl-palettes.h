/* pl-palettes.h: where the game keeps each colour, and which of them it shows when.
 *
 * The console has 32 slots: four palettes for the background, then four for sprites. The game fills
 * them from several sources, each over the last. A source here has only the colours that count,
 * and none that the game overwrites.
 */
#pragma once

#include "game/layout/pl-layout.h"

#define PL_PALETTE_COLOURS 4
#define PL_N_PALETTES 4
#define PL_N_COLOUR_SLOTS (2 * PL_N_PALETTES * PL_PALETTE_COLOURS)

#define PL_BACKGROUND_SLOT(palette, colour) ((palette)*PL_PALETTE_COLOURS + (colour))
#define PL_SPRITE_SLOT(palette, colour) PL_BACKGROUND_SLOT(PL_N_PALETTES + (palette), colour)
#define PL_SKY_SLOT 0

#define PL_TEXT_PALETTE 2 /* of the background: the status bar's */
#define PL_COIN_PALETTE 3 /* likewise; its first colour flashes */
#define PL_COIN_SLOT PL_BACKGROUND_SLOT(PL_COIN_PALETTE, 1)
#define PL_PLAYER_PALETTE 0

#define PL_N_GUESTS 7

/** Where two sources lead to the same byte, it belongs to the first. */
typedef enum {
    PL_SOURCE_PLAYER_1,
    PL_SOURCE_PLAYER_2,
    PL_SOURCE_FIERY,
    PL_SOURCE_COINS, /* its slots are the steps of the flashing */
    PL_SOURCE_OVERWORLD,
    PL_SOURCE_UNDERGROUND,
    PL_SOURCE_WATER,
    PL_SOURCE_CASTLE,
    PL_SOURCE_NIGHT, /* the colour modes, in their order */
    PL_SOURCE_SNOW,
    PL_SOURCE_NIGHT_SNOW,
    PL_SOURCE_GREY,
    PL_SOURCE_MUSHROOMS,
    PL_SOURCE_BOWSER,
    PL_SOURCE_AREA, /* these two are in an area's setup, and in no table of the ROM */
    PL_SOURCE_AREA_BOWSER,
    PL_SOURCE_CARDS, /* the screens of lives, time up and game over */
    PL_SOURCE_ENDING,
    PL_SOURCE_FADE,
    PL_SOURCE_FADE_SKIES, /* its slots are steps too */
    PL_SOURCE_GUEST,      /* one for each world */
    PL_N_SOURCES = PL_SOURCE_GUEST + PL_N_GUESTS,
} PlColourSource;

typedef struct {
    PlColourSource source;
    guint slot;
    gboolean is_set; /* the source fills this slot */
    guint8 value;    /* one of the console's 64 */
    gssize offset;   /* in the ROM's file; -1 if it cannot be edited */
} PlColour;

/** Reads the @colours of @source, by slot. */
void pl_colour_source_read(PlColourSource source, const PlLayout *layout,
                           PlColour colours[PL_N_COLOUR_SLOTS]);

PlColourSource pl_colour_source_for_type(PlAreaType type);

static inline gboolean pl_colour_source_is_own(PlColourSource source)
{
    return source == PL_SOURCE_AREA || source == PL_SOURCE_AREA_BOWSER;
}

/** Returns: which of a PlSetup's colours fills @slot for @source, or -1. The player has no use for
 * his three, so those are Bowser's. */
int pl_setup_find_colour(PlColourSource source, guint slot);

/** Reads one of those two sources. It fills no slot if @setup has no colours. */
void pl_setup_read_colours(const PlSetup *setup, PlColourSource source,
                           PlColour colours[PL_N_COLOUR_SLOTS]);

static inline gboolean pl_colour_source_has_steps(PlColourSource source)
{
    return source == PL_SOURCE_COINS || source == PL_SOURCE_FADE_SKIES;
}

/** Returns: through how many colours the coins flash */
guint pl_layout_count_coin_steps(const PlLayout *layout);

typedef enum {
    PL_OUTFIT_PLAYER_1,
    PL_OUTFIT_PLAYER_2,
    PL_OUTFIT_FIERY,
    PL_N_OUTFITS,
} PlOutfit;

typedef enum {
    PL_OCCASION_PLAY,   /* the title screen too */
    PL_OCCASION_CARD,   /* lives, time up or game over, in whatever area */
    PL_OCCASION_ENDING, /* a disk's last room; in other games, the same as play */
} PlOccasion;

/** All that the colours on the screen depend on. */
typedef struct {
    PlAreaType type;
    guint colour_mode; /* as in PlScenery */
    gboolean mushrooms;
    gboolean boss; /* the axe is near */
    PlOutfit outfit;
    PlOccasion occasion;
    guint coin_step;
    PlSetup setup;
} PlColouring;

/** Finds the colour that wins in each slot. The first of every palette is the sky. */
void pl_colouring_resolve(const PlColouring *colouring, const PlLayout *layout,
                          PlColour colours[PL_N_COLOUR_SLOTS]);

/** Gives @setup colours of its own that look just as @colouring does. */
void pl_setup_take_colours(PlSetup *setup, const PlColouring *colouring, const PlLayout *layout);
