/* pl-annex.h: what follows the end marker of a wide stream. See docs/expansion.md.
 *
 * An annex is sections and then PL_ANNEX_END. A section is its number, its size in two bytes, and
 * its contents. The engine in game/lift reads them.
 */
#pragma once

#include "level/format/pl-record.h"
#include "level/model/pl-area.h"

/** Ends an annex, and each section that is a list. */
#define PL_ANNEX_END 0xFF

/** Returns: how many of the @size bytes at @data are an annex; 0 if they hold no whole one */
gsize pl_annex_measure(const guint8 *data, gsize size);

/* Each gives @area, which has the things of the stream's records, what @annex holds. */
void pl_object_annex_decode(PlArea *area, const guint8 *annex, gsize size);
void pl_enemy_annex_decode(PlArea *area, const guint8 *annex, gsize size);

/* Each adds an annex to @stream, whose @records gain one for each tile or own link. It holds what
 * the game of @area is able to use. */
void pl_object_annex_encode(const PlArea *area, GByteArray *stream, GArray *records);
void pl_enemy_annex_encode(const PlArea *area, GByteArray *stream, GArray *records);

/** Returns: (transfer full): a PlObject without an id for each tile in @annex, in its order */
GArray *pl_annex_list_tiles(const guint8 *annex, gsize size);
