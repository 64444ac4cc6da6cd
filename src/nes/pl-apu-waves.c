/* The channels' timers and the mixer.
 *
 * The mixer is not linear, so channels that are heard must step in order of time. The others jump
 * to the end by arithmetic.
 */
#include "nes/pl-console.h"

#define MAX_TIMER 0x7FF
#define MIN_PULSE_TIMER 8
#define MIN_TRIANGLE_TIMER 2
#define MAX_DMC_LEVEL 127

enum {
    CONTROL_VOLUME = 0x0F,
    CONTROL_CONSTANT = 0x10
};
enum {
    SWEEP_SHIFT = 0x07,
    SWEEP_DOWN = 0x08
};
enum {
    NOISE_RATE = 0x0F,
    NOISE_SHORT = 0x80
};

static const guint16 noise_periods[][16] = {
    [PL_NES_REGION_NTSC] = { 4, 8, 16, 32, 64, 96, 128, 160, 202, 254, 380, 508, 762, 1016, 2034,
                             4068 },
    [PL_NES_REGION_PAL] = { 4, 8, 14, 30, 60, 88, 118, 148, 188, 236, 354, 472, 708, 944, 1890,
                            3778 },
};

static const guint16 dmc_periods[][16] = {
    [PL_NES_REGION_NTSC] = { 428, 380, 340, 320, 286, 254, 226, 214, 190, 160, 142, 128, 106, 84,
                             72, 54 },
    [PL_NES_REGION_PAL] = { 398, 354, 316, 298, 276, 236, 210, 198, 176, 148, 132, 118, 98, 78, 66,
                            50 },
};

/* A bit for each of the eight phases. */
static const guint8 duties[4] = { 0x02, 0x06, 0x1E, 0xF9 };

typedef struct {
    guint period[PL_N_CHANNELS];
    guint volume[PL_N_CHANNELS]; /* 0 while the channel's output cannot change */
    guint output[PL_N_CHANNELS];
} Voices;

static int get_timer(const PlChannel *channel)
{
    return (channel->regs[PL_REG_LENGTH] << 8 | channel->regs[PL_REG_TIMER]) & MAX_TIMER;
}

/* The first pulse negates in ones' complement. */
int pl_apu_get_sweep_target(const PlApu *apu, PlChannelId id)
{
    guint8 sweep = apu->channels[id].regs[PL_REG_SWEEP];
    int timer = get_timer(&apu->channels[id]);
    int change = timer >> (sweep & SWEEP_SHIFT);
    int target = sweep & SWEEP_DOWN ? timer - change - (id == PL_PULSE_1) : timer + change;

    return timer < MIN_PULSE_TIMER || target > MAX_TIMER ? -1 : MAX(target, 0);
}

static inline guint get_period(const PlNes *nes, PlChannelId id)
{
    const PlChannel *channel = &nes->state.apu.channels[id];

    if (id == PL_DMC)
        return dmc_periods[nes->region][channel->regs[PL_REG_CONTROL] & PL_DMC_RATE];
    if (id == PL_NOISE)
        return noise_periods[nes->region][channel->regs[PL_REG_TIMER] & NOISE_RATE];
    return (get_timer(channel) + 1) * (id == PL_TRIANGLE ? 1 : 2);
}

guint pl_apu_get_period(const PlNes *nes, PlChannelId id)
{
    return get_period(nes, id);
}

/* A triangle above hearing is held, as the console's filters would leave little of it. */
static inline guint get_volume(const PlApu *apu, PlChannelId id)
{
    const PlChannel *channel = &apu->channels[id];
    guint8 control = channel->regs[PL_REG_CONTROL];

    if (id == PL_DMC)
        return apu->dmc.playing || apu->dmc.buffer_is_full;
    if (channel->length == 0 || (id < PL_TRIANGLE && pl_apu_get_sweep_target(apu, id) < 0))
        return 0;
    if (id == PL_TRIANGLE)
        return channel->decay > 0 && get_timer(channel) >= MIN_TRIANGLE_TIMER;
    return control & CONTROL_CONSTANT ? control & CONTROL_VOLUME : channel->decay;
}

static inline guint get_output(const PlApu *apu, PlChannelId id, guint volume)
{
    const PlChannel *channel = &apu->channels[id];

    if (id == PL_DMC)
        return apu->dmc.level;
    if (id == PL_NOISE)
        return (~apu->noise & 1) * volume;
    if (id == PL_TRIANGLE)
        return (channel->phase & 16 ? channel->phase : ~channel->phase) & 15;
    return ((duties[channel->regs[PL_REG_CONTROL] >> 6] >> (channel->phase % 8)) & 1) * volume;
}

