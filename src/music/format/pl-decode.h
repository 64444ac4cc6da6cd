/* pl-decode.h: reading a tune by following its bytes as the driver would, at both speeds. */
#pragma once

#include "music/format/pl-rows.h"

typedef struct {
    guint16 start, size; /* no size: the voice is not played */
} PlByteRun;

/** Where a pattern was found. */
typedef struct {
    PlTuneId tune;
    const PlPattern *pattern; /* the tune's */
    guint header, address;
    PlByteRun spans[PL_N_VOICES]; /* all that is read, counted from @address */
    PlRow row;
} PlStoredPattern;

/**
 * pl_tune_decode:
 * @stored: (nullable): gets a PlStoredPattern for each of its patterns
 *
 * Any bytes are a tune, though not always one that passes pl_tune_check().
 *
 * Returns: (transfer full) (nullable): the tune of @kit; %NULL if its order has no end
 */
PlTune *pl_tune_decode(const PlDriver *driver, const PlKit *kit, GArray *stored);
