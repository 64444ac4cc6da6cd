#include "play/pl-pacer.h"

#include <math.h>

#include "nes/pl-nes.h"

#define MAX_STALL (G_USEC_PER_SEC / 5)
/* The debt, in frames, that is put up with in order to run the same number in every tick. Without
 * it, a display near the console's rate would show its jitter as runs of skipped and doubled
 * frames. */
#define SLACK 0.75
/* The card takes samples in blocks, so single readings of its queue say little. */
#define SMOOTHING 0.03
#define MAX_DETUNING 0.005

guint pl_pacer_tick(PlPacer *pacer, gint64 time, double rate)
{
    g_return_val_if_fail(pacer != NULL, 0);

    double due = pacer->started
                     ? (double)CLAMP(time - pacer->time, 0, MAX_STALL) * rate / G_USEC_PER_SEC
                     : 1;
    double frames = round(due);

    pacer->started = TRUE;
    pacer->time = time;
    pacer->owed += due;
    if (frames == 0 || fabs(pacer->owed - frames) > SLACK)
        frames = MAX(round(pacer->owed), 0);
    pacer->owed -= frames;
    return (guint)frames;
}

double pl_pacer_steer_sound(double *average, guint queued)
{
    *average += (queued - *average) * SMOOTHING;

    double shortage = 2 * (1 - *average / PL_SOUND_QUEUE_TARGET);

    return PL_NES_SAMPLE_RATE * (1 + CLAMP(shortage, -1, 1) * MAX_DETUNING);
}
