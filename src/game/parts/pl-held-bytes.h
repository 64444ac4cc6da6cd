/* pl-held-bytes.h: the bytes of a part that is edited in place, in several versions of a game.
 *
 * Each is named by its offset in one version. The others are as large, or expanded.
 */
#pragma once

#include "game/parts/pl-merging.h"

typedef struct {
    PlPartId id;
    const PlGame *base; /* that version */
} PlHeldBytes;

/** Returns: where @game has the byte at @offset of the base */
gsize pl_held_bytes_locate(const PlHeldBytes *held, const PlGame *game, gsize offset);
guint8 pl_held_bytes_get(const PlHeldBytes *held, const PlGame *game, gsize offset);
gboolean pl_held_bytes_has(const PlHeldBytes *held, const PlGame *game, gsize offset);

/** Returns: (transfer full): the offsets at which @a and @b differ; none if that cannot be told */
GArray *pl_held_bytes_compare(const PlHeldBytes *held, const PlGame *a, const PlGame *b);

/** Gives @game the bytes of @from. Returns: whether they match then; if not, it is as it was */
gboolean pl_held_bytes_copy(const PlHeldBytes *held, const PlGame *from, PlGame *game);

/** Gives the result our very bytes, if only we have changed the part. Returns: whether it did */
gboolean pl_held_bytes_carry(const PlHeldBytes *held, PlMerge *merge);

/* Recovery keeps bytes, since how things are packed may depend on the order of the edits. */
#define PL_HELD_BYTES_TYPE "a(uy)"
GVariant *pl_held_bytes_serialise(PlPartId id, const PlGame *game);
gboolean pl_held_bytes_deserialise(PlPartId id, PlGame *game, GVariant *value);
