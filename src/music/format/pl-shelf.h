/* pl-shelf.h: the bytes of many patterns in one string, sharing all that they can.
 *
 * Each voice must lie within PL_MAX_PATTERN_BYTES after the start of its melody. A *seam* is a
 * place that no voice runs across. Bytes go in only at seams, and only where they push no voice out
 * of reach, so a shelf is sound after every step.
 */
#pragma once

#include "music/format/pl-decode.h"
#include "music/format/pl-encode.h"

#define PL_SHELF_SEATS (PL_MAX_PATTERNS + PL_N_TUNES)

/** Where the voices of one pattern are. It is empty if its melody is. */
typedef struct {
    PlByteRun voices[PL_N_VOICES];
} PlSeat;

typedef struct {
    guint size, n_seats;
    PlSeat seats[PL_SHELF_SEATS];
    guint8 bytes[PL_SHELF_SEATS * PL_MAX_PATTERN_BYTES];
} PlShelf;

/** Returns: (transfer full): an empty one; free it with g_free() */
PlShelf *pl_shelf_new(guint n_seats);

/** Starts an empty shelf with patterns that a ROM has, one or %NULL for each seat. They keep their
 * order and what they share; only the bytes that none of them reads are left out. */
void pl_shelf_stock(PlShelf *shelf, const PlDriver *driver, const PlStoredPattern *const *stored);

/** Puts a pattern in an empty @seat, where it adds the fewest bytes. Returns: whether it is within
 * reach */
gboolean pl_shelf_add(PlShelf *shelf, guint seat, const PlPatternBytes *bytes);

/** Takes it out and puts it in again, now that there is more to share, unless that takes more
 * bytes. */
void pl_shelf_improve(PlShelf *shelf, guint seat, const PlPatternBytes *bytes);

/** Returns: the first place after @start at which the shelf may be cut in two */
guint pl_shelf_find_cut(const PlShelf *shelf, guint start);
