/* pl-column-search.h: one step of the search: taking the attempts so far through one more column.
 */
#pragma once

#include "level/fit/pl-beam.h"
#include "level/fit/pl-survey.h"

/** Where the search stands. Setting it to an earlier value goes back there. */
typedef struct {
    int column;        /* the next to be searched */
    guint first_given; /* the index of the first given object that is not left of it */
    guint last_kept,
        n_kept;     /* the attempts from the column before, best first, are between these */
    guint way_back; /* the one of them that spoils nothing, if the task has one */
} PlBookmark;

typedef struct {
    const PlTask *task;
    const PlSurvey *survey;
    guint n_slots;
    int effort;   /* that is left */
    GArray *kept; /* PlAttempt: the survivors of each column */
    PlBookmark at;

    /* The rest is private. */
    PlShapeId ground_changes[PL_N_GROUNDS], foreground_changes[PL_N_FOREGROUNDS];
    int filler; /* a PlShapeId, or -1 where the game has none */
    const PlSurveyed *here;
    guint n_given; /* in this column */
    PlBeam open[2], done;
    PlBeam *next_open;
    PlCost slack, limit;
} PlColumnSearch;

void pl_column_search_init(PlColumnSearch *search, const PlTask *task, const PlSurvey *survey);
void pl_column_search_clear(PlColumnSearch *search);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlColumnSearch, pl_column_search_clear)

/** Searches the next column; with more attempts, and dearer ones, if it @is_wide. */
void pl_column_search_run(PlColumnSearch *search, gboolean is_wide);

/** Returns: the cost of an @attempt from the last column, with what it does to the records after */
PlCost pl_column_search_rate_end(const PlColumnSearch *search, const PlAttempt *attempt);
