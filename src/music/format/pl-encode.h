/* pl-encode.h: the bytes of one pattern, a string for each voice. */
#pragma once

#include "music/format/pl-decode.h"

typedef struct {
    GByteArray *voices[PL_N_VOICES]; /* %NULL for one that is not played */
    /* The drums as they are heard, without repeating. Any bytes that give these will do. */
    GByteArray *beats;
    guint least_offsets[PL_N_VOICES]; /* 1 where an offset of 0 means something else */
    PlRowPlace row;
} PlPatternBytes;

/**
 * pl_pattern_encode:
 * @before: (nullable): what the ROM has in its place. At another tempo, it gets the same bytes.
 * @bytes: clear it whatever comes of this
 *
 * Checks @pattern, and has @rows choose a row for it.
 */
gboolean pl_pattern_encode(const PlPattern *pattern, const PlKit *kit,
                           const PlStoredPattern *before, PlRows *rows, PlPatternBytes *bytes,
                           GError **error);

void pl_pattern_bytes_clear(PlPatternBytes *bytes);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlPatternBytes, pl_pattern_bytes_clear)
