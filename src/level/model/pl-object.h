/* pl-object.h: the things of an object stream, as people see them, and what is known of each kind.
 *
 * The kinds are those of all supported games. pl-catalogue.h has each game's, with their codes.
 */
#pragma once

#include "level/model/pl-header.h"

typedef enum {
    PL_OBJECT_BRICK_ROW,
    PL_OBJECT_BRICK_COLUMN,
    PL_OBJECT_SOLID_ROW,
    PL_OBJECT_SOLID_COLUMN,
    PL_OBJECT_STAIRS,
    PL_OBJECT_USED_BLOCK,
    PL_OBJECT_TILE, /* any metatile, over all objects. It takes no slot, and no catalogue has it */

    PL_OBJECT_COIN_ROW,
    PL_OBJECT_QUESTION_COIN,
    PL_OBJECT_QUESTION_POWER_UP,
    PL_OBJECT_QUESTION_POISON,
    PL_OBJECT_QUESTION_ROW_HIGH,
    PL_OBJECT_QUESTION_ROW_LOW,
    PL_OBJECT_BRICK_POWER_UP,
    PL_OBJECT_BRICK_POISON,
    PL_OBJECT_BRICK_VINE,
    PL_OBJECT_BRICK_STAR,
    PL_OBJECT_BRICK_COINS,
    PL_OBJECT_BRICK_ONE_UP,
    PL_OBJECT_HIDDEN_COIN,
    PL_OBJECT_HIDDEN_ONE_UP,
    PL_OBJECT_HIDDEN_POISON,
    PL_OBJECT_HIDDEN_POWER_UP,

    PL_OBJECT_PIPE,
    PL_OBJECT_ENTERABLE_PIPE,
    PL_OBJECT_EXIT_PIPE,
    PL_OBJECT_WATER_PIPE,
    PL_OBJECT_INTRO_PIPE,
    PL_OBJECT_HANGING_PIPE_HIGH,
    PL_OBJECT_HANGING_PIPE_LOW,

    PL_OBJECT_HOLE,
    PL_OBJECT_POOL,
    PL_OBJECT_LEDGE,
    PL_OBJECT_BRIDGE_HIGH,
    PL_OBJECT_BRIDGE_MIDDLE,
    PL_OBJECT_BRIDGE_LOW,
    PL_OBJECT_SPRING,
    PL_OBJECT_PULLEY,
    PL_OBJECT_ROPE,
    PL_OBJECT_BALANCE_ROPE,

    PL_OBJECT_FLAGPOLE,
    PL_OBJECT_CASTLE,
    PL_OBJECT_CASTLE_BRIDGE,
    PL_OBJECT_CHAIN,
    PL_OBJECT_AXE,

    PL_OBJECT_FLOOR_CHANGE,
    PL_OBJECT_FOREGROUND_CHANGE,
    PL_OBJECT_SCROLL_LOCK,
    PL_OBJECT_WARP_ZONE,
    PL_OBJECT_LOOP,
    PL_OBJECT_FISH_FRENZY,
    PL_OBJECT_BULLET_FRENZY,
    PL_OBJECT_STOP_FRENZY,
    PL_OBJECT_WIND_ON,
    PL_OBJECT_WIND_OFF,

    PL_OBJECT_FLAG_BALLS,
    PL_OBJECT_NOTHING,
    PL_OBJECT_RAW, /* a record that is undefined or out of range; its spelling is all there is */
    PL_N_OBJECT_KINDS,
} PlObjectKind;

typedef enum {
    PL_OBJECT_GROUP_BLOCKS,
    PL_OBJECT_GROUP_ITEMS,
    PL_OBJECT_GROUP_PIPES,
    PL_OBJECT_GROUP_TERRAIN,
    PL_OBJECT_GROUP_GOALS,
    PL_OBJECT_GROUP_COMMANDS,
    PL_OBJECT_GROUP_ODDITIES,
    PL_N_OBJECT_GROUPS,
} PlObjectGroup;

