/* pl-catalogue.h: what differs between games that speak the level format.
 *
 * A catalogue is data: which kinds a game has and under which codes, which metatile numbers its
 * drawing code writes, and what each metatile is.
 */
#pragma once

#include "level/model/pl-enemy.h"
#include "level/model/pl-metatile.h"
#include "level/model/pl-object.h"

/* A record's row selects a family, and some bits of its second byte a code within it. Where a kind
 * has several codes, the first in this order is the usual one. */
typedef enum {
    PL_FAMILY_LARGE,  /* rows 0-11: bits 6-4, if not 0; an enterable pipe counts as code 0 */
    PL_FAMILY_ROW_12, /* bits 6-4 */
    PL_FAMILY_ROW_14, /* bit 6 */
    PL_FAMILY_ROW_13, /* bits 5-0 */
    PL_FAMILY_ROW_15, /* bits 6-4 */
    PL_FAMILY_SMALL,  /* rows 0-11: bits 3-0 */
    PL_N_FAMILIES,
} PlFamily;

typedef struct {
    PlFamily family;
    guint number;
} PlCode;

typedef struct {
    const PlObjectKind *kinds; /* by code */
    guint n_kinds;
} PlFamilyCodes;

typedef struct {
    guint8 first, last;
    PlMetatileKind kind;
} PlMetatileRange;

typedef struct {
    guint8 left, middle, right;
} PlLedgeMetatiles;

/** The metatile numbers that stand in a game's drawing code, and not in its tables. */
typedef struct {
    PlLedgeMetatiles tree, mushroom;
    guint8 trunk;
    guint8 stem_top, stem; /* 0 where mushroom-style ledges float */
    guint8 cannon_barrel, cannon_neck, cannon_base;
    guint8 spring_top, spring_bottom;
    guint8 water_pipe_top, water_pipe_bottom;
    guint8 flagpole_top, flagpole, flag_ball;
    guint8 bridge_rail, bridge;
    guint8 rope, blank;
    guint8 water_surface, water;
    guint8 question_block, used_block, square_block;
    guint8 dull_brick, dirt, masonry, cloud;
} PlMetatiles;

typedef struct {
    const char *id; /* the word by which area files name the game */
    PlFamilyCodes families[PL_N_FAMILIES];
    const PlMetatiles *metatiles;
    const PlMetatileRange *ranges; /* what each metatile number is */
    guint n_ranges;
    guint n_item_bricks; /* how far the dull ones are from the shiny ones in their table */
    PlEnemyKind enemy_4; /* the one enemy code whose meaning differs */
    const char *const *enemy_labels; /* by kind, where they differ; or NULL */
} PlCatalogue;

/* These numbers are stored in ROM descriptors. */
typedef enum {
    PL_CATALOGUE_SMB = 0,
    PL_CATALOGUE_PLUMB_BOB = 1, /* the same codes, with its own creatures' names */
    PL_CATALOGUE_LOST_LEVELS = 2,
    PL_CATALOGUE_ALL_NIGHT = 3,
    PL_N_CATALOGUES,
} PlCatalogueId;

const PlCatalogue *pl_catalogue_get(PlCatalogueId id);

/** Returns: whether the game has @kind, whose usual code is then stored in @code */
gboolean pl_catalogue_find_code(const PlCatalogue *catalogue, PlObjectKind kind, PlCode *code);

gboolean pl_catalogue_has_object(const PlCatalogue *catalogue, PlObjectKind kind);
gboolean pl_catalogue_has_enemy(const PlCatalogue *catalogue, PlEnemyKind kind);

/** Returns: the translated name that @kind has in this game */
const char *pl_catalogue_enemy_label(const PlCatalogue *catalogue, PlEnemyKind kind);

/** Returns: what the metatile with this number is */
PlMetatileKind pl_catalogue_identify_metatile(const PlCatalogue *catalogue, guint8 metatile);

/** Returns: whether the game has @object; an undefined record needs its own game's spelling */
static inline gboolean pl_catalogue_can_hold(const PlCatalogue *catalogue, const PlObject *object)
{
    return object->kind == PL_OBJECT_RAW
               ? object->spelling != 0
               : object->kind == PL_OBJECT_TILE || pl_catalogue_has_object(catalogue, object->kind);
}
