/* pl-clock.h: on which frame a tick of a MIDI file falls, at its own tempo or at a handier one. */
#pragma once

#include "music/midi/pl-midi.h"

typedef struct {
    double tick, frame; /* at which it starts */
    double beat;        /* in frames */
} PlPace;

typedef struct {
    GArray *paces; /* PlPaces; the first starts on frame 0 */
    double ticks_per_beat, end;
    gboolean is_exact; /* it gives only whole frames */
} PlClock;

/** Returns: whether all beats are whole frames and all notes start on one, as in an export */
gboolean pl_midi_keeps_to_frames(const PlMidi *midi, double frame_rate);

/** Returns: (transfer full): a clock for the ticks from @start to @end */
PlClock *pl_clock_new(const PlMidi *midi, double start, double end, double frame_rate,
                      gboolean is_exact);
void pl_clock_free(PlClock *clock);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlClock, pl_clock_free)

static inline PlPace *pl_clock_get_pace(const PlClock *clock, guint index)
{
    return &g_array_index(clock->paces, PlPace, index);
}

double pl_clock_get_frame(const PlClock *clock, double tick);

/** Keeps only the tempos that last for some bars. Returns: whether any went */
gboolean pl_clock_even_out(PlClock *clock);

/** Changes each tempo by up to the share @most, so that as short a note as can be is whole frames.
 */
void pl_clock_round(PlClock *clock, double most, double beats_a_bar);

/** Gives it the one tempo that is nearest to its own, of those whose beat is in @beats (guints). */
void pl_clock_choose_beat(PlClock *clock, const GArray *beats);