typedef enum {
    PL_AXIS_NONE,
    PL_AXIS_X,
    PL_AXIS_Y,
} PlAxis;

/** What comes out of a block. */
typedef enum {
    PL_CONTENTS_NONE,
    PL_CONTENTS_COIN,
    PL_CONTENTS_COINS,
    PL_CONTENTS_POWER_UP,
    PL_CONTENTS_POISON,
    PL_CONTENTS_VINE,
    PL_CONTENTS_STAR,
    PL_CONTENTS_ONE_UP,
} PlContents;

typedef enum {
    PL_OBJECT_IS_COMMAND = 1 << 0, /* draws nothing in its own column */
    PL_OBJECT_IS_HIDDEN = 1 << 1,  /* a block that shows only once it is hit */
    PL_OBJECT_LEADS_AWAY = 1 << 2, /* takes the player to where the last link points */
} PlObjectFlags;

typedef struct {
    PlName name;
    PlObjectGroup group;
    int min_row, max_row; /* equal where the row is fixed */
    PlAxis axis;          /* along which the length counts; but see pl_object_get_axis() */
    int min_length, max_length, usual_length;
    int width, height; /* where the length does not decide; a height of 0 reaches the bottom */
    PlContents contents;
    PlObjectFlags flags;
} PlObjectInfo;

/** Whether a pipe has a plant. Expanded ROMs store these numbers. */
typedef enum {
    PL_PLANT_USUAL, /* as the game decides for the level */
    PL_PLANT_NONE,
    PL_PLANT_ALWAYS,
    PL_N_PLANTS,
} PlPlant;

/* A spelling is a record without its column and page flag: row << 8 | second byte, and this bit. */
#define PL_SPELLING_SET 0x8000

typedef struct {
    PlId id;
    PlObjectKind kind;
    int column;
    int row;    /* of the top; of the mouth for an exit pipe; of the lowest step for stairs */
    int length; /* in cells; 1 for kinds that have none */
    guint8 floor, background; /* for PL_OBJECT_FLOOR_CHANGE */
    guint8 foreground;        /* for PL_OBJECT_FOREGROUND_CHANGE */
    guint8 metatile;          /* for PL_OBJECT_TILE */
    guint8 plant;             /* a PlPlant, for pipes that can have one */
    /* Where the record is not the usual one for this object, or else 0. It is kept for as long as
     * it still means the object, so edits need not clear it. */
    guint16 spelling;
} PlObject;

const PlObjectInfo *pl_object_info(PlObjectKind kind);
const PlName *pl_object_group_name(PlObjectGroup group);
gboolean pl_object_kind_from_id(const char *id, PlObjectKind *kind);

/** Returns: the translated name of @kind; a ledge is a tree, mushroom or cannon by @style */
const char *pl_object_kind_label(PlObjectKind kind, PlStyle style);

/** Returns: the variant of a bridge, row of ? blocks or hanging pipe nearest to @row, or @kind */
PlObjectKind pl_object_kind_for_row(PlObjectKind kind, int row);

/** Returns: an object of the usual length, without an id, as near to @row as its kind allows */
PlObject pl_object_make(PlObjectKind kind, int column, int row);

/** Changes the kind, keeping as much of the row and length as the new kind allows. */
void pl_object_retype(PlObject *object, PlObjectKind kind);

/** Returns: whether the row, length and values are in the ranges of the object's kind */
gboolean pl_object_is_valid(const PlObject *object);

/** Returns: whether both are the same in all but id and spelling */
gboolean pl_object_equal(const PlObject *a, const PlObject *b);

gboolean pl_object_kind_has_plant(PlObjectKind kind);

/** Returns: the names of all PL_N_PLANTS, in order */
const PlName *pl_plant_names(void);

/** Returns: what a game must be able to do for @object, beyond having its kind */
PlAbilities pl_object_get_needs(const PlObject *object);

PlAxis pl_object_get_axis(const PlObject *object, PlStyle style);

/** Returns: the cells that the object is meant to cover, clipped to the rows of the area */
PlRect pl_object_get_bounds(const PlObject *object, PlStyle style);
