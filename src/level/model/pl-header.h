/* pl-header.h: the settings with which an area starts, and the names of their values. */
#pragma once

#include "level/model/pl-setup.h"

#define PL_HEADER_SIZE 2
#define PL_N_FLOORS 16
#define PL_FIRST_WALKING_ENTRANCE 6

typedef enum {
    PL_STYLE_TREES,
    PL_STYLE_MUSHROOMS,
    PL_STYLE_CANNONS,
    PL_STYLE_CLOUD,
} PlStyle;

/* One field holds either a foreground or, from PL_COLOURS_NIGHT on, a colour mode. */
typedef enum {
    PL_FOREGROUND_NONE,
    PL_FOREGROUND_UNDER_WATER,
    PL_FOREGROUND_WALL,
    PL_FOREGROUND_OVER_WATER,
    PL_COLOURS_NIGHT,
    PL_COLOURS_SNOW,
    PL_COLOURS_NIGHT_SNOW,
    PL_COLOURS_GREY,
} PlForeground;

typedef struct {
    guint8 timer;
    guint8 entrance;
    guint8 foreground; /* a PlForeground */
    guint8 style;      /* a PlStyle */
    guint8 background;
    guint8 floor;
    PlSetup setup; /* the header's two bytes do not hold this */
} PlHeader;

/** The settings that the header starts and that change records alter. */
typedef struct {
    guint8 floor, background;
    guint8 foreground;  /* below PL_COLOURS_NIGHT */
    guint8 colour_mode; /* 0, or a PlForeground from PL_COLOURS_NIGHT on */
} PlScenery;

typedef enum {
    PL_FIELD_TIMER,
    PL_FIELD_ENTRANCE,
    PL_FIELD_FOREGROUND,
    PL_FIELD_STYLE,
    PL_FIELD_BACKGROUND,
    PL_FIELD_FLOOR,
    PL_N_FIELDS,
} PlField;

typedef struct {
    PlName name;
    guint n_values;
    const PlName *values;
} PlFieldInfo;

const PlFieldInfo *pl_field_info(PlField field);

guint pl_header_get(const PlHeader *header, PlField field);
void pl_header_set(PlHeader *header, PlField field, guint value);
gboolean pl_header_equal(const PlHeader *a, const PlHeader *b);

/** Returns: whether the game walks the player into a pipe, as it does before 1-2 */
static inline gboolean pl_header_walks_in(const PlHeader *header)
{
    return header->entrance >= PL_FIRST_WALKING_ENTRANCE;
}

PlHeader pl_header_decode(const guint8 bytes[PL_HEADER_SIZE]);
void pl_header_encode(const PlHeader *header, guint8 bytes[PL_HEADER_SIZE]);

PlScenery pl_header_get_scenery(const PlHeader *header);

/** Applies a value of the header's foreground field, which may be a colour mode. */
void pl_scenery_set_foreground(PlScenery *scenery, PlForeground value);

/** Cloud is one of the four styles, so switching it on or off leaves an area with trees.
 * Returns: the header that the area would need in order to have the cloud setting of @context */
PlHeader pl_header_in_context(const PlHeader *header, const PlContext *context);
