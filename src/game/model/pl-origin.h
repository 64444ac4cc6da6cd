/* pl-origin.h: where a game was found in its ROM, which is what saving has to know.
 *
 * It is filled in while the game is opened. All copies share it, and nothing but its last three
 * members changes after that.
 */
#pragma once

#include "game/layout/pl-layout.h"

typedef struct PlStorage PlStorage;

/** Where the game finds one stream. */
typedef struct {
    guint8 entry; /* of the address tables */
    guint8 bank;
    guint16 address;
    gssize offset; /* in the ROM's file; -1 where the address is not of ROM */
    guint size;
    guint seam;  /* unless 0, the bytes from this one on are in another bank, */
    gssize leap; /* which is so much further on in the file */
} PlLocation;

/** Returns: the offset in the ROM's file of byte @index of a stream that is of ROM */
static inline gsize pl_location_locate(const PlLocation *location, guint index)
{
    return location->offset + index + (index >= location->seam ? location->leap : 0);
}

/** How a stream lies among the others; see pl-overlap.h. Sizes count from its first byte. */
typedef struct {
    gboolean runs_on; /* it has no end of its own, or its pointer aims into other bytes */
    guint own_size;   /* up to where the bytes of others begin */
    guint used_size;  /* as far as it is its own, or the game can read it */
    gssize knot;      /* the first offset of all that overlap it, and of those that overlap them */
} PlOverlap;

/** Where the ROM has an area. Its id is its index among these, plus 1. */
typedef struct {
    guint8 pointer;
    PlLocation locations[PL_N_STREAMS];
    PlOverlap overlaps[PL_N_STREAMS];
    guint home; /* as in PlPlannedArea */
} PlStoredArea;

typedef struct {
    const PlStorage *storage;
    PlStoredArea areas[PL_N_POINTERS]; /* in order of pointer */
    guint n_areas;
    GArray *spans;                        /* PlSegment: where streams may go */
    gboolean owned_loops[PL_TABLE_REACH]; /* the entries of the loop tables that areas took */
    char *damage;                         /* see pl-damage.h */
    gboolean has_lost_levels;

    /* Each is worked out once, when it is first asked for. */
    gsize builder;         /* a PlBuilder */
    gsize promise;         /* 1 more than what pl_game_get_promise() returns */
    guint8 *foreign_music; /* see pl_music_source_get_foreign() */
} PlOrigin;

/** Returns: (nullable): where the ROM has area @id; %NULL for one that was made since */
static inline const PlStoredArea *pl_origin_find_area(const PlOrigin *origin, PlId id)
{
    return id >= 1 && id <= origin->n_areas ? &origin->areas[id - 1] : NULL;
}

/** Returns: stream @index of the PL_N_STREAMS that each stored area has */
static inline const PlLocation *pl_origin_get_location(const PlOrigin *origin, guint index)
{
    return &origin->areas[index / PL_N_STREAMS].locations[index % PL_N_STREAMS];
}

/** Returns: how that stream lies among the others */
static inline const PlOverlap *pl_origin_get_overlap(const PlOrigin *origin, guint index)
{
    return &origin->areas[index / PL_N_STREAMS].overlaps[index % PL_N_STREAMS];
}

/** Returns: whether an unused area has only an end marker here, and so reads as an empty one */
static inline gboolean pl_location_is_stub(const PlLocation *location)
{
    return location->offset < 0 && location->size == 1;
}
