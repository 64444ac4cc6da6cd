/* pl-beam.h: the best few of many attempts, no two of which have the same future. */
#pragma once

#include "level/fit/pl-task.h"

/** An object under way in one of the game's slots. */
typedef struct {
    guint16 shape : 11;
    guint16 left : 4; /* columns to come; at most, if it stretches */
    guint16 stretches : 1;
} PlRunning;

/** A stream as far as one column, and the state in which it leaves the game's builder. */
typedef struct {
    PlCost cost;  /* so far */
    PlCost score; /* the same, with the least that is to come */
    guint64 key;  /* equal for attempts with the same future */
    guint parent; /* its index among the attempts that were kept */

    PlRunning slots[PL_MAX_SLOTS];
    guint8 debts[PL_MAX_SLOTS]; /* see n_to_mend in PlOption */
    guint16 busy, begun, given; /* a bit for each slot */
    guint32 taken;              /* a bit for each given object of the column */
    guint8 next_given;          /* those before it are taken or passed over */
    guint8 turns;               /* the slots below this have not had theirs */
    PlSceneryId scenery, next_scenery;
    guint8 pages_behind;  /* the page of the last record; 2 stands for more too */
    guint8 owes_skip : 1; /* a maze restarts at the next record */
    guint8 has_idled : 1; /* since the last record, so that a skip has been read for free */
} PlAttempt;

typedef struct {
    PlAttempt *attempts;
    guint len;
    guint width;   /* how many are kept */
    PlCost cutoff; /* an attempt that scores more would not be */
    guint *table;
    guint table_size;
} PlBeam;

void pl_beam_init(PlBeam *beam, guint max_width);
void pl_beam_clear(PlBeam *beam);

/** Empties @beam. @width is at most the one that it was made for. */
void pl_beam_reset(PlBeam *beam, guint width);

/** Of two that tie the later stays, so a change of scenery stands right before its effect. */
void pl_beam_add(PlBeam *beam, const PlAttempt *attempt);

/** Leaves the best, in order, and none that scores over @limit. Reset it before adding more. */
void pl_beam_settle(PlBeam *beam, PlCost limit);
