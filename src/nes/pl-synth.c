#include "nes/pl-synth.h"

#include <math.h>

#define FRACTION_BITS 32
#define PHASE_BITS 7
#define N_PHASES (1 << PHASE_BITS)
#define CUTOFF 0.36 /* of the sample rate, leaving the short filter room to fall */
#define HIGH_PASS_HZ 37.0
#define FULL_SCALE 32000.0F

static float sinc_pulses[N_PHASES][PL_SYNTH_TAPS];

static double get_windowed_sinc(double t)
{
    double angle = 2 * G_PI * t / PL_SYNTH_TAPS;
    double blackman = 0.42 + 0.5 * cos(angle) + 0.08 * cos(2 * angle);

    return blackman * sin(2 * G_PI * CUTOFF * t) / t;
}

static gpointer make_sinc_pulses(gpointer unused)
{
    for (guint phase = 0; phase < N_PHASES; phase++) {
        double centre = PL_SYNTH_TAPS / 2.0 - 1 + (phase + 0.5) / N_PHASES;
        double total = 0;

        for (guint i = 0; i < PL_SYNTH_TAPS; i++)
            total += get_windowed_sinc(i - centre);
        for (guint i = 0; i < PL_SYNTH_TAPS; i++)
            sinc_pulses[phase][i] = FULL_SCALE * get_windowed_sinc(i - centre) / total;
    }
    return NULL;
}

void pl_synth_set_rates(PlSynth *synth, double cycles_per_second, double samples_per_second)
{
    synth->step = llround(ldexp(samples_per_second / cycles_per_second, FRACTION_BITS));
    synth->leak = exp(-2 * G_PI * HIGH_PASS_HZ / samples_per_second);
}

void pl_synth_begin_frame(PlSynth *synth, guint64 cycle)
{
    static GOnce once = G_ONCE_INIT;

    g_once(&once, make_sinc_pulses, NULL);
    synth->first_cycle = cycle;
}

static guint64 get_position(const PlSynth *synth, guint64 cycle)
{
    guint64 position = synth->offset + (cycle - synth->first_cycle) * synth->step;

    return MIN(position, (guint64)PL_NES_MAX_FRAME_SAMPLES << FRACTION_BITS);
}

static void add_pulse(float *restrict out, const float *restrict pulse, float size)
{
    for (guint i = 0; i < PL_SYNTH_TAPS; i++)
        out[i] += size * pulse[i];
}

void pl_synth_set_level(PlSynth *synth, PlSource source, guint64 cycle, float level)
{
    float change = level - synth->levels[source];

    if (change == 0)
        return;

    guint64 position = get_position(synth, cycle);
    add_pulse(&synth->differences[position >> FRACTION_BITS],
              sinc_pulses[(position >> (FRACTION_BITS - PHASE_BITS)) % N_PHASES], change);
    synth->levels[source] = level;
}

void pl_synth_end_frame(PlSynth *synth, guint64 cycle, PlNesSound *sound)
{
    guint64 position = get_position(synth, cycle);
    guint count = position >> FRACTION_BITS;
    float sum = synth->sum;

    for (guint i = 0; i < count; i++) {
        sum = sum * synth->leak + synth->differences[i];
        int sample = (int)sum;
        sound->samples[i] = CLAMP(sample, G_MININT16, G_MAXINT16);
    }
    sound->n_samples = count;
    /* Left to fade, the sum would reach the denormal numbers, which are slow. */
    synth->sum = fabsf(sum) < 0.01F ? 0 : sum;
    synth->offset = position & G_MAXUINT32;
    memmove(synth->differences, synth->differences + count, PL_SYNTH_TAPS * sizeof(float));
    memset(synth->differences + PL_SYNTH_TAPS, 0, count * sizeof(float));
}
