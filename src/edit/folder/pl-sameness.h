/* pl-sameness.h: which areas are the same, although nothing in a ROM or a file names them. */
#pragma once

#include "game/model/pl-areas.h"

/** Returns: (transfer full): a copy with its lists in the one order that files have */
PlArea *pl_area_copy_sorted(const PlArea *area);

/** Returns: whether @a and @b would be saved with the same bytes in that stream */
gboolean pl_area_has_same_stream(const PlArea *a, const PlArea *b, PlStreamKind kind,
                                 const PlCatalogue *catalogue);

/** Returns: whether the end of a bank cuts that source short, so that no file can bring it back */
gboolean pl_area_is_cut_short(const PlArea *area, PlStreamKind kind);

/** Returns: whether the area @read from a file holds all that a file can say of @own */
gboolean pl_area_is_unchanged(const PlArea *read, const PlArea *own, const PlCatalogue *catalogue);

/** If the game's own parser can hold @area but is short of slots for it, gives it the source with
 * which an expanded ROM loses the same objects. */
void pl_area_keep_losses(PlArea *area, const PlCatalogue *catalogue);

/** The areas of one type, in order of pointer. One of which nothing is known is %NULL. */
typedef struct {
    const PlArea *areas[PL_AREAS_PER_TYPE];
    guint count;
} PlAreaRow;

PlAreaRow pl_game_get_area_row(const PlGame *game, guint rank);

/**
 * pl_area_row_follow:
 * @origins: (out): for each area of @after, its index in @before; -1 for one that is new
 *
 * Areas keep their order as others are deleted, and new ones come last. This finds the deletions
 * that leave the areas most like what they were.
 */
void pl_area_row_follow(const PlAreaRow *before, const PlAreaRow *after,
                        int origins[PL_AREAS_PER_TYPE]);
