/* pl-attract.h: the title's demo in a run: watching it, or recording it anew.
 *
 * Both start from power-on, and wait as the title screen does. A recording gives each frame's
 * buttons to the game's own demo code, as the step that is being played or as the next. So the game
 * runs the very instructions that it will run when it plays those steps back.
 */
#pragma once

#include "game/screens/pl-recording.h"
#include "play/pl-run.h"

typedef enum {
    PL_ATTRACT_RUNNING,
    PL_ATTRACT_OVER, /* all steps have been played; in a recording, there is no room for the next */
    PL_ATTRACT_DIED,
    PL_ATTRACT_LEFT,    /* by a pipe, a vine or an axe, which ends a demo */
    PL_ATTRACT_STOPPED, /* by the user */
    PL_ATTRACT_FAILED,  /* the game hangs, or cannot be run */
} PlAttractState;

/** A plain value. With a snapshot of its run, a copy goes back to any moment. */
typedef struct {
    gboolean records;
    guint8 held; /* the PlNesButton flags that a recording takes for its next frame */

    PlAttractState state;
    PlRecording recording; /* the game's, or what has been recorded so far */
    guint room;            /* in steps */
    guint frame;           /* how many have been played; those that the game misses do not count */
    guint n_missed;        /* frames in a row */
    double frame_rate;
    PlPlayer player; /* as he was last seen */
} PlAttract;

/**
 * pl_attract_start:
 * @attract: (out caller-allocates): after a failure, it still tells of a death during the wait
 *
 * Returns: (transfer full) (nullable): a run whose next frame is the first of the demo
 */
PlRun *pl_attract_start(PlAttract *attract, const PlGame *game, gboolean records, GError **error);

/** As pl_run_frame(), while the state is %PL_ATTRACT_RUNNING. */
void pl_attract_frame(PlAttract *attract, PlRun *run, PlNesPicture *picture, PlNesSound *sound);

/** Goes on unseen to where @other, of another game, has come; a recording with its buttons. */
void pl_attract_catch_up(PlAttract *attract, PlRun *run, const PlAttract *other);

/** Keeps the step that @run is playing from ending within a few seconds. */
void pl_attract_prolong_step(PlRun *run);

/** Watches the demo of @game unseen, to its end. Any thread may. */
void pl_attract_play_through(PlAttract *attract, const PlGame *game);

static inline double pl_attract_to_seconds(const PlAttract *attract, guint frames)
{
    return frames / attract->frame_rate;
}
