/* pl-rewind.h: a stack of console snapshots that forgets its oldest ones.
 *
 * Only the top is kept whole. Each one below is kept as the words in which it differs from the one
 * above, which for a frame of play is about a twentieth.
 */
#pragma once

#include <glib.h>

typedef struct PlRewind PlRewind;

/** @snapshot_size is a multiple of 8, and @max_bytes the most memory to use. */
PlRewind *pl_rewind_new(gsize snapshot_size, gsize max_bytes);
void pl_rewind_free(PlRewind *rewind);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlRewind, pl_rewind_free)

void pl_rewind_push(PlRewind *rewind, const void *snapshot);

/** Drops the top, unless it is the only one. Returns: (nullable): the new top, if there is one */
const void *pl_rewind_pop(PlRewind *rewind);

guint pl_rewind_get_length(const PlRewind *rewind);
gsize pl_rewind_get_bytes(const PlRewind *rewind);
