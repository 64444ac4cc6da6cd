/* pl-row-choice.h: choosing the eight lengths of each pattern, from few rows. */
#pragma once

#include "edit/arrange/pl-folding.h"

typedef struct {
    const PlKit *kit;
    gboolean is_exact;   /* notes must start on their very frames */
    gboolean keeps_ends; /* a note that ends before the next starts should be followed by a rest */
    guint most_rows;     /* that the ROM does not have yet */
    guint unit;          /* the lengths of those are multiples of so many frames */
} PlRowWish;

typedef struct {
    PlLengths lengths; /* hurried ones are still to be found, unless it is ready */
    gboolean is_ready;
} PlRowChoice;

/** Returns: (transfer full): a PlRowChoice for each strain of @folding */
GArray *pl_choose_rows(const PlFolding *folding, const PlRowWish *wish, guint *n_added);

/** Returns: (transfer full): guints, the beats for which a ready row has the usual notes */
GArray *pl_kit_list_ready_beats(const PlKit *kit);
