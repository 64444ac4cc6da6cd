/* pl-intent.h: what someone means by a stroke, as wishes.
 *
 * A painted cell wants its material. Every other cell wants to stay, but some may follow: the
 * ground under a floor that is raised, the trunk of a tree, the rest of a pipe that is erased.
 * At a wide site tiles can draw any cell. So there nothing is only near, and nothing is taken.
 */
#pragma once

#include "level/fit/pl-overlay.h"
#include "level/fit/pl-trial.h"
#include "level/paint/pl-material.h"

typedef struct {
    PlWishes *wishes;
    PlRows painted[PL_MAX_COLUMNS]; /* the cells of the stroke that are not yet as it wants them */
    PlRows taken[PL_MAX_COLUMNS];   /* those of a goal, a way out, or contents that must stay */
    int from, to;                   /* the columns with painted cells; equal if there are none */
    gboolean *touched;              /* for each record: its object may change or go */
    PlKinds kinds;                  /* that may be added */
} PlIntent;

/** @before must reach two pages past @stroke. The area's @tiles are not in it, but lie over it.
 * Returns: (transfer full): wishes for all columns of @before */
PlIntent *pl_intent_new(const PlSite *site, const PlTrial *before, const PlOverlay *tiles,
                        const PlStroke *stroke);
void pl_intent_free(PlIntent *intent);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlIntent, pl_intent_free)

static inline gboolean pl_intent_paints(const PlIntent *intent, int column, int row)
{
    return column >= intent->from && column < intent->to && row >= 0 &&
           (intent->painted[column] >> row & 1);
}
