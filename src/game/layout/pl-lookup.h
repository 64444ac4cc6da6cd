/* pl-lookup.h: how the game gets from a world to an area's streams. Like the game, it checks no
 * index, so it answers for glitch worlds too. It reads the ROM as it is, without edits.
 */
#pragma once

#include "game/layout/pl-layout.h"
#include "level/model/pl-area.h"

#define PL_AREAS_PER_TYPE 32
#define PL_POINTER_MASK (PL_N_POINTERS - 1)

typedef enum {
    PL_STREAM_OBJECTS,
    PL_STREAM_ENEMIES,
    PL_N_STREAMS,
} PlStreamKind;

/** The three tables that lead to one kind of stream. */
typedef struct {
    PlSymbol bases, low, high;
} PlAddressTables;

extern const PlAddressTables pl_address_tables[PL_N_STREAMS];

/** Where the game finds one stream. */
typedef struct {
    guint8 entry; /* of the address tables */
    guint8 bank;
    guint16 address;
    gssize offset; /* in the ROM's file; -1 where the address is not of ROM */
    guint size;
} PlLocation;

static inline PlAreaType pl_pointer_get_type(guint8 pointer)
{
    return (PlAreaType)((pointer & PL_POINTER_MASK) / PL_AREAS_PER_TYPE);
}

static inline guint pl_pointer_get_index(guint8 pointer)
{
    return pointer % PL_AREAS_PER_TYPE;
}

static inline guint8 pl_make_pointer(PlAreaType type, guint index)
{
    return type * PL_AREAS_PER_TYPE + index;
}

/* In a game with two series, the editor keeps the series in the top bit, which the game ignores. */
static inline guint8 pl_pointer_in_series(guint8 pointer, guint series)
{
    return series * PL_N_POINTERS | (pointer & PL_POINTER_MASK);
}

static inline guint pl_pointer_get_series(guint8 pointer)
{
    return pointer / PL_N_POINTERS;
}

/** Returns: the entry of the level table that the game reads */
guint8 pl_lookup_level_entry(const PlLayout *layout, guint world, guint area_number);

PlLocation pl_lookup_stream(const PlLayout *layout, PlRom *rom, guint8 pointer, PlStreamKind kind);

/** Returns: whether the stream at @location has its end marker */
gboolean pl_lookup_is_ended(PlRom *rom, const PlLocation *location, PlStreamKind kind);

/** Returns: (transfer full): the area made of these streams; one that is not in ROM is left empty
 */
PlArea *pl_lookup_area(const PlLayout *layout, PlRom *rom, guint8 pointer,
                       const PlLocation locations[PL_N_STREAMS]);

/** Returns: how many entries of the address tables are this type's own */
guint pl_lookup_count_areas(const PlLayout *layout, PlAreaType type);
