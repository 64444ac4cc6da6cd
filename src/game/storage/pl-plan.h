/* pl-plan.h: where each stream of a game would go if it were saved. */
#pragma once

#include "game/model/pl-areas.h"

/** In the place of a bank: all of them together. */
#define PL_ALL_BANKS G_MAXUINT

typedef struct {
    GBytes *bytes;         /* borrowed from the game */
    const PlLocation *old; /* NULL for a new area */
    gssize knot;           /* as in PlOverlap */
    gboolean is_kept;      /* the ROM has these bytes at @old, in the bank that it is to have */
    gboolean is_tied;      /* kept, or edited so that it still agrees with all that it overlaps */
    gboolean is_fixed;     /* tied, but not wholly in the pool, so it stays where it is */
    gboolean is_borrowed;  /* an empty enemy stream, which uses the end marker of another */
    guint bank;
    guint address; /* once the plan is laid out; before that, where it is tied */
} PlPlannedStream;

typedef struct {
    guint home; /* the bank into which it can grow, or PL_ALL_BANKS */
    PlPlannedStream streams[PL_N_STREAMS];
} PlPlannedArea;

typedef struct PlPlan {
    const PlGame *game;
    const PlOrigin *origin;
    gboolean has_bank[PL_TABLE_REACH]; /* whether it has room or streams */
    guint n_areas;
    PlPlannedArea areas[PL_N_POINTERS]; /* in the game's order */
} PlPlan;

/** Gives each stream of @game a bank: the one it has, while that has room and can be reached.
 * @game is one that pl_game_cut_streams() has made. */
void pl_plan_init(PlPlan *plan, const PlGame *game);

/** Returns: the bytes that @bank has left; negative when it is over its budget */
gssize pl_plan_get_free_space(const PlPlan *plan, guint bank);

/** Gives each stream an address. Returns: %FALSE if they do not fit */
gboolean pl_plan_lay_out(PlPlan *plan);

/** Writes the streams of a plan that is laid out, and the tables that lead to them. */
void pl_plan_write(const PlPlan *plan, PlRomWriter *writer);

/* For the schemes, which mark the borrowers anew once they have moved streams. */
void pl_planned_stream_move(PlPlannedStream *stream, guint bank);
void pl_plan_mark_borrowers(PlPlan *plan);
