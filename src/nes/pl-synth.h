/* pl-synth.h: turns steps in level, timed in CPU cycles, into band-limited samples.
 *
 * Each step adds a windowed sinc pulse to a buffer of differences. Summing those gives the wave,
 * and a leak in the sum is the console's high-pass filter.
 */
#pragma once

#include "nes/pl-nes.h"

#define PL_SYNTH_TAPS 16

typedef enum {
    PL_SOURCE_APU,
    PL_SOURCE_DISK,
    PL_N_SOURCES
} PlSource;

typedef struct {
    guint64 step;   /* samples a cycle, with 32 bits of fraction */
    guint64 offset; /* of the frame's first cycle, likewise */
    guint64 first_cycle;
    float leak;
    float sum;
    float levels[PL_N_SOURCES];
    float differences[PL_NES_MAX_FRAME_SAMPLES + PL_SYNTH_TAPS];
} PlSynth;

void pl_synth_set_rates(PlSynth *synth, double cycles_per_second, double samples_per_second);
void pl_synth_begin_frame(PlSynth *synth, guint64 cycle);
/** @level is 1 for the APU at its loudest. */
void pl_synth_set_level(PlSynth *synth, PlSource source, guint64 cycle, float level);
void pl_synth_end_frame(PlSynth *synth, guint64 cycle, PlNesSound *sound);
