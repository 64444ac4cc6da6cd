/* pl-survey.h: what is found out about a task before the search: which records are worth trying in
 * each column, and the least that the rest can cost under each scenery. */
#pragma once

#include "level/fit/pl-task.h"

/** A record that may start in a column. */
typedef struct {
    PlShapeId shape;
    guint8 left;        /* columns after the first; the most that are of use, if it stretches */
    guint8 n_to_mend;   /* cells of its later columns that other objects would have to put right */
    guint8 stretches;   /* a gboolean */
    PlRows right, near; /* what it gives in its first column */
} PlOption;

typedef struct {
    const PlColumnWish *wish;
    PlRows dirt, spared; /* the rows that wish for such a metatile */
    GArray *options;     /* PlOption; NULL if there are none */
    PlRows right, near;  /* the rows that some object can make so */
    /* The least that each such cell costs: a record, shared among all the cells that it gives. */
    PlCost shares[PL_ROWS];
    PlRows near_over_spared;  /* those that it can even over a ledge or a coin */
    PlRows mates[PL_ROWS];    /* the rows that one object can make right along with each */
    PlRows unharmed[PL_ROWS]; /* those that can stay right when each is made near */
    guint n_reserved;         /* slots, by objects that stay */
    gboolean can_change;      /* the scenery */
    PlLook looks[PL_N_SCENERIES];
    /* The least for the columns after this one, by the scenery in force in the next; and the same
     * where that can still be changed. */
    PlCost ahead[PL_N_SCENERIES], ahead_open[PL_N_SCENERIES];
} PlSurveyed;

typedef struct {
    int first, end;
    PlSurveyed *columns;
    PlColumnWish anything;
} PlSurvey;

/** Returns: (transfer full): the survey of @task */
PlSurvey *pl_survey_new(const PlTask *task);
void pl_survey_free(PlSurvey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlSurvey, pl_survey_free)

static inline PlSurveyed *pl_survey_get(const PlSurvey *survey, int column)
{
    return &survey->columns[column - survey->first];
}

static inline PlCost pl_surveyed_sum_shares(const PlSurveyed *column, PlRows rows)
{
    PlCost sum = 0;

    for (int row = 0; rows != 0; row++, rows >>= 1)
        sum += (rows & 1) * column->shares[row];
    return sum;
}

/** Returns: how many objects it takes at least to make @rows right */
static inline int pl_surveyed_count_objects(const PlSurveyed *column, PlRows rows)
{
    int count = 0;

    for (int row = 0; rows >> row != 0; row++) {
        if (rows >> row & 1) {
            rows &= ~column->mates[row];
            count++;
        }
    }
    return count;
}

/** Returns: the least that @column can cost in cells, once objects are added to @look */
PlCost pl_surveyed_rate_at_best(const PlSurveyed *column, const PlTask *task, PlLook look);
