/* pl-synth.h: the samples that are made of the APU's output and a mapper's.
 *
 * Each step in level adds a windowed sinc pulse to a buffer of differences. Summing those gives a
 * band-limited wave, and a leak in the sum is the console's high-pass filter.
 */
#pragma once

#include "nes/pl-console.h"

/** The level of one of the APU's pulses at full volume, against which other chips are known. */
#define PL_SYNTH_PULSE_LEVEL 0.149F

void pl_synth_set_rates(PlSynth *synth, double cycles_per_second, double samples_per_second);
void pl_synth_begin_frame(PlSynth *synth, guint64 cycle);
/** @level is 1 for the APU at its loudest. */
void pl_synth_set_level(PlSynth *synth, PlSource source, guint64 cycle, float level);
void pl_synth_end_frame(PlSynth *synth, guint64 cycle, PlNesSound *sound);
