/* pl-uses.h: what is known of each byte of a segment that holds streams. */
#pragma once

#include "game/model/pl-game.h"

/** More than this between two streams is no hole in the levels, but the rest of the game. */
#define PL_LONGEST_GAP 2048

/** So many equal bytes of filler are more than any table has. */
#define PL_LEAST_PADDING PL_TABLE_REACH

/* Of two uses of one byte, the later counts. */
typedef enum {
    PL_USE_UNKNOWN,
    PL_USE_SPILL,     /* a stream runs on over it; see pl-overlap.h */
    PL_USE_BORROWED,  /* such a stream, as far as the game can read it */
    PL_USE_STUB,      /* see pl_location_is_stub() */
    PL_USE_TABLE_END, /* it follows a table whose length is not known */
    PL_USE_DATA,      /* the program reads it, or points to it */
    PL_USE_CODE,
    PL_USE_STREAM,
    PL_USE_TABLE, /* that the layout names */
} PlUse;

typedef struct {
    PlUse use;
    guint user; /* the id of the area that runs on, or the offset of the instruction that reads */
} PlByteUse;

/** @is_for_levels: as for pl_pool_search()
 * Returns: (transfer full): one for each byte of @segment, from its streams and tables alone */
PlByteUse *pl_uses_new(const PlGame *game, const PlSegment *segment, gboolean is_for_levels);

/** Adds what the program runs and reads, which takes longer to find. */
void pl_uses_add_program(PlByteUse *uses, const PlGame *game, const PlSegment *segment);

static inline gboolean pl_byte_is_filler(guint8 byte)
{
    return byte == PL_SPARE_BYTE || byte == 0;
}
