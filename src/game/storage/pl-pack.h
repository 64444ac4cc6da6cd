/* pl-pack.h: fitting blocks of bytes into ranges of addresses, while moving as few as possible. */
#pragma once

#include <glib.h>

#define PL_NOWHERE (-1)

typedef struct {
    int start, end;
} PlRange;

typedef struct {
    int size;
    int old_address; /* or PL_NOWHERE */
    int address;     /* the result */
} PlBlock;

/** Returns: whether one of @ranges holds all of @inner */
gboolean pl_ranges_hold(const GArray *ranges, PlRange inner);

/**
 * pl_pack:
 * @ranges: in order, and apart
 * @blocks: of two that want the same bytes, the earlier has the better claim
 *
 * The search for the fewest moves is exact up to two blocks besides those that no longer fit. It
 * then tries up to eight of those near the holes, and last slides the shortest run of blocks aside.
 *
 * Returns: whether all blocks fit
 */
gboolean pl_pack(const PlRange *ranges, guint n_ranges, PlBlock *blocks, guint n_blocks);