static void step_noise(PlApu *apu)
{
    guint tap = apu->channels[PL_NOISE].regs[PL_REG_TIMER] & NOISE_SHORT ? 6 : 1;

    apu->noise = apu->noise >> 1 | ((apu->noise ^ apu->noise >> tap) & 1) << 14;
}

static void step_dmc(PlDmc *dmc, guint64 cycle)
{
    int level = dmc->level + (dmc->bits & 1 ? 2 : -2);

    if (dmc->playing) {
        dmc->level = level >= 0 && level <= MAX_DMC_LEVEL ? level : dmc->level;
        dmc->bits >>= 1;
    }
    if (--dmc->bits_left > 0)
        return;
    dmc->bits_left = 8;
    dmc->playing = dmc->buffer_is_full;
    dmc->buffer_is_full = false;
    if (dmc->playing) {
        dmc->bits = dmc->buffer;
        dmc->dma_at = dmc->bytes_left > 0 ? cycle : PL_NEVER;
    }
}

static inline void step(PlApu *apu, PlChannelId id, guint period)
{
    PlChannel *channel = &apu->channels[id];

    if (id == PL_DMC)
        step_dmc(&apu->dmc, channel->next_step);
    else if (id == PL_NOISE)
        step_noise(apu);
    else
        channel->phase++;
    channel->next_step += period;
}

/* Silent noise stands still: nobody can tell one stretch of it from another. */
static inline void run_unheard(PlNes *nes, PlChannelId id, guint64 until)
{
    PlApu *apu = &nes->state.apu;
    PlChannel *channel = &apu->channels[id];
    guint period = get_period(nes, id);

    if (id >= PL_NOISE && get_volume(apu, id) > 0) {
        while (channel->next_step <= until)
            step(apu, id, period);
        return;
    }

    guint steps = (guint)(until - channel->next_step) / period + 1;
    channel->next_step += steps * period;
    if (id == PL_DMC)
        apu->dmc.bits_left = (apu->dmc.bits_left - 1 - steps) % 8 + 1;
    else if (id < PL_TRIANGLE || get_volume(apu, id) > 0)
        channel->phase += steps;
}

/* The usual fit to the console's two resistor networks. */
static float mix(const guint *output)
{
    float pulses = output[PL_PULSE_1] + output[PL_PULSE_2];
    float others = output[PL_TRIANGLE] * (1 / 8227.0F) + output[PL_NOISE] * (1 / 12241.0F) +
                   output[PL_DMC] * (1 / 22638.0F);

    return 95.88F * pulses / (8128 + 100 * pulses) + 159.79F * others / (1 + 100 * others);
}

static void run_heard(PlNes *nes, guint64 until)
{
    PlApu *apu = &nes->state.apu;
    Voices voices;
    /* Each heard channel's next step, with the channel in the low bits: the least is the next. */
    guint64 queue[PL_N_CHANNELS];

    for (PlChannelId id = 0; id < PL_N_CHANNELS; id++) {
        voices.period[id] = get_period(nes, id);
        voices.volume[id] = get_volume(apu, id);
        voices.output[id] = get_output(apu, id, voices.volume[id]);
        queue[id] = voices.volume[id] > 0 ? apu->channels[id].next_step * 8 + id : PL_NEVER;
    }
    pl_synth_set_level(&nes->synth, PL_SOURCE_APU, apu->cycle, mix(voices.output));

    for (;;) {
        guint64 next = MIN(MIN(MIN(queue[0], queue[1]), MIN(queue[2], queue[3])), queue[4]);
        PlChannelId id = next % 8;

        if (next / 8 > until)
            return;
        step(apu, id, voices.period[id]);
        queue[id] += voices.period[id] * 8;

        guint output = get_output(apu, id, voices.volume[id]);
        if (output != voices.output[id]) {
            voices.output[id] = output;
            pl_synth_set_level(&nes->synth, PL_SOURCE_APU, next / 8, mix(voices.output));
        }
    }
}

void pl_apu_run_waves(PlNes *nes, guint64 until)
{
    PlApu *apu = &nes->state.apu;

    if (nes->sounding)
        run_heard(nes, until);
#pragma GCC unroll 5
    for (PlChannelId id = 0; id < PL_N_CHANNELS; id++) {
        if (apu->channels[id].next_step <= until)
            run_unheard(nes, id, until);
    }
    apu->cycle = until;
}
