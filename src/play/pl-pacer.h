/* pl-pacer.h: keeping the console in step with a display and a sound card, whose clocks differ. */
#pragma once

#include <glib.h>

/** All zeros is a pacer that has not started, or that starts again after a pause. */
typedef struct {
    gboolean started;
    gint64 time;
    double owed; /* frames */
} PlPacer;

/**
 * pl_pacer_tick:
 * @time: in microseconds, on any steady clock
 * @rate: the frames a second that are wanted
 *
 * Returns: the frames to run now. Time lost in a long stall is not made up.
 */
guint pl_pacer_tick(PlPacer *pacer, gint64 time, double rate);

/** The samples that should wait in the sound card's queue: 50 ms at %PL_NES_SAMPLE_RATE. */
#define PL_SOUND_QUEUE_TARGET 2400

/**
 * pl_pacer_steer_sound:
 * @average: (inout): of the queue's length; start it at the target
 * @queued: the samples now waiting
 *
 * Call it for each frame. The pitch never strays by more than half a percent, which nobody hears.
 *
 * Returns: the sample rate that brings the queue back to its target
 */
double pl_pacer_steer_sound(double *average, guint queued);
