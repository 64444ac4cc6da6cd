/* pl-merging.h: a merge under way, and the steps of which the parts make their shares of it. */
#pragma once

#include "game/parts/pl-differences.h"

/** What becomes of a thing that both have changed. The rest is always kept, where it can be. */
typedef enum {
    PL_MERGE_ASK, /* fail, and name it */
    PL_MERGE_KEEP_OURS,
    PL_MERGE_TAKE_THEIRS,
} PlMergeChoice;

struct PlMerge {
    const PlGame *ours, *base, *theirs;
    PlMergeChoice choice;
    PlGame *result;     /* owned; theirs at first, unless ours has to take their bytes */
    GString *conflicts; /* their names, as a list for people */
    gboolean is_area_done[PL_N_POINTERS];
};

/** Makes @theirs the result for @size bytes that are one thing. Returns: %FALSE for a conflict */
gboolean pl_merge_value(const PlMerge *merge, const void *ours, const void *base, void *theirs,
                        gsize size);

/** Returns: whether we have added and removed no areas, and they have removed none */
gboolean pl_merge_has_same_pointers(const PlMerge *merge);

/** Merges each area in which we have changed any of @aspects, and all of it, since a maze check
 * means nothing without the objects that arm it. Returns: %FALSE if the pointers differ */
gboolean pl_merge_areas(PlMerge *merge, PlDiffers aspects);
